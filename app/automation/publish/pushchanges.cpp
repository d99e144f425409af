#include "app/automation/publish/pushchanges.h"

#include "app/automation/publish/issuework.h"
#include "app/automation/run/turnfolder.h"

namespace proofdeck {

namespace {

struct PushTarget
{
    GitRemote remote;
    QString branch;
    /// Where the branch is now.
    QString tip;
};

/// Its tip is empty if there is no such branch yet.
Task<PushTarget> findBranchOfIssue(Clone clone, ForgePtr forge, Topic issue)
{
    const auto remote = co_await forge->repositories().gitRemote(issue.repoForGit());
    if (!remote)
        co_return failure(remote);
    const QString branch = branchOfIssue(issue.ref.number);
    const auto tip = co_await fetchRef(clone, *remote, "refs/heads/"_L1 + branch);
    if (!tip)
        co_return failure(tip);
    co_return PushTarget{*remote, branch, *tip};
}

/// A branch that an earlier attempt at the issue has left becomes a second parent, whose files are not taken. So there
/// is no second branch, and nothing is forced.
Task<CommitDraft> draftForIssue(Clone clone, ForgePtr forge, TopicRef issue, QString commit, QString tip)
{
    auto draft = co_await readCommitDraft(clone, commit);
    if (!draft || tip.isEmpty())
        co_return draft;
    if (const auto isFirst = co_await requireNoPullOfIssue(forge, issue); !isFirst)
        co_return failure(isFirst);
    const auto isTakenIn = co_await isAncestor(clone, tip, commit);
    if (!isTakenIn)
        co_return failure(isTakenIn);
    if (!*isTakenIn)
        draft->parents.append(tip);
    co_return draft;
}

Task<PushTarget> findPushTarget(Clone clone, ForgePtr forge, Topic topic)
{
    if (!topic.pull)
        co_return co_await findBranchOfIssue(clone, forge, topic);
    if (!topic.pull->headRepo)
        co_return failure(Error::Kind::Refused, Tr::tr("The repository that held the branch is gone."));
    if (topic.pull->headRef.isEmpty())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("%1 was made with AGit, so it has no branch to push to.").arg(topic.ref.label()),
                          Tr::tr("Only its author can update it. Drop the changes to publish the rest."));
    const auto remote = co_await forge->repositories().gitRemote(*topic.pull->headRepo);
    if (!remote)
        co_return failure(remote);
    const auto tip = co_await fetchRef(clone, *remote, "refs/heads/"_L1 + topic.pull->headRef);
    if (!tip)
        co_return failure(tip);
    if (tip->isEmpty())
        co_return failure(Error::Kind::Refused, Tr::tr("The branch %1 was deleted.").arg(topic.pull->headBranch));
    co_return PushTarget{*remote, topic.pull->headRef, *tip};
}

/// The commit to push on `tip`. Its tree is empty if the change is there already.
Task<CommitDraft> draftOnTip(Clone clone, QString commit, QString tip, bool isFirstAttempt)
{
    auto draft = co_await readCommitDraft(clone, commit);
    if (!draft || draft->parents.value(0) == tip)
        co_return draft;
    if (isFirstAttempt)
        co_return failure(Error::Kind::HeadMoved,
                          Tr::tr("The push was rejected: the branch has moved on to %1.").arg(shortCommit(tip)),
                          Tr::tr("Publishing again makes the same changes on top of that."));
    const auto tree = co_await replayChange(clone, draft->parents.value(0), commit, tip);
    if (!tree && tree.error().kind == Error::Kind::Conflict)
        co_return failure(
            Error::Kind::Conflict,
            Tr::tr("The branch has moved on to %1, and the changes conflict with that.").arg(shortCommit(tip)),
            Tr::tr("Discard them and ask again, or merge them yourself."));
    if (!tree)
        co_return failure(tree);
    const auto there = co_await readCommitDraft(clone, tip);
    if (!there)
        co_return there;
    draft->parents.first() = tip;
    draft->tree = *tree == there->tree ? QString() : *tree;
    co_return draft;
}

/// Gives the commit that the branch has the changes in.
Task<QString> commitAndPush(LiveRunPtr live, Clone clone, ForgePtr forge, qsizetype index)
{
    const Proposal proposal = live->run().proposals[index];
    const auto &changes = std::get<ProposedChanges>(proposal.action);
    const auto topic = co_await forge->topics().topic(live->run().ref);
    if (!topic)
        co_return failure(topic);
    const auto target = co_await findPushTarget(clone, forge, *topic);
    if (!target)
        co_return failure(target);
    Result<bool> hasArrived = false;
    if (!target->tip.isEmpty())
        hasArrived = co_await isAncestor(clone, changes.commit, target->tip);
    if (!hasArrived)
        co_return failure(hasArrived);
    if (*hasArrived)
        co_return changes.commit;
    if (topic->state != Topic::State::Open)
        co_return failure(Error::Kind::Refused,
                          Tr::tr("%1 is no longer open, so nothing was pushed.").arg(topic->ref.label()));

    auto drafting = topic->pull
        ? draftOnTip(clone, changes.commit, target->tip, proposal.state == Proposal::State::Waiting)
        : draftForIssue(clone, forge, topic->ref, changes.commit, target->tip);
    auto draft = co_await drafting;
    // Also if that failed, so that the next attempt is not taken for the first.
    const auto tried = live->update([&](Run &run) { run.proposals[index].state = Proposal::State::Tried; });
    if (!draft)
        co_return failure(draft);
    if (!tried)
        co_return failure(tried);
    if (draft->tree.isEmpty())
        co_return target->tip;

    const auto author = co_await forge->accounts().committer();
    if (!author)
        co_return failure(author);
    draft->author = *author;
    draft->message = changes.message;
    const auto commit = co_await makeCommit(clone, *draft);
    if (!commit)
        co_return failure(commit);
    if (const auto kept = co_await setBranch(clone, workBranch(live->run()), *commit); !kept)
        co_return failure(kept);
    live->step(u"commit"_s, Tr::tr("Committed %1 as %2").arg(shortCommit(*commit), author->login));

    const auto recorded = live->update([&](Run &run) {
        std::get<ProposedChanges>(run.proposals[index].action).commit = *commit;
        run.head = draft->parents.first();
    });
    if (!recorded)
        co_return failure(recorded);
    if (const auto pushed = co_await pushCommit(clone, target->remote, *commit, target->branch); !pushed)
        co_return failure(pushed);
    co_return commit;
}

} // namespace

Task<> pushChanges(LiveRunPtr live, PostingAccount poster, qsizetype index)
{
    const auto clone = co_await openClone(live->lifetime(), live->services().folders.data, live->run().origin());
    if (!clone)
        co_return failure(clone);
    auto commit = co_await commitAndPush(live, *clone, poster.forge, index);
    if (!commit) {
        Error &error = commit.error();
        error.advice =
            QString(error.advice + u' '
                    + Tr::tr("The work is kept as the branch %1 in %2.").arg(workBranch(live->run()), clone->folder))
                .trimmed();
        co_return failure(commit);
    }
    live->step(u"push"_s, Tr::tr("Pushed %1").arg(shortCommit(*commit)));
    co_return live->update([&](Run &run) {
        run.proposals[index].state = Proposal::State::Done;
        run.proposals[index].url = QUrl(run.ref.repo.webUrl().toString(QUrl::FullyEncoded) + "/commit/"_L1 + *commit);
        run.head = *commit;
        run.addToReplies(ProposedReply::Outcome::Fixed, u"Fixed in %1."_s.arg(*commit));
        run.addToReplies(ProposedReply::Outcome::Pushed, u"Pushed as %1."_s.arg(*commit));
    });
}

Task<> dropWorkBranch(LiveRunPtr live)
{
    if (live->run().policy->checkout != RunPolicy::Checkout::Tracked)
        co_return Result<>();
    const auto clone =
        co_await openClone(live->services().network, live->services().folders.data, live->run().origin());
    if (!clone)
        co_return failure(clone);
    co_return co_await setBranch(*clone, workBranch(live->run()), {});
}

} // namespace proofdeck
