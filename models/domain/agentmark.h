#pragma once

#include "models/domain/text.h"

#include <optional>

#include <QStringList>

namespace proofdeck {

/// An HTML comment that ends each post made for the agent. Anybody can type one, so only those of the agent's and the
/// user's own accounts may be believed.
struct AgentMark
{
    /// Of the proposal. Empty for a comment that a person sent with their own review.
    QString key;
    /// The requests that the post answers, with a full stop between two. May be empty.
    QString trigger;
    /// The first comment of the thread that it answers.
    std::optional<qint64> thread;

    [[nodiscard]] QStringList requests() const { return trigger.split(u'.', Qt::SkipEmptyParts); }
};

/// The paragraph that says whose words follow. Empty without a name.
[[nodiscard]] QString attributionTo(const QString &agentName);
/// The one that `body` starts with, if any.
[[nodiscard]] QString readAttribution(const QString &body);

/// With `agentName`, for a post under the user's account, it also says visibly whose words they are.
[[nodiscard]] QString withAgentMark(const QString &body, const AgentMark &mark, const QString &agentName = {});
[[nodiscard]] std::optional<AgentMark> readAgentMark(const QString &body);
/// The end of `body` if it has none.
[[nodiscard]] qsizetype agentMarkStart(const QString &body);
/// The agent's own words in a marked post.
[[nodiscard]] QString withoutAgentMark(QString body);

/// Starts the key of a post that holds a plan.
inline constexpr QLatin1StringView planKeyPrefix("plan-");

/// Where the agent implements an issue. There is one for each issue, so that no retry can make a second.
[[nodiscard]] QString branchOfIssue(int number);
/// The other way round. Absent for any other branch.
[[nodiscard]] std::optional<int> issueOfBranch(const QString &branch);

} // namespace proofdeck
