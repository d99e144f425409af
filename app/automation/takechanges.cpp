#include "app/automation/takechanges.h"

#include "models/rules/reply.h"

namespace proofdeck {

namespace {

QString commitMessage(const Run &run)
{
    const QString number = QString::number(run.ref.number);
    const QString subject = run.task.kind != AgentTask::Kind::Comment ? u"Apply the review of #%1"_s.arg(number)
        : run.task.commentId == 0
        ? u"Address the description of #%1"_s.arg(number)
        : u"Address comment %1 by %2 on #%3"_s.arg(QString::number(run.task.commentId), run.requester, number);
    return u"%1\n\nMade by the agent %2 for %3\n"_s.arg(subject, run.agent,
                                                        run.requestUrl.toString(QUrl::FullyEncoded));
}

/// Why the changes are probably not what anyone wants pushed. Usually empty.
QString doubtAbout(const WorktreeChanges &changes, const QByteArray &patch)
{
    if (patch.contains("\n+<<<<<<< ") && patch.contains("\n+>>>>>>> "))
        return Tr::tr("The changes hold conflict markers, so they are pushed only if you keep them.");
    return changes.hasLeftBranch
        ? Tr::tr("The agent left another commit checked out, so its changes are pushed only if you keep them.")
        : QString();
}

} // namespace

Task<TurnResult> takeChanges(LiveRunPtr live, Workplace place, QList<Proposal> proposals)
{
    const Run run = live->run();
    if (place.baseline.tree.isEmpty())
        co_return TurnResult{proposals};
    auto changes = co_await collectChanges(place.worktree, place.baseline);
    if (!changes)
        co_return failure(changes);
    if (!changes->leftOut.isEmpty())
        live->warn(u"changes"_s,
                   Tr::tr("Changes to %1 are left out, since they cannot be told from what prepare wrote.")
                       .arg(changes->leftOut.join(", "_L1)));
    const Proposal *waiting = run.open(Proposal::Kind::Changes);
    proposals.removeIf(
        [](const Proposal &proposal) { return proposal.kind == Proposal::Kind::Changes && proposal.isOpen(); });
    if (changes->commit.tree.isEmpty())
        co_return TurnResult{proposals, waiting ? QByteArray() : run.patch};

    // The author is settled when it is pushed.
    changes->commit.author = {.login = run.agent, .email = u"agent@proofdeck.invalid"_s};
    changes->commit.message = waiting ? waiting->body : commitMessage(run);
    const Clone &clone = place.worktree.clone;
    const auto commit = co_await makeCommit(clone, changes->commit);
    const auto kept = commit ? co_await setBranch(clone, workBranch(run), *commit) : failure(commit);
    const auto patch = kept ? co_await diffBetween(clone, run.head, *commit) : failure(kept);
    if (!patch)
        co_return failure(patch);
    const QString doubt = doubtAbout(*changes, *patch);
    if (!doubt.isEmpty())
        live->warn(u"changes"_s, doubt);
    // A review is no request for changes, so what it leaves behind is pushed only by choice.
    const bool isWanted = waiting ? waiting->isKept : run.task.kind != AgentTask::Kind::Review;
    propose(proposals,
            {.kind = Proposal::Kind::Changes,
             .subject = *commit,
             .body = changes->commit.message,
             .isKept = isWanted && doubt.isEmpty(),
             .state = waiting ? waiting->state : Proposal::State::Waiting});
    co_return TurnResult{proposals, *patch};
}

} // namespace proofdeck
