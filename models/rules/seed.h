#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/forecast.h"
#include "models/rules/settings.h"
#include "models/rules/tools.h"

namespace proofdeck {

struct SeedRequest
{
    AgentTask task;
    /// May be empty.
    QString agent;
    /// Of the task's comment. Without a reason, the seed says that a person chose it.
    Forecast forecast;
    SeedLimits limits;
    /// The repository's own triage task, if it has one.
    QString triagePrompt;
    /// From the person who starts the run. It is theirs, so it is not fenced.
    QString instruction;
    /// A request that this one interrupts and replaces.
    std::optional<Comment> superseded;
    /// False for a program that cannot be given the forge tools.
    bool hasTools = true;
    /// Other comments of the same review, to be dealt with too.
    QList<qint64> companions;
    /// The logins of the authors who are not known to have write access.
    QStringList strangers;
};

/// The exact prompt.
struct Seed
{
    enum class Part { Comment, Code, Conversation, Diff };

    QString text;
    /// Why the agent is started, for the person who looks. The text says it to the agent.
    QString why;
    /// A sentence for each cut. The text holds each too, in square brackets.
    QStringList cuts;
    /// Where the cuts are, each once.
    QList<Part> shortened;
    const RunPolicy *policy = runpolicies::conversation();
    QList<Tool> tools;
};

/// Fails for a comment that is not there, and for a topic that the kind of run has no policy for.
[[nodiscard]] Result<Seed> buildSeed(const ReviewSnapshot &snapshot, const SeedRequest &request);

} // namespace proofdeck
