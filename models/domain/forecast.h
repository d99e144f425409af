#pragma once

#include "models/domain/text.h"

#include <QList>

#include <optional>

namespace proofdeck {

/// In the order in which the rules are tried.
enum class TriggerReason { EditedMention, Mention, QuotedReply, FollowsAgent, AgentArtifact };

/// `edited-mention`, `mention`, `quoted-reply`, `follows-agent` or `agent-artifact`, as in JSON.
[[nodiscard]] QString reasonName(TriggerReason reason);
[[nodiscard]] std::optional<TriggerReason> parseReason(const QString &name);

/// Whether a comment wakes the agent.
struct Forecast
{
    std::optional<TriggerReason> reason;
    /// Why, or why not, in whole sentences.
    QString explanation;
    /// The mentions or the quote that are responsible, within the comment's text.
    QList<TextRange> marks;
    /// The login stands where it is no mention, as in code. A bot that matches raw text may wake all the same.
    bool hasRawMention = false;

    /// The comment might be meant for another person.
    [[nodiscard]] bool isSoft() const { return reason == TriggerReason::AgentArtifact; }
    [[nodiscard]] bool isWorthSaying() const { return reason || hasRawMention; }
    /// A few words for a badge. Empty without a reason.
    [[nodiscard]] QString badge() const;
};

} // namespace proofdeck
