#include "app/automation/publish/agentdraft.h"

namespace proofdeck {

namespace {

QString summaryPart(const ProposedReview &review, const QString &agent)
{
    return isBlank(review.summary) ? QString() : u"_From the agent %1:_\n\n"_s.arg(codeSpan(agent)) + review.summary;
}

const DraftComment *findDrafted(const ReviewDraft &draft, const DraftComment &comment)
{
    const auto found = std::ranges::find_if(draft.comments, [&](const DraftComment &there) {
        return !there.agent.isEmpty() && there.anchor == comment.anchor && draft.latestBody(there) == comment.body;
    });
    return found == draft.comments.end() ? nullptr : &*found;
}

Result<> addToDraft(const DraftStore &store, const ProposedReview &review, const QString &agent)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    for (const DraftComment &comment : review.comments) {
        if (findDrafted(*draft, comment))
            continue;
        if (const auto added = store.addComment(comment.anchor, comment.body, agent); !added)
            return failure(added);
    }
    const QString summary = draft->texts.value(summarySlot);
    const QString part = summaryPart(review, agent);
    if (summary.contains(part))
        return {};
    return store.setText(summarySlot, isBlank(summary) ? part : summary + "\n\n"_L1 + part);
}

bool isDraftedReview(const Proposal &proposal)
{
    return proposal.is<ProposedReview>() && proposal.state == Proposal::State::Drafted;
}

} // namespace

bool isWaitingReview(const Proposal &proposal)
{
    return proposal.is<ProposedReview>() && proposal.state == Proposal::State::Waiting;
}

Result<> moveReviewToDraft(const DraftStore &store, QList<Proposal> &proposals, const QString &agent)
{
    if (const auto earlier = std::ranges::find_if(proposals, isDraftedReview); earlier != proposals.end()) {
        if (auto removed = removeFromDraft(store, *earlier->as<ProposedReview>(), agent); !removed)
            return removed;
    }
    proposals.removeIf(isDraftedReview);
    const auto waiting = std::ranges::find_if(proposals, isWaitingReview);
    if (waiting == proposals.end())
        return {};
    waiting->state = Proposal::State::Drafted;
    return addToDraft(store, *waiting->as<ProposedReview>(), agent);
}

Result<> removeFromDraft(const DraftStore &store, const ProposedReview &review, const QString &agent)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    for (const DraftComment &comment : review.comments) {
        const DraftComment *drafted = findDrafted(*draft, comment);
        if (!drafted)
            continue;
        if (auto removed = store.removeComment(drafted->id); !removed)
            return removed;
    }
    QString summary = draft->texts.value(summarySlot);
    const QString part = summaryPart(review, agent);
    if (part.isEmpty() || !summary.contains(part))
        return {};
    return store.setText(summarySlot, summary.remove(part).trimmed());
}

} // namespace proofdeck
