#pragma once

#include "models/domain/proposal.h"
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
        /// The reviews of a pull request, with the threads that are open.
        Threads,
        /// Those of the head that have failed.
        Checks,
        /// A private one, which the task names. It is answered on the head that was shown, also after a push.
        Question,
        /// The latest of a checkout.
        Round,
    };

    /// Null where this kind cannot run.
    struct Policies
    {
        const RunPolicy *onIssue = nullptr;
        const RunPolicy *onPullRequest = nullptr;
        const RunPolicy *onAgentsPullRequest = nullptr;
        const RunPolicy *onCheckout = nullptr;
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

    /// No comment has an id below it.
    static constexpr qint64 ownSlots = -(qint64(1) << 50);

    /// In JSON and in the store, and as its option on the command line.
    QString name;
    Subject subject = Subject::Diff;
    /// Stands for the comment's id in the slots of its instruction and its edited seed. It is stored, and two kinds
    /// that run on the same topic need different ones.
    qint64 slotId = TextSlot::wholeTopic;
    Policies policies;
    Prompt prompt;
    Texts texts;
    /// It hands in its work through tools, so an agent without them is refused.
    bool needsTools = false;
    /// Otherwise what it edits is pushed only if a person chooses to keep it.
    bool asksForChanges = false;
    /// Its runs on one topic continue one conversation, also those that a person starts.
    bool continuesConversation = false;
    /// Where the labels of the issue go when a turn begins.
    std::optional<IssueStage> startStage;
    /// What its commit was made for, in English: “comment 7 by maya”. Needed if a policy tracks the checkout.
    QString (*commitOccasion)(const Run &run) = nullptr;
    /// Makes what the turn proposed into what this kind hands in. May be null.
    void (*conclude)(const Run &run, QList<Proposal> &proposals) = nullptr;

    [[nodiscard]] bool isAboutComment() const { return subject == Subject::Comment; }
    /// Its seed takes more than the snapshot: the repository's config, or the logs of checks.
    [[nodiscard]] bool needsFacts() const { return prompt.takesRepositoryPrompt || subject == Subject::Checks; }
    /// Its answer may be split among the open threads.
    [[nodiscard]] bool answersThreads() const { return isAboutComment() || subject == Subject::Threads; }
    /// Its task has a `commentId`.
    [[nodiscard]] bool namesComment() const { return isAboutComment() || subject == Subject::Round; }
    /// What the agent says is for the person alone, and is never proposed as a reply.
    [[nodiscard]] bool isPrivate() const { return subject == Subject::Question || subject == Subject::Round; }
};

namespace runkinds {

[[nodiscard]] const RunKind *comment();
[[nodiscard]] const RunKind *review();
[[nodiscard]] const RunKind *triage();
[[nodiscard]] const RunKind *address();
[[nodiscard]] const RunKind *fixChecks();
[[nodiscard]] const RunKind *explainChecks();
[[nodiscard]] const RunKind *plan();
[[nodiscard]] const RunKind *implement();
[[nodiscard]] const RunKind *question();
[[nodiscard]] const RunKind *round();

/// Those that `seed` and `run` offer on a topic, in the order that they list them.
[[nodiscard]] inline QList<const RunKind *> onTopics()
{
    return {comment(), review(), address(), fixChecks(), explainChecks(), triage(), plan(), implement()};
}

[[nodiscard]] inline QList<const RunKind *> all()
{
    return onTopics() << question() << round();
}

} // namespace runkinds

/// Both fail for a name that this version does not know.
[[nodiscard]] Result<const RunKind *> runKindNamed(const QString &name);
[[nodiscard]] Result<const RunPolicy *> runPolicyNamed(const QString &name);

} // namespace proofdeck
