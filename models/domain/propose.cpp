#include "models/domain/proposal.h"

#include <QUuid>

namespace proofdeck {

namespace {

/// Whether a new action takes the place of `earlier`.
struct Revises
{
    const Proposal &earlier;

    bool operator()(const ProposedChanges & /*changes*/) const { return earlier.is<ProposedChanges>(); }
    bool operator()(const ProposedPull & /*pull*/) const { return earlier.is<ProposedPull>(); }
    bool operator()(const ProposedStage & /*stage*/) const { return earlier.is<ProposedStage>(); }
    bool operator()(const ProposedLabelRemoval &removal) const { return changesLabel(removal.label); }
    bool operator()(const ProposedLabelAddition &addition) const { return changesLabel(addition.label); }
    bool operator()(const ProposedIssue &issue) const
    {
        const auto *other = earlier.as<ProposedIssue>();
        return other && other->title == issue.title;
    }
    bool operator()(const ProposedEdit &edit) const
    {
        const auto *other = earlier.as<ProposedEdit>();
        return other && other->commentId == edit.commentId;
    }
    bool operator()(const ProposedReview & /*review*/) const { return earlier.is<ProposedReview>(); }
    bool operator()(const ProposedComment &comment) const
    {
        const auto *other = earlier.as<ProposedComment>();
        return other && other->place.threadId == comment.place.threadId && other->body == comment.body;
    }
    bool operator()(const ProposedReply &reply) const
    {
        const bool isAnswer = earlier.is<ProposedReply>() || earlier.is<ProposedComment>();
        return isAnswer && earlier.threadId() == reply.place.threadId;
    }

    [[nodiscard]] bool changesLabel(const QString &label) const
    {
        const auto *removal = earlier.as<ProposedLabelRemoval>();
        const auto *addition = earlier.as<ProposedLabelAddition>();
        return (removal && removal->label == label) || (addition && addition->label == label);
    }
};

} // namespace

void withdrawRevised(QList<Proposal> &proposals, const ProposedAction &later)
{
    const auto isRevised = [&](const Proposal &earlier) {
        return earlier.isOpen() && std::visit(Revises{earlier}, later);
    };
    for (Proposal &earlier : proposals) {
        if (isRevised(earlier))
            earlier.isKept = false;
    }
    proposals.removeIf([&](const Proposal &earlier) { return isRevised(earlier) && !earlier.isAmended; });
}

void propose(QList<Proposal> &proposals, Proposal proposal)
{
    withdrawRevised(proposals, proposal.action);
    proposal.key = QUuid::createUuid().toString(QUuid::Id128);
    const auto later = std::ranges::find_if(
        proposals, [&](const Proposal &other) { return other.isOpen() && other.kind().stage > proposal.kind().stage; });
    proposals.insert(later - proposals.begin(), std::move(proposal));
}

} // namespace proofdeck
