#pragma once

#include "models/diff/authorchange.h"
#include "models/rules/seed.h"

namespace proofdeck {

// Seeds for the runs that post nothing: a question, and the work on a round of a checkout's review.

struct PrivateSeedRequest
{
    /// The question, or for a round what the person adds. It is theirs, so it is not fenced.
    QString words;
    SeedLimits limits;
    bool hasTools = true;
};

/// For the agent of that name, or the default one.
[[nodiscard]] PrivateSeedRequest privateSeedRequest(const Settings &settings, const QString &agentName,
                                                    const QString &words);

/// What a question is about, in the version that it is asked on.
struct QuestionSubject
{
    Question question;
    Placement placement;
    /// All lines of that version of the file. None if they are not needed or cannot be read.
    QStringList fileLines;
    /// For an opinion on a thread.
    AuthorChange change;
};

/// Fails for an issue and for a patch file.
[[nodiscard]] Result<Seed> buildQuestionSeed(const ReviewSnapshot &snapshot, const QuestionSubject &subject,
                                             const PrivateSeedRequest &request);
/// For the latest round, with its comments at the lines where they are now. None of them is ever cut.
[[nodiscard]] Result<Seed> buildRoundSeed(const ReviewSnapshot &snapshot, const PrivateSeedRequest &request);

} // namespace proofdeck
