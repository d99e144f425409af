#include "app/automation/tools/proposingtools.h"

#include "app/review/load/snapshotload.h"
#include "app/review/place.h"
#include "app/review/send/compose.h"
#include "app/review/send/relabel.h"
#include "models/diff/placement.h"
#include "models/rules/reply.h"
#include "models/rules/reviewinput.h"
#include "models/rules/tooltext.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

constexpr qsizetype mostProposals = 50;

Result<QString> record(ToolContext &context, const Proposal &proposal)
{
    if (std::ranges::count_if(context.proposals, &Proposal::isOpen) >= mostProposals)
        return failure(Error::Kind::Refused,
                       u"A run may propose at most %1 things. Put the rest in your reply."_s.arg(mostProposals));
    if (const auto fits = checkPostLength(context.snapshot->capabilities, proposal.body); !fits)
        return failure(fits);
    propose(context.proposals, proposal);
    context.hasProposed = true;
    context.hasSpoken =
        context.hasSpoken || proposal.kind == Proposal::Kind::Comment || proposal.kind == Proposal::Kind::Review;
    return u"Recorded. It is published after you finish, unless a person drops it. Do not repeat it."_s;
}

std::unexpected<Error> noSuchComment(const PullSnapshot &snapshot, qint64 id)
{
    return failure(
        Error::Kind::NotFound,
        u"#%1 has no comment %2. get_issue and get_review_comments give the ids."_s.arg(snapshot.topic.ref.number)
            .arg(id));
}

QStringList namesIn(const QJsonValue &list)
{
    return list.toVariant().toStringList();
}

/// The change that the named labels make, if the agent may make it.
Result<LabelChange> agentLabelChange(const LabelState &state, const QStringList &add, const QStringList &remove,
                                     bool onNewIssue)
{
    // By name first, so that the answer is the same whether or not such a label exists or is applied.
    LabelChange named;
    for (const QString &name : add + remove)
        named.added.append({.name = name});
    if (const QString refusal = agentLabelRefusal(state.config, named, onNewIssue); !refusal.isEmpty())
        return failure(Error::Kind::Forbidden, refusal);
    const auto added = findLabels(state, add, false);
    const auto removed = added ? findLabels(state, remove, true) : added;
    auto change = removed ? planLabelChange(state, *added, *removed) : failure(removed);
    if (const QString refusal = change ? agentLabelRefusal(state.config, *change, onNewIssue) : QString();
        !refusal.isEmpty())
        return failure(Error::Kind::Forbidden, refusal);
    return change;
}

} // namespace

Proposal answerTo(const PullSnapshot &snapshot, std::optional<qint64> commentId, Proposal::Kind kind)
{
    const Thread *thread = commentId ? findThread(snapshot.threads, *commentId) : nullptr;
    return thread ? Proposal{.kind = kind, .subject = thread->placement.range.text(), .target = thread->id()}
                  : Proposal{.kind = kind};
}

Task<QString> proposeComment(ToolContextPtr context, QJsonObject arguments)
{
    const auto target =
        arguments.contains("reply_to"_L1) ? std::optional(arguments["reply_to"_L1].toInteger()) : std::nullopt;
    const auto snapshot = target
        ? co_await loadSnapshot(context->forge, context->snapshot->topic.ref, context->snapshot)
        : context->snapshot;
    if (!snapshot)
        co_return failure(snapshot);
    if (target && !findComment((*snapshot)->topic, (*snapshot)->discussion, *target))
        co_return noSuchComment(**snapshot, *target);
    Proposal comment = answerTo(**snapshot, target, Proposal::Kind::Comment);
    comment.body = arguments["body"_L1].toString();
    co_return record(*context, comment);
}

Task<QString> proposeEdit(ToolContextPtr context, QJsonObject arguments)
{
    const qint64 id = arguments["comment_id"_L1].toInteger();
    const auto snapshot = co_await loadSnapshot(context->forge, context->snapshot->topic.ref, context->snapshot);
    if (!snapshot)
        co_return failure(snapshot);
    const auto comment = findComment((*snapshot)->topic, (*snapshot)->discussion, id);
    if (!comment)
        co_return noSuchComment(**snapshot, id);
    const PostingAccount &poster = context->poster;
    if (!poster.user.is(comment->author.login) || !(poster.isAgent() || readAgentMark(comment->body)))
        co_return failure(Error::Kind::Forbidden,
                          u"Comment %1 is not one that you can edit. Answer it with post_comment instead."_s.arg(id));
    co_return record(*context, {.kind = Proposal::Kind::Edit, .body = arguments["body"_L1].toString(), .target = id});
}

Task<QString> proposeIssue(ToolContextPtr context, QJsonObject arguments)
{
    Proposal issue{.kind = Proposal::Kind::Issue,
                   .subject = arguments["title"_L1].toString().simplified(),
                   .body = arguments["body"_L1].toString()};
    if (const QStringList names = namesIn(arguments["labels"_L1]); !names.isEmpty()) {
        auto state = co_await loadLabelState(context->forge, context->snapshot->topic.ref);
        if (state)
            state->topic.labels.clear();
        const auto change = state ? agentLabelChange(*state, names, {}, true) : failure(state);
        if (!change)
            co_return failure(change);
        for (const Label &label : change->added)
            issue.labels.append(label.name);
    }
    co_return record(*context, issue);
}

Task<QString> proposeLabels(ToolContextPtr context, QJsonObject arguments)
{
    const QStringList add = namesIn(arguments["add"_L1]);
    const QStringList remove = namesIn(arguments["remove"_L1]);
    if (add.isEmpty() && remove.isEmpty())
        co_return failure(Error::Kind::BadInput, u"Name at least one label in add or remove."_s);
    const auto state = co_await loadLabelState(context->forge, context->snapshot->topic.ref);
    const auto change = state ? agentLabelChange(*state, add, remove, false) : failure(state);
    if (!change)
        co_return failure(change);

    // This call overrules what earlier ones said of the same label, or of its exclusive scope.
    const auto isOverruled = [&](const Proposal &earlier) {
        const bool isLabel = earlier.kind == Proposal::Kind::AddLabel || earlier.kind == Proposal::Kind::RemoveLabel;
        const Label label = findLabels(*state, {earlier.subject}, false).value_or(QList<Label>()).value(0);
        return isLabel && earlier.isOpen()
            && (std::ranges::any_of(add + remove, std::bind_front(isSameLabel, earlier.subject))
                || (earlier.kind == Proposal::Kind::AddLabel
                    && std::ranges::any_of(change->added, std::bind_front(excludeEachOther, label))));
    };
    context->proposals.removeIf(isOverruled);
    Result<QString> answer = u"The labels are already so."_s;
    for (const Label &label : change->removed + change->added) {
        const bool isAdded = change->added.contains(label);
        answer = record(
            *context,
            {.kind = isAdded ? Proposal::Kind::AddLabel : Proposal::Kind::RemoveLabel,
             .subject = label.name,
             .body = exclusionEffects(
                         planLabelChange(*state, isAdded ? QList{label} : QList<Label>(), {}).value_or(LabelChange()))
                         .join(u' ')});
    }
    co_return answer;
}

Task<QString> proposeReview(ToolContextPtr context, QJsonObject arguments)
{
    const auto input = parseReviewInput(QJsonDocument(arguments).toJson());
    if (!input)
        co_return failure(input);
    PullSnapshot snapshot = *context->snapshot;
    snapshot.viewer = context->reviewer;
    if (const QString refusal = verdictRefusal(*input->verdict, snapshot.topic, snapshot.viewer); !refusal.isEmpty())
        co_return failure(Error::Kind::Refused, refusal, u"Submit it with the event COMMENT."_s);

    Proposal review{
        .kind = Proposal::Kind::Review, .body = input->summary.value_or(QString()), .verdict = *input->verdict};
    ReviewPlan plan{review.verdict, review.body};
    QStringList unplacedComments;
    for (const auto &[range, body, formerPath] : input->comments) {
        const Placement placement = placeLines(snapshot.diff, range);
        const FilePtr file = snapshot.diff.find(range.path, range.side);
        if (placement.fit != Placement::Fit::InHunk) {
            unplacedComments.append(explainUnplaced(snapshot.diff, placement)
                                    + (file ? QString() : u' ' + changedFilesText(snapshot.diff)));
            continue;
        }
        review.comments.append(
            {0, anchorIn(*file, snapshot.topic.revision(), range.side, range.first, range.last), body});
        plan.comments.append({review.comments.last(), placement});
    }
    if (!unplacedComments.isEmpty())
        co_return failure(
            Error::Kind::UnplacedComment, unplacedComments.join(u'\n'),
            u"Nothing was recorded. Move such a comment to one of those lines or into body, and call again."_s);
    if (const auto composed = composeReview(snapshot, plan); !composed)
        co_return failure(composed);
    co_return record(*context, review);
}

} // namespace proofdeck
