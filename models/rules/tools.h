#pragma once

#include <QStringList>

namespace proofdeck {

/// What a run may do depends on whose work it is on.
enum class RunKind {
    /// An issue.
    Conversation,
    /// Somebody else's pull request, and any review.
    PullRequest,
    /// The agent's own pull request.
    Implementer,
};

/// One forge tool. The list of tools and the rules in a seed both come from here.
struct Tool
{
    QLatin1StringView name;
    /// What it does and where it stops, addressed to the agent.
    QLatin1StringView rule;
    QList<RunKind> offeredTo;
};

[[nodiscard]] QList<Tool> toolsFor(RunKind kind);

/// What this kind of run may do with code, addressed to the agent.
[[nodiscard]] QString codeRule(RunKind kind);

} // namespace proofdeck
