#include "models/domain/forecast.h"

namespace proofdeck {

QString reasonName(TriggerReason reason)
{
    static constexpr std::array names{"edited-mention"_L1, "mention"_L1, "quoted-reply"_L1, "follows-agent"_L1,
                                      "agent-artifact"_L1};
    return names[static_cast<size_t>(reason)];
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
        return Tr::tr("wakes agent: reply to it");
    case TriggerReason::AgentArtifact:
        break;
    }
    return Tr::tr("may wake agent: it opened this");
}

} // namespace proofdeck
