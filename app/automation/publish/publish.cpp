#include "app/automation/publish/publish.h"

#include "app/automation/publish/agentdraft.h"
#include "app/automation/publish/pushchanges.h"
#include "app/automation/run/knownsecrets.h"
#include "app/automation/run/takechanges.h"
#include "app/review/account/ownership.h"
#include "app/review/load/snapshotload.h"
#include "app/review/place.h"
#include "app/review/send/comments.h"
#include "app/review/send/deliverylookup.h"
#include "app/review/send/relabel.h"
#include "app/review/send/submit.h"
#include "app/review/settingsfile.h"
#include "models/domain/basechange.h"
#include "models/rules/approval.h"
#include "models/rules/forecaster.h"

namespace proofdeck {

namespace {

/// One proposal on its way. Each step gives the address of what it made.
struct Publication
{
    Run run;
    Proposal proposal;
    PostingAccount poster;

    [[nodiscard]] QString post(const QString &body) const
    {
        return poster.signedPost(body, {proposal.key, run.trigger, proposal.target}, run.agent);
    }
    [[nodiscard]] bool isIt(const User &author, const QString &body) const
    {
        return poster.user.is(author.login) && readAgentMark(body).value_or(AgentMark()).key == proposal.key;
    }
};

Task<QUrl> addressOf(Task<Receipt> posting)
{
    const auto receipt = co_await posting;
    co_return receipt ? Result<QUrl>(receipt->url) : failure(receipt);
}

Task<QUrl> publishLabel(Publication item)
{
    const bool removes = item.proposal.kind == Proposal::Kind::RemoveLabel;
    const auto state = co_await loadLabelState(item.poster.forge, item.run.ref);
    const auto labels = state ? findLabels(*state, {item.proposal.subject}, removes) : failure(state);
    // The labels or the config may have changed since the agent asked.
    auto changed = labels
        ? co_await changeLabels(item.poster.services, *state, removes ? QList<Label>() : *labels,
                                removes ? *labels : QList<Label>(), [](const QStringList &) { return false; })
        : failure(labels);
    if (!changed && changed.error().kind == Error::Kind::NeedsConsent)
        co_return failure(Error::Kind::Forbidden, changed.error().message,
                          Tr::tr("The agent may not do that; drop this change."));
    co_return changed ? Result<QUrl>(changed->topic.url) : failure(changed);
}

Task<QUrl> publishIssue(Publication item)
{
    const RepoRef repo = item.run.ref.repo;
    if (item.proposal.state == Proposal::State::Tried) {
        const QDateTime began = item.run.created.addDays(-1);
        const auto recent = co_await item.poster.forge->topics(repo, {.since = began});
        if (!recent)
            co_return failure(recent);
        for (const ListedTopic &listed : *recent) {
            if (item.isIt(listed.topic.author, listed.topic.body))
                co_return listed.topic.url;
        }
        const DeliveryStore deliveries = deliveryStore(item.poster.services, item.run.ref);
        const auto noted = deliveries.addRetriedIssue({item.proposal.key, began, QDateTime::currentDateTimeUtc()});
        if (!noted)
            co_return failure(noted);
    }
    const auto state = co_await loadLabelState(item.poster.forge, item.run.ref);
    const auto labels = state ? findLabels(*state, item.proposal.labels, false) : failure(state);
    if (!labels)
        co_return failure(labels);
    if (const QString refusal = agentLabelRefusal(state->config, {*labels}, true); !refusal.isEmpty())
        co_return failure(Error::Kind::Forbidden, refusal);
    const auto issue =
        co_await item.poster.forge->createIssue(repo, item.proposal.subject, item.post(item.proposal.body), *labels);
    co_return issue ? Result<QUrl>(issue->url) : failure(issue);
}

Task<QUrl> publishReview(Publication item, SnapshotPtr snapshot)
{
    QList<LineAnchor> anchors;
    for (const DraftComment &comment : std::as_const(item.proposal.comments))
        anchors.append(comment.anchor);
    const auto placements = co_await placeAnchors(item.poster.forge, snapshot->topic, snapshot->diff, anchors);
    if (!placements)
        co_return failure(placements);
    ReviewPlan plan{
        .verdict = item.proposal.verdict, .summary = item.proposal.body, .unplacedToSummary = true, .isOfDraft = false};
    if (plan.verdict == Verdict::Approve && snapshot->topic.revision().head != item.run.head) {
        plan.verdict = Verdict::Comment;
        plan.summary +=
            u"\n\nThis would have approved %1, but there was a push meanwhile."_s.arg(shortCommit(item.run.head));
    }
    if (plan.verdict == Verdict::Approve && hasBaseChangedSince(snapshot->discussion, item.run.created)) {
        plan.verdict = Verdict::Comment;
        plan.summary += u"\n\nThis would have been an approval, but the base branch was changed meanwhile."_s;
    }
    // A verdict under the user's account would count as theirs.
    if (plan.verdict != Verdict::Comment && !item.poster.isAgent())
        plan.summary +=
            u"\n\nIts verdict would be %1."_s.arg(verdictName(std::exchange(plan.verdict, Verdict::Comment)));
    plan.summary = item.post(plan.summary.trimmed());
    for (qsizetype at = 0; at < anchors.size(); ++at) {
        plan.comments.append({item.proposal.comments[at], placements->at(at)});
        plan.comments.last().comment.agent = item.poster.isAgent() ? QString() : item.run.agent;
    }
    co_return co_await addressOf(submitReview(item.poster.services, snapshot, plan));
}

Task<QUrl> publishWords(Publication item)
{
    const Proposal &proposal = item.proposal;
    const Services &services = item.poster.services;
    const auto loaded = co_await loadSnapshot(item.poster.forge, item.run.ref);
    if (!loaded)
        co_return failure(loaded);
    const SnapshotPtr &snapshot = *loaded;
    for (const Entry &entry : entriesOf(*snapshot)) {
        if (!item.isIt(entry.comment.author, entry.comment.body))
            continue;
        if (!proposal.isAmended || entry.comment.body == item.post(proposal.body))
            co_return entry.comment.url;
        co_return co_await addressOf(editComment(services, snapshot, entry.comment.id, item.post(proposal.body), {}));
    }
    if (proposal.kind == Proposal::Kind::Review)
        co_return co_await publishReview(item, snapshot);
    if (proposal.kind == Proposal::Kind::Edit) {
        const QString before =
            findComment(snapshot->topic, snapshot->discussion, *proposal.target).value_or(Comment()).body;
        const QString body =
            item.poster.signedPost(proposal.body, readAgentMark(before).value_or(AgentMark()), item.run.agent);
        co_return co_await addressOf(editComment(services, snapshot, *proposal.target, body, {}));
    }
    // A thread that was deleted meanwhile leaves the conversation as the only place.
    if (!proposal.target || !findThread(snapshot->threads, *proposal.target))
        co_return co_await addressOf(postComment(services, item.run.ref, item.post(proposal.body), {}));
    co_return co_await addressOf(postInThread(services, snapshot, *proposal.target, item.post(proposal.body)));
}

Task<> publishProposal(LiveRunPtr live, PostingAccount poster, qsizetype index)
{
    using Kind = Proposal::Kind;
    const Publication item{live->run(), live->run().proposals[index], poster};
    const Kind kind = item.proposal.kind;
    if (kind == Kind::Changes)
        co_return co_await pushChanges(live, poster, index);
    if (const auto tried = live->update([&](Run &run) { run.proposals[index].state = Proposal::State::Tried; }); !tried)
        co_return tried;
    const bool isLabel = kind == Kind::AddLabel || kind == Kind::RemoveLabel;
    const auto url = co_await (isLabel                   ? publishLabel(item)
                                   : kind == Kind::Issue ? publishIssue(item)
                                                         : publishWords(item));
    if (!url)
        co_return failure(url);
    live->step(nameIn(proposalKindNames, kind), Tr::tr("Done: %1").arg(item.proposal.text()));
    co_return live->update([&](Run &run) {
        run.proposals[index].state = Proposal::State::Done;
        run.proposals[index].url = *url;
    });
}

/// Found out before the push, since the reply that explains it could not follow.
Task<> requireNoPendingReview(Run run, PostingAccount poster)
{
    const Capabilities can = poster.forge->capabilities();
    const bool wouldClash = std::ranges::any_of(run.proposals, [&](const Proposal &proposal) {
        return proposal.isDue() && proposal.kind >= Proposal::Kind::Comment && proposal.target
            && (!can.repliesToThreads || !can.mergesPendingReview);
    });
    if (!wouldClash || !run.open(Proposal::Kind::Changes))
        co_return Result<>();
    const auto topic = co_await poster.forge->topic(run.ref);
    const auto discussion = topic ? co_await poster.forge->discussion(*topic, poster.user) : failure(topic);
    if (discussion && discussion->pending && !discussion->pending->isEmpty())
        co_return failure(
            Error::Kind::PendingReview,
            Tr::tr("%1 has a review pending on the server, which is in the way of the reply.").arg(poster.user.login),
            Tr::tr("Publish or discard that first."));
    co_return discussion ? Result<>() : failure(discussion);
}

/// Before any step. A person may have typed one since, and a run from an older store was never looked at.
Task<> requireNoSecrets(LiveRunPtr live)
{
    const Run run = live->run();
    const auto settings = loadSettings(live->services(), run.ref.repo);
    // An agent that has left the settings leaves only the forge's tokens to look for.
    const auto known = settings ? knownSecrets(live->services(), settings->program(run.agent).value_or(AgentSpec()))
                                : failure(settings);
    if (!known)
        co_return failure(known);
    live->addSecrets(*known);
    for (Proposal proposal : run.proposals) {
        if (!proposal.isDue())
            continue;
        const bool isChanges = proposal.kind == Proposal::Kind::Changes;
        if (isChanges) {
            const Clone clone{live->lifetime(), cloneFolder(live->services().folders.data, run.ref.repo)};
            const auto added = co_await secretsAddedBy(clone, proposal.subject, live->secrets());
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
                                  .arg(proposal.text(), proposal.secrets.join(", "_L1)),
                              isChanges ? Tr::tr("Have the agent take it out in a follow-up, or drop the changes.")
                                        : Tr::tr("Take it out, or drop that."));
    }
    co_return Result<>();
}

Task<> publishDue(LiveRunPtr live)
{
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
            done.error().message.prepend(Tr::tr("Stopped at “%1”. ").arg(live->run().proposals[index].text()));
        if (!done)
            co_return done;
    }
    co_return Result<>();
}

Result<> claimIf(bool isPossible, LiveRun &live)
{
    if (!isPossible)
        return failure(
            Error::Kind::Refused,
            (live.run().isBusy() ? Tr::tr("Run %1 is still at work.") : Tr::tr("Nothing of run %1 waits for approval."))
                .arg(live.run().id));
    return live.claim(Run::State::Publishing);
}

Task<> settle(LiveRunPtr live)
{
    // A branch that stays costs only space.
    std::ignore = co_await dropWorkBranch(live);
    const bool hasPublished = !std::ranges::all_of(live->run().proposals, &Proposal::isOpen);
    co_return live->release(hasPublished ? Run::State::Published : Run::State::Discarded, {});
}

} // namespace

Task<> publishRun(LiveRunPtr live)
{
    for (const Proposal &proposal : live->run().proposals) {
        if (proposal.isDue() && proposal.needsText() && isBlank(proposal.body))
            co_return failure(Error::Kind::BadInput, Tr::tr("“%1” has no text.").arg(proposal.text()),
                              Tr::tr("Write some, or drop it."));
    }
    if (const auto claimed = claimIf(live->run().state == Run::State::Waiting, *live); !claimed)
        co_return claimed;
    const auto done = co_await publishDue(live);
    if (done)
        co_return co_await settle(live);
    live->warn(u"publish"_s, Tr::tr("Publishing stopped."), done.error().message);
    std::ignore = live->release(Run::State::Waiting, done.error().text());
    co_return done;
}

Task<> discardRun(LiveRunPtr live)
{
    const Run::State stateBefore = live->run().state;
    if (const auto claimed = claimIf(live->run().canBeDiscarded(), *live); !claimed)
        co_return claimed;
    QList<Proposal> proposals = live->run().proposals;
    for (Proposal &proposal : proposals) {
        if (proposal.state == Proposal::State::Tried)
            live->warn(u"discard"_s,
                       Tr::tr("“%1” was tried; look on the server whether it arrived.").arg(proposal.text()));
        if (proposal.state == Proposal::State::Drafted) {
            const auto removed =
                removeFromDraft(draftStore(live->services(), live->run().ref), proposal, live->run().agent);
            if (!removed) {
                std::ignore = live->release(stateBefore, removed.error().text());
                co_return removed;
            }
            proposal.state = Proposal::State::Waiting;
            live->step(u"draft"_s, Tr::tr("Its review left your draft"));
        }
        proposal.isKept = !proposal.isOpen();
    }
    std::ignore = live->update([&](Run &run) { run.proposals = proposals; });
    std::ignore = co_await dropUnfinishedChanges(live);
    co_return co_await settle(live);
}

} // namespace proofdeck
