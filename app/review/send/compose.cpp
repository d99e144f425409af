#include "app/review/send/compose.h"

#include "app/forge/forge.h"
#include "app/review/place.h"
#include "models/diff/placement.h"
#include "models/diff/summarynotes.h"
#include "models/domain/agentmark.h"
#include "models/domain/posttext.h"

namespace proofdeck {

namespace {

OutgoingComment outgoingComment(const PlacedComment &placed, const ReviewSnapshot &snapshot)
{
    LineRange range = placed.placement.range;
    QString body = placed.comment.body;
    if (range.count() > snapshot.capabilities.longestRange) {
        body.prepend(rangePreamble(range));
        range.first = range.last;
    }
    const FilePtr file = snapshot.diff.find(range.path, range.side);
    // A comment on a whole file has no side.
    if (range.isWholeFile())
        range.side = Side::New;
    return {range, placed.comment.agent.isEmpty() ? body : withAgentMark(body, {}, placed.comment.agent),
            file && file->oldPath != file->path ? file->oldPath : QString()};
}

QString noteFor(const ReviewSnapshot &snapshot, const PlacedComment &placed)
{
    const bool outdated = placed.placement.isOutdated();
    const LineAnchor &anchor = placed.comment.anchor;
    LineRange range = outdated ? anchor.range : placed.placement.range;
    if (const FilePtr file = snapshot.diff.find(range.path, range.side); file && range.side == Side::Old)
        range.path = file->oldPath;
    const QString commit = outdated ? anchor.commit : commitOf(snapshot.topic.revision(), range.side);
    return writeNote(range, snapshot.capabilities.permalink(snapshot.topic.ref.repo, commit, range),
                     anchor.excerpt.last(std::min<qsizetype>(range.count(), anchor.excerpt.size())),
                     attributionTo(placed.comment.agent) + placed.comment.body);
}

bool isTooLargeForComments(const ReviewSnapshot &snapshot, const LineRange &range)
{
    const Capabilities &can = snapshot.capabilities;
    const FilePtr file = snapshot.diff.find(range.path, range.side);
    if (!file || can.mostCommentedLines == 0)
        return false;
    // Each line also has its sign and its line feed.
    const qsizetype lines = std::ssize(file->lines);
    return lines > can.mostCommentedLines || file->content.size() + 2 * lines > can.mostCommentedBytes;
}

bool forgeShowsItInPlace(const ReviewSnapshot &snapshot, const PlacedComment &placed)
{
    const LineRange &range = placed.placement.range;
    if (range.isWholeFile())
        return snapshot.capabilities.commentsOnFiles && snapshot.diff.find(range.path, range.side) != nullptr;
    return placed.fits() && !isTooLargeForComments(snapshot, range);
}

Result<> checkLengths(const OutgoingReview &review, const Capabilities &capabilities)
{
    for (const OutgoingComment &comment : review.comments) {
        if (auto fits =
                checkPostLength(capabilities, comment.body, Tr::tr("The comment on %1").arg(comment.range.text()));
            !fits)
            return fits;
    }
    return checkPostLength(capabilities, review.body, Tr::tr("The summary"));
}

QString emptinessRefusal(const OutgoingReview &review, const Capabilities &capabilities)
{
    if (!isBlank(review.body) || review.verdict == Verdict::Approve)
        return {};
    if (review.verdict == Verdict::RequestChanges && !capabilities.requestChangesWithoutSummary)
        return Tr::tr("A request for changes needs a summary.");
    return review.comments.isEmpty() ? Tr::tr("A review needs a summary or a comment on a line.") : QString();
}

} // namespace

QString verdictRefusal(Verdict verdict, const Topic &topic, const User &viewer)
{
    if (!topic.pull)
        return Tr::tr("%1 is an issue, and only a pull request takes a review.").arg(topic.ref.label());
    if (verdict == Verdict::Comment)
        return {};
    const bool approves = verdict == Verdict::Approve;
    if (viewer.is(topic.author.login))
        return approves ? Tr::tr("You cannot approve your own pull request.")
                        : Tr::tr("You cannot request changes on your own pull request.");
    if (topic.state == Topic::State::Merged)
        return Tr::tr("The pull request is merged, and takes only comments.");
    if (topic.state == Topic::State::Closed)
        return Tr::tr("The pull request is closed, and takes only comments.");
    return {};
}

Result<OutgoingReview> composeReview(const ReviewSnapshot &snapshot, const ReviewPlan &plan)
{
    if (const QString refusal = verdictRefusal(plan.verdict, snapshot.topic, snapshot.viewer); !refusal.isEmpty())
        return failure(Error::Kind::Refused, refusal);

    OutgoingReview review{plan.verdict, {}, snapshot.topic.revision().head, {}};
    // The mark of an agent's summary must stay at its end.
    const qsizetype markAt = agentMarkStart(plan.summary);
    QStringList paragraphs{plan.summary.first(markAt)};
    // Publishing a pending review overwrites its summary.
    if (const auto &pending = snapshot.discussion.pending;
        pending && plan.publishPending && snapshot.capabilities.mergesPendingReview)
        paragraphs.append(pending->body);
    QStringList unplacedComments;
    for (const PlacedComment &placed : plan.comments) {
        if (forgeShowsItInPlace(snapshot, placed))
            review.comments.append(outgoingComment(placed, snapshot));
        else if (!placed.placement.isOutdated() || plan.unplacedToSummary)
            paragraphs.append(noteFor(snapshot, placed));
        else
            unplacedComments.append(explainUnplaced(snapshot.diff, placed.placement));
    }
    if (!unplacedComments.isEmpty())
        return failure(Error::Kind::UnplacedComment, unplacedComments.join(u'\n'));
    paragraphs.removeIf([](const QString &paragraph) { return isBlank(paragraph); });
    if (paragraphs.size() > 1 && std::any_of(paragraphs.begin(), paragraphs.end() - 1, leavesBlockOpen))
        return failure(
            Error::Kind::Refused,
            Tr::tr("A code fence or an HTML comment is left open, and would hide what follows it in the summary."),
            Tr::tr("Close it, in the summary or in a comment that goes there."));
    review.body = paragraphs.join(noteSeparator) + plan.summary.sliced(markAt);

    if (const QString refusal = emptinessRefusal(review, snapshot.capabilities); !refusal.isEmpty())
        return failure(Error::Kind::Refused, refusal);
    if (const auto fits = checkLengths(review, snapshot.capabilities); !fits)
        return failure(fits);
    return review;
}

std::unexpected<Error> pendingReviewInTheWay(const PendingReview &pending)
{
    const QString size = Tr::tr("%n comments", nullptr, int(pending.comments.size()));
    return failure(Error::Kind::PendingReview,
                   Tr::tr("You have a review pending on the server, with %1, and this would publish it.").arg(size),
                   Tr::tr("Publish it with your review, or finish or discard it in the browser."));
}

} // namespace proofdeck
