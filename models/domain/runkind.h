#pragma once

#include "models/domain/result.h"
#include "models/domain/runpolicy.h"

namespace proofdeck {

struct Run;

/// All that sets one kind of run apart from the others. Each is one constant in `runkinds/`, so they are compared by
/// address.
struct RunKind
{
    /// What the run works from. The head is always checked to be the one that was previewed, and so is a text that is
    /// named here.
    enum class Subject {
        /// One comment, which the task names and the reply answers.
        Comment,
        OpeningPost,
        Diff,
    };

    /// Null where this kind cannot run.
    struct Policies
    {
        const RunPolicy *onIssue = nullptr;
        const RunPolicy *onPullRequest = nullptr;
        const RunPolicy *onAgentsPullRequest = nullptr;
    };

    /// What the agent reads, in English. Templates are files of `resources/seeds`.
    struct Prompt
    {
        QString taskTemplate;
        QString replyTemplate;
        /// Completes “A person asked you to …” and “please …”. Not for a kind whose subject is a comment.
        QString request;
        /// The repository's own prompt for issues, if it has one, takes the place of `taskTemplate`.
        bool takesRepositoryPrompt = false;
    };

    /// What a person reads. It is translated on first use, which comes after the translations are installed.
    struct Texts
    {
        /// “Answer to maya”
        QString (*title)(const Run &run) = nullptr;
        /// Above the seed's preview.
        QString heading;
        /// For its option on the command line.
        QString help;
        /// On a job that no comment started.
        QString chip;
        /// Why it cannot run on the topic `%1`, where it has no policy.
        QString wrongTopic;
    };

    /// In JSON and in the store, and as its option on the command line.
    QString name;
    Subject subject = Subject::Diff;
    Policies policies;
    Prompt prompt;
    Texts texts;
    /// It hands in its work through tools, so an agent without them is refused.
    bool needsTools = false;
    /// Otherwise what it edits is pushed only if a person chooses to keep it.
    bool asksForChanges = false;
    /// The first line of its commit, in English. Needed if one of its policies tracks the checkout.
    QString (*commitSubject)(const Run &run) = nullptr;

    [[nodiscard]] bool isAboutComment() const { return subject == Subject::Comment; }
};

namespace runkinds {

[[nodiscard]] const RunKind *comment();
[[nodiscard]] const RunKind *review();
[[nodiscard]] const RunKind *triage();

/// In the order that the command line lists them.
[[nodiscard]] inline QList<const RunKind *> all()
{
    return {comment(), review(), triage()};
}

} // namespace runkinds

/// Both fail for a name that this version does not know.
[[nodiscard]] Result<const RunKind *> runKindNamed(const QString &name);
[[nodiscard]] Result<const RunPolicy *> runPolicyNamed(const QString &name);

} // namespace proofdeck
