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

Result<QString> record(ToolContext &context, const ProposedAction &action)
{
    const Proposal proposal{action};
    if (std::ranges::count_if(context.proposals, &Proposal::isOpen) >= mostProposals)
        return failure(Error::Kind::Refused,
                       u"A run may propose at most %1 things. Put the rest in your reply."_s.arg(mostProposals));
    if (const auto fits = checkPostLength(context.snapshot->capabilities, proposal.body()); !fits)
        return failure(fits);
    propose(context.proposals, proposal);
    context.hasProposed = true;
    if (proposal.is<ProposedComment>() || proposal.is<ProposedReview>())
        context.hasSpoken = true;
    return u"Recorded. It is published after you finish, unless a person drops it. Do not repeat it."_s;
}

std::unexpected<Error> noSuchComment(const ReviewSnapshot &snapshot, qint64 id)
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
    if (!added)
        return failure(added);
    const auto removed = findLabels(state, remove, true);
    if (!removed)
        return failure(removed);
    auto change = planLabelChange(state, *added, *removed);
    if (!change)
        return change;
    if (const QString refusal = agentLabelRefusal(state.config, *change, onNewIssue); !refusal.isEmpty())
        return failure(Error::Kind::Forbidden, refusal);
    return change;
}

/// A call overrules what earlier ones said of a label that it names, or of an exclusive scope that it adds to.
bool isOverruledBy(const Proposal &earlier, const QStringList &named, const LabelChange &change,
                   const LabelState &state)
{
    const auto isNamed = [&](const QString &name) {
        return std::ranges::any_of(named, std::bind_front(isSameLabel, name));
    };
    if (!earlier.isOpen())
        return false;
    if (const auto *removal = earlier.as<ProposedLabelRemoval>())
        return isNamed(removal->label);
    const auto *addition = earlier.as<ProposedLabelAddition>();
    if (!addition)
        return false;
    // A label that was deleted meanwhile excludes nothing.
    const Label label = findLabels(state, {addition->label}, false).value_or(QList<Label>()).value(0);
    return isNamed(addition->label) || std::ranges::any_of(change.added, std::bind_front(excludeEachOther, label));
}

} // namespace

PostPlace placeOfAnswerTo(const ReviewSnapshot &snapshot, qint64 commentId)
{
    const Thread *thread = findThread(snapshot.threads, commentId);
    if (!thread)
        return {};
    return {thread->id(), thread->placement.range.text()};
}

Task<QString> proposeComment(ToolContextPtr context, QJsonObject arguments)
{
    ProposedComment comment{.body = arguments["body"_L1].toString()};
    if (!arguments.contains("reply_to"_L1))
        co_return record(*context, comment);

    const qint64 answered = arguments["reply_to"_L1].toInteger();
    const auto snapshot = co_await loadSnapshot(context->forge, context->snapshot->topic.ref, context->snapshot);
    if (!snapshot)
        co_return failure(snapshot);
    if (!findComment((*snapshot)->topic, (*snapshot)->discussion, answered))
        co_return noSuchComment(**snapshot, answered);
    comment.place = placeOfAnswerTo(**snapshot, answered);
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
    co_return record(*context, ProposedEdit{id, arguments["body"_L1].toString()});
}

Task<QString> proposeIssue(ToolContextPtr context, QJsonObject arguments)
{
    ProposedIssue issue{.title = arguments["title"_L1].toString().simplified(),
                        .body = arguments["body"_L1].toString()};
    const QStringList names = namesIn(arguments["labels"_L1]);
    if (names.isEmpty())
        co_return record(*context, issue);

    auto state = co_await loadLabelState(context->forge, context->snapshot->topic.ref);
    if (!state)
        co_return failure(state);
    state->topic.labels.clear();
    const auto change = agentLabelChange(*state, names, {}, true);
    if (!change)
        co_return failure(change);
    for (const Label &label : change->added)
        issue.labels.append(label.name);
    co_return record(*context, issue);
}

Task<QString> proposeLabels(ToolContextPtr context, QJsonObject arguments)
{
    const QStringList add = namesIn(arguments["add"_L1]);
    const QStringList remove = namesIn(arguments["remove"_L1]);
    if (add.isEmpty() && remove.isEmpty())
        co_return failure(Error::Kind::BadInput, u"Name at least one label in add or remove."_s);
    const auto state = co_await loadLabelState(context->forge, context->snapshot->topic.ref);
    if (!state)
        co_return failure(state);
    const auto change = agentLabelChange(*state, add, remove, false);
    if (!change)
        co_return failure(change);

    context->proposals.removeIf(
        [&](const Proposal &earlier) { return isOverruledBy(earlier, add + remove, *change, *state); });
    Result<QString> answer = u"The labels are already so."_s;
    for (const Label &label : change->removed)
        answer = record(*context, ProposedLabelRemoval{label.name});
    for (const Label &label : change->added) {
        const LabelChange alone = planLabelChange(*state, {label}, {}).value_or(LabelChange());
        answer = record(*context, ProposedLabelAddition{label.name, exclusionEffects(alone).join(u' ')});
    }
    co_return answer;
}

Task<QString> proposeReview(ToolContextPtr context, QJsonObject arguments)
{
    const auto input = parseReviewInput(QJsonDocument(arguments).toJson());
    if (!input)
        co_return failure(input);
    ReviewSnapshot snapshot = *context->snapshot;
    snapshot.viewer = context->reviewer;
    if (const QString refusal = verdictRefusal(*input->verdict, snapshot.topic, snapshot.viewer); !refusal.isEmpty())
        co_return failure(Error::Kind::Refused, refusal, u"Submit it with the event COMMENT."_s);

    ProposedReview review{.verdict = *input->verdict, .summary = input->summary.value_or(QString())};
    ReviewPlan plan{review.verdict, review.summary};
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
