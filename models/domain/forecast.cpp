#include "models/domain/forecast.h"

#include "models/domain/enumnames.h"

namespace proofdeck {

namespace {

constexpr std::array reasonNames{"edited-mention"_L1, "mention"_L1, "quoted-reply"_L1, "follows-agent"_L1,
                                 "agent-artifact"_L1};

} // namespace

QString reasonName(TriggerReason reason)
{
    return nameIn(reasonNames, reason);
}

std::optional<TriggerReason> parseReason(const QString &name)
{
    const auto reason = valueNamed<TriggerReason>(reasonNames, name);
    return reason ? std::optional(*reason) : std::nullopt;
}

QString Forecast::badge() const
{
    if (!reason)
        return {};
    switch (*reason) {
    case TriggerReason::EditedMention:
        return Tr::tr("starts agent: mention added");
    case TriggerReason::Mention:
        return Tr::tr("starts agent: mention");
    case TriggerReason::QuotedReply:
        return Tr::tr("starts agent: quotes it");
    case TriggerReason::FollowsAgent:
        return Tr::tr("starts agent: follows its post");
    case TriggerReason::AgentArtifact:
        break;
    }
    return Tr::tr("may start agent: it opened this");
}

} // namespace proofdeck
