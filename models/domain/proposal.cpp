#include "models/domain/proposal.h"

namespace proofdeck {

namespace {

QString placeText(const PostPlace &place)
{
    return place.threadId ? Tr::tr("the thread on %1").arg(place.lines) : Tr::tr("the conversation");
}

struct ProposalTitle
{
    QString operator()(const ProposedChanges & /*changes*/) const { return Tr::tr("Commit and push the changes"); }
    QString operator()(const ProposedPull &pull) const
    {
        return Tr::tr("Open a pull request from %1").arg(pull.branch);
    }
    QString operator()(const ProposedStage &move) const
    {
        const std::array titles{Tr::tr("Label the issue as planned"), Tr::tr("Label the issue as in progress"),
                                Tr::tr("Remove the label that says “in progress”"),
                                Tr::tr("Remove the label that says “in progress”"),
                                Tr::tr("Label the issue as blocked")};
        return titles[static_cast<size_t>(move.stage)];
    }
    QString operator()(const ProposedLabelRemoval &removal) const
    {
        return Tr::tr("Remove the label %1").arg(removal.label);
    }
    QString operator()(const ProposedLabelAddition &addition) const
    {
        return Tr::tr("Add the label %1").arg(addition.label);
    }
    QString operator()(const ProposedIssue &issue) const
    {
        QString title = Tr::tr("Open the issue “%1”").arg(issue.title);
        if (!issue.labels.isEmpty())
            title += Tr::tr(", labelled %1").arg(issue.labels.join(", "_L1));
        return title;
    }
    QString operator()(const ProposedEdit &edit) const
    {
        return Tr::tr("Replace the text of its comment %1").arg(edit.commentId);
    }
    QString operator()(const ProposedReview &review) const
    {
        const QString verdict =
            review.verdict == Verdict::Comment ? Tr::tr("no verdict") : verdictPhrase(review.verdict);
        return Tr::tr("Its review: %1, with %2")
            .arg(verdict, Tr::tr("%n comments on lines", nullptr, int(review.comments.size())));
    }
    QString operator()(const ProposedComment &comment) const
    {
        return Tr::tr("Comment in %1").arg(placeText(comment.place));
    }
    QString operator()(const ProposedReply &reply) const
    {
        using Outcome = ProposedReply::Outcome;
        const QString title = reply.outcome == Outcome::Fixed ? Tr::tr("Reply in %1: fixed")
            : reply.outcome == Outcome::Declined              ? Tr::tr("Reply in %1: declined")
                                                              : Tr::tr("Reply in %1");
        return title.arg(placeText(reply.place));
    }
};

struct ProposalTexts
{
    /// Null for a kind without one.
    QString *body = nullptr;
    QList<QString *> others;
};

struct FindProposalTexts
{
    ProposalTexts operator()(ProposedChanges &changes) const { return {&changes.message}; }
    ProposalTexts operator()(ProposedPull &pull) const { return {&pull.text}; }
    ProposalTexts operator()(ProposedStage & /*move*/) const { return {}; }
    ProposalTexts operator()(ProposedLabelRemoval &removal) const { return {nullptr, {&removal.label}}; }
    ProposalTexts operator()(ProposedLabelAddition &addition) const
    {
        return {&addition.sideEffects, {&addition.label}};
    }
    ProposalTexts operator()(ProposedIssue &issue) const { return {&issue.body, {&issue.title}}; }
    ProposalTexts operator()(ProposedEdit &edit) const { return {&edit.body}; }
    ProposalTexts operator()(ProposedReview &review) const
    {
        ProposalTexts texts{&review.summary};
        for (DraftComment &comment : review.comments)
            texts.others.append(&comment.body);
        return texts;
    }
    ProposalTexts operator()(ProposedComment &comment) const { return {&comment.body, {&comment.place.lines}}; }
    ProposalTexts operator()(ProposedReply &reply) const { return {&reply.body, {&reply.place.lines}}; }
};

} // namespace

ProposalKind Proposal::kind() const
{
    return std::visit([]<typename Action>(const Action &) { return Action::kind; }, action);
}

QString Proposal::title() const
{
    return std::visit(ProposalTitle(), action);
}

QString Proposal::body() const
{
    ProposedAction copy = action;
    const QString *text = std::visit(FindProposalTexts(), copy).body;
    return text ? *text : QString();
}

void Proposal::setBody(const QString &body)
{
    if (QString *text = std::visit(FindProposalTexts(), action).body)
        *text = body;
}

QList<DraftComment> Proposal::lineComments() const
{
    const auto *review = as<ProposedReview>();
    return review ? review->comments : QList<DraftComment>();
}

std::optional<qint64> Proposal::threadId() const
{
    if (const auto *comment = as<ProposedComment>())
        return comment->place.threadId;
    if (const auto *reply = as<ProposedReply>())
        return reply->place.threadId;
    return std::nullopt;
}

QList<QString *> Proposal::texts()
{
    ProposalTexts found = std::visit(FindProposalTexts(), action);
    if (found.body)
        found.others.prepend(found.body);
    return found.others;
}

QString Proposal::secretsText() const
{
    if (secrets.isEmpty())
        return {};
    const QString names = secrets.join(", "_L1);
    if (is<ProposedChanges>())
        return Tr::tr("The changes hold a secret, and cannot be pushed: %1.").arg(names);
    return Tr::tr("What the agent wrote held a secret, which is now masked: %1.").arg(names);
}

} // namespace proofdeck
