#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/finding.h"
#include "models/domain/forecast.h"
#include "models/rules/repoconfig.h"
#include "models/rules/settings.h"
#include "models/rules/tools.h"

namespace proofdeck {

/// A check that has failed, with what its log says.
struct CheckFailure
{
    Check check;
    QList<Finding> findings;
    /// The last lines of its log, or why there is none.
    Result<QStringList> logEnd;
    bool failsOnBase = false;
};

/// What a seed takes that is not in the snapshot. See `RunKind::needsFacts`.
struct TaskFacts
{
    RepoConfig config;
    QList<CheckFailure> failures;
};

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
    /// Other comments by the same person, to be dealt with too.
    QList<qint64> companions;
    /// The logins of the authors who are not known to have write access.
    QStringList strangers;
    QList<CheckFailure> failures;
    /// For a run that an event starts: nobody asked for it in words.
    bool isAutomatic = false;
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
    /// For `Run::threads`.
    QList<OpenThread> threads;

    // For whoever writes the text. Each gives a piece of it, and records what it cut.

    [[nodiscard]] QString noteCut(Part part, const QString &sentence);
    /// Fenced, and followed by a note if it had to be cut. `what` names it there.
    [[nodiscard]] QString quote(Part part, const QString &data, qsizetype limit, const QString &what);
    /// With its heading. Empty without files. A diff that does not fit gives the `wanted` files first, and then whole
    /// files as far as they fit: code before documents and generated files.
    [[nodiscard]] QString quoteDiff(const QList<FilePtr> &files, qsizetype limit, const QStringList &wanted = {});
    /// Every file with its counts, under a heading.
    [[nodiscard]] QString quoteFileList(const QList<FilePtr> &files, qsizetype limit);
    [[nodiscard]] bool hasTool(QLatin1StringView name) const
    {
        return std::ranges::count(tools, name, &Tool::name) > 0;
    }
};

/// Fails for a comment that is not there, and for a topic that the kind of run has no policy for.
[[nodiscard]] Result<Seed> buildSeed(const ReviewSnapshot &snapshot, const SeedRequest &request);

} // namespace proofdeck
