#include "app/automation/publish/publish.h"

#include "app/automation/publish/agentdraft.h"
#include "app/automation/publish/applychanges.h"
#include "app/automation/publish/issuework.h"
#include "app/automation/publish/publishaction.h"
#include "app/automation/publish/pushchanges.h"
#include "app/automation/run/knownsecrets.h"
#include "app/automation/run/takechanges.h"
#include "app/review/account/ownership.h"
#include "app/review/settingsfile.h"
#include "models/rules/agentwork.h"
#include "models/rules/approval.h"

namespace proofdeck {

namespace {

/// A push keeps its own records, since it must store the commit before that leaves.
Task<> publishAndRecord(LiveRunPtr live, PostingAccount poster, qsizetype index, ProposedChanges /*changes*/)
{
    return pushChanges(std::move(live), std::move(poster), index);
}

Task<> publishAndRecord(LiveRunPtr live, PostingAccount poster, qsizetype index, ProposedStage move)
{
    if (const auto tried = live->update([&](Run &run) { run.proposals[index].state = Proposal::State::Tried; }); !tried)
        co_return tried;
    if (const auto moved = co_await moveStageOfRun(live, poster, move.stage); !moved)
        co_return moved;
    co_return live->update([&](Run &run) {
        run.proposals[index].state = Proposal::State::Done;
        run.proposals[index].url = run.requestUrl;
    });
}

template<typename Action>
Task<> publishAndRecord(LiveRunPtr live, PostingAccount poster, qsizetype index, Action action)
{
    const Publication item{live->run(), live->run().proposals[index], poster};
    if (const auto tried = live->update([&](Run &run) { run.proposals[index].state = Proposal::State::Tried; }); !tried)
        co_return tried;
    const auto url = co_await publishAction(item, action);
    if (!url)
        co_return failure(url);
    live->step(Action::kind.name, Tr::tr("Done: %1").arg(item.proposal.title()));
    co_return live->update([&](Run &run) {
        run.proposals[index].state = Proposal::State::Done;
        run.proposals[index].url = *url;
        if (item.proposal.is<ProposedPull>())
            run.addToReplies(ProposedReply::Outcome::Opened, pullLinkParagraph(*url));
    });
}

Task<> publishProposal(const LiveRunPtr &live, const PostingAccount &poster, qsizetype index)
{
    const ProposedAction action = live->run().proposals[index].action;
    return std::visit([&](const auto &each) { return publishAndRecord(live, poster, index, each); }, action);
}

/// Found out before the push, since the reply that explains it could not follow.
Task<> requireNoPendingReview(Run run, PostingAccount poster)
{
    const Capabilities can = poster.forge->capabilities();
    const bool postsInThread = std::ranges::any_of(
        run.proposals, [](const Proposal &proposal) { return proposal.isDue() && proposal.threadId(); });
    if (!postsInThread || !run.open<ProposedChanges>() || (can.repliesToThreads && can.mergesPendingReview))
        co_return Result<>();

    const auto topic = co_await poster.forge->topics().topic(run.ref);
    if (!topic)
        co_return failure(topic);
    const auto discussion = co_await poster.forge->comments().discussion(*topic, poster.user);
    if (!discussion)
        co_return failure(discussion);
    if (discussion->pending && !discussion->pending->isEmpty())
        co_return failure(
            Error::Kind::PendingReview,
            Tr::tr("%1 has a review pending on the server, which is in the way of the reply.").arg(poster.user.login),
            Tr::tr("Publish or discard that first."));
    co_return Result<>();
}

/// Before any step. A person may have typed one since the run ended.
Task<> requireNoSecrets(LiveRunPtr live)
{
    const Run run = live->run();
    const auto settings = loadSettings(live->services(), run.ref.repo);
    if (!settings)
        co_return failure(settings);
    // An agent that has left the settings leaves only the forge's tokens to look for.
    const auto known = knownSecrets(live->services(), settings->program(run.agent).value_or(AgentSpec()));
    if (!known)
        co_return failure(known);
    live->addSecrets(*known);
    for (Proposal proposal : run.proposals) {
        if (!proposal.isDue())
            continue;
        const auto *changes = proposal.as<ProposedChanges>();
        if (changes) {
            const Clone clone{live->lifetime(), cloneFolder(live->services().folders.data, run.origin())};
            const auto added = co_await secretsAddedBy(clone, changes->commit, live->secrets());
            if (!added)
                co_return failure(added);
            proposal.secrets += *added;
        } else {
            proposal.secrets.clear();
        }
        maskSecrets(proposal, live->secrets());
        if (!proposal.secrets.isEmpty())
            co_return failure(Error::Kind::Refused,
                              Tr::tr("Nothing was published, since “%1” holds a secret: %2.")
                                  .arg(proposal.title(), proposal.secrets.join(", "_L1)),
                              changes ? Tr::tr("Have the agent take it out in a follow-up, or drop the changes.")
                                      : Tr::tr("Take it out, or drop that."));
    }
    co_return Result<>();
}

Task<> publishDue(LiveRunPtr live)
{
    if (live->run().checkout) {
        if (const auto clean = co_await requireNoSecrets(live); !clean)
            co_return clean;
        co_return co_await applyChanges(live);
    }
    const auto poster = co_await findPostingAccount(live->services(), live->run().ref.repo);
    if (!poster)
        co_return failure(poster);
    if (!poster->forge->hasToken())
        co_return failure(Error::Kind::SignInNeeded,
                          Tr::tr("You are not signed in to %1.").arg(serverName(live->run().ref.repo.server)),
                          Tr::tr("Sign in, and publish again."));
    if (const auto clean = co_await requireNoSecrets(live); !clean)
        co_return clean;
    if (const auto free = co_await requireNoPendingReview(live->run(), *poster); !free)
        co_return free;
    for (qsizetype index = 0; index < live->run().proposals.size(); ++index) {
        if (!live->run().proposals[index].isDue())
            continue;
        auto done = co_await publishProposal(live, *poster, index);
        if (!done && live->run().proposals.size() > 1)
            done.error().message.prepend(Tr::tr("Stopped at “%1”. ").arg(live->run().proposals[index].title()));
        if (!done)
            co_return done;
    }
    co_return Result<>();
}

Result<> claimForPublishing(LiveRun &live, bool isPossible)
{
    if (isPossible)
        return live.claim(Run::State::Publishing);
    if (live.run().isBusy())
        return failure(Error::Kind::Refused, Tr::tr("Run %1 is still at work.").arg(live.run().id));
    return failure(Error::Kind::Refused, Tr::tr("Nothing of run %1 waits for approval.").arg(live.run().id));
}

Task<> finishRun(LiveRunPtr live)
{
    // A branch that stays costs only space.
    std::ignore = co_await dropWorkBranch(live);
    if (live->run().task.kind->startStage && live->run().open<ProposedStage>())
        std::ignore = co_await tryMoveStageOfRun(live, IssueStage::Stopped);
    const bool hasPublished = !std::ranges::all_of(live->run().proposals, &Proposal::isOpen);
    co_return live->release(hasPublished ? Run::State::Published : Run::State::Discarded, {});
}

} // namespace

Task<> publishRun(LiveRunPtr live)
{
    for (const Proposal &proposal : live->run().proposals) {
        if (proposal.isDue() && proposal.kind().body == ProposalKind::Body::Required && isBlank(proposal.body()))
            co_return failure(Error::Kind::BadInput, Tr::tr("“%1” has no text.").arg(proposal.title()),
                              Tr::tr("Write some, or drop it."));
    }
    if (const auto whole = requireWholeResult(live->run()); !whole)
        co_return whole;
    if (const auto claimed = claimForPublishing(*live, live->run().state == Run::State::Waiting); !claimed)
        co_return claimed;
    const auto done = co_await publishDue(live);
    if (done)
        co_return co_await finishRun(live);
    live->warn(u"publish"_s, Tr::tr("Publishing stopped."), done.error().message);
    std::ignore = live->release(Run::State::Waiting, done.error().text());
    co_return done;
}

Task<> discardRun(LiveRunPtr live)
{
    const Run::State stateBefore = live->run().state;
    if (const auto claimed = claimForPublishing(*live, live->run().canBeDiscarded()); !claimed)
        co_return claimed;
    QList<Proposal> proposals = live->run().proposals;
    for (Proposal &proposal : proposals) {
        if (proposal.state == Proposal::State::Tried)
            live->warn(u"discard"_s,
                       Tr::tr("“%1” was tried; look on the server whether it arrived.").arg(proposal.title()));
        const auto *review = proposal.as<ProposedReview>();
        if (review && proposal.state == Proposal::State::Drafted) {
            const auto removed =
                removeFromDraft(draftStore(live->services(), live->run().ref), *review, live->run().agent);
            if (!removed) {
                std::ignore = live->release(stateBefore, removed.error().text());
                co_return removed;
            }
            proposal.state = Proposal::State::Waiting;
            live->step(u"draft"_s, Tr::tr("Its review was removed from your draft"));
        }
        proposal.isKept = !proposal.isOpen();
    }
    std::ignore = live->update([&](Run &run) { run.proposals = proposals; });
    std::ignore = co_await dropUnfinishedChanges(live);
    co_return co_await finishRun(live);
}

} // namespace proofdeck
