#include "models/domain/forecast.h"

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
    const auto reason = valueIn<TriggerReason>(reasonNames, name);
    return reasonName(reason) == name ? std::optional(reason) : std::nullopt;
}

QString Forecast::badge() const
{
    if (!reason)
        return {};
    switch (*reason) {
    case TriggerReason::EditedMention:
        return Tr::tr("wakes agent: mention added");
    case TriggerReason::Mention:
        return Tr::tr("wakes agent: mention");
    case TriggerReason::QuotedReply:
        return Tr::tr("wakes agent: quotes it");
    case TriggerReason::FollowsAgent:
        return Tr::tr("wakes agent: follows its post");
    case TriggerReason::AgentArtifact:
        break;
    }
    return Tr::tr("may wake agent: it opened this");
}

} // namespace proofdeck
