#include "models/diff/versions.h"

#include "models/diff/placement.h"
#include "models/domain/agentmark.h"

#include <QMap>
#include <QSet>

namespace proofdeck {

namespace {

QList<Version> pushedVersions(const Discussion &discussion)
{
    QList<Version> versions;
    for (const TopicEvent &event : discussion.events) {
        if (event.kind == TopicEvent::Kind::ForcePushed && event.commits.size() == 2) {
            // Gitea lists the new commits in an entry before this one, which can be a second older.
            const bool wasListed = !versions.isEmpty() && versions.last().head == event.commits.last();
            versions.append(
                {event.commits.first(), (wasListed ? versions.takeLast().time : event.created).addMSecs(-1)});
        }
        if (!event.commits.isEmpty())
            versions.append({event.commits.last(), event.created});
    }
    return versions;
}

/// The one line that ends `wanted`, as far as the file shows the lines above it.
std::optional<LineRange> findOnly(const FileDiff &file, Side side, const QStringList &wanted,
                                  std::optional<LineKind> kind)
{
    // By how many lines agree.
    QMultiMap<qsizetype, int> found;
    const QByteArray last = wanted.value(wanted.size() - 1).toUtf8();
    for (int at = 0; !wanted.isEmpty() && at < std::ssize(file.lines); ++at) {
        const int number = file.lines[at].number(side);
        if (number == 0 || file.bytes(at) != last || (kind && file.lines[at].kind != kind))
            continue;
        const QStringList excerpt = anchorIn(file, {}, side, number, number).excerpt;
        const qsizetype common = std::min(excerpt.size(), wanted.size());
        if (excerpt.last(common) == wanted.last(common))
            found.insert(common, number);
    }
    if (found.isEmpty() || found.count(found.lastKey()) > 1)
        return std::nullopt;
    return LineRange{file.path, side, found.last(), found.last()};
}

} // namespace

QString Comparison::remark() const
{
    if (diff.files().isEmpty() && conflicts.isEmpty())
        return isRebased ? Tr::tr("The branch only took in its base. The author changed nothing.")
                         : Tr::tr("The code is the same.");
    // A conflict in a binary or a deleted file leaves no markers, so keeping one's own side shows as no change.
    QStringList shown;
    QStringList kept;
    for (const QString &path : conflicts)
        (diff.indexOf(path, Side::New) >= 0 ? shown : kept).append(path);
    const auto named = [](const QStringList &paths) {
        return paths.size() <= 5 ? paths.join(", "_L1) : Tr::tr("%1 files").arg(paths.size());
    };
    QStringList sentences;
    if (isRebased)
        sentences.append(Tr::tr("What came from the base branch is left out."));
    if (!shown.isEmpty())
        sentences.append(
            Tr::tr("It conflicted in %1: the old side shows the conflict, and the new side how it was resolved.")
                .arg(named(shown)));
    if (!kept.isEmpty())
        sentences.append(Tr::tr("The author kept their own version of %1, against the base's.").arg(named(kept)));
    return sentences.join(u' ');
}

const Review *lastOwnReview(const Discussion &discussion, const QList<Thread> &threads, const User &viewer)
{
    QSet<qint64> startingThreads;
    for (const Thread &thread : threads) {
        if (const Comment &first = thread.comments.first(); viewer.is(first.author.login) && !readAgentMark(first.body))
            startingThreads.insert(first.reviewId);
    }
    // Where a reply is a comment on the thread's line, the two part company once that line has moved. Taking a comment
    // for a reply only shows more.
    QSet<QString> commentedLines;
    QHash<qint64, bool> isOnlyRepeats;
    for (const InlineComment &onLine : discussion.inlineComments) {
        const LineAnchor &anchor = onLine.anchor;
        const QString line = anchor.range.path + u'\n' + anchor.excerpt.value(anchor.excerpt.size() - 1);
        const qint64 review = onLine.comment.reviewId;
        isOnlyRepeats[review] = !isOnlyRepeats.contains(review) && !onLine.inReplyTo && commentedLines.contains(line);
        commentedLines.insert(line);
    }
    startingThreads.removeIf([&](qint64 review) { return isOnlyRepeats.value(review); });
    const auto found = std::find_if(discussion.reviews.rbegin(), discussion.reviews.rend(), [&](const Review &review) {
        // One that the agent posted under the viewer's name is not something that the viewer has seen through.
        const bool isAgents = review.verdict == Verdict::Comment && readAgentMark(review.summary.body);
        return viewer.is(review.summary.author.login)
            && ((review.saysSomething() && !isAgents) || startingThreads.contains(review.id));
    });
    return found == discussion.reviews.rend() ? nullptr : &*found;
}

Result<DiffScope> sinceLastReview(const PullSnapshot &snapshot)
{
    const QString label = snapshot.topic.ref.label();
    if (!snapshot.topic.pull)
        return failure(Error::Kind::BadInput, Tr::tr("%1 is an issue, and has no reviews.").arg(label));
    if (snapshot.viewer.login.isEmpty())
        return failure(Error::Kind::SignInNeeded, Tr::tr("Only an account tells which reviews are yours."),
                       Tr::tr("Sign in, and try again."));
    const Review *review = lastOwnReview(snapshot.discussion, snapshot.threads, snapshot.viewer);
    if (!review)
        return failure(Error::Kind::NotFound, Tr::tr("You have not reviewed %1 yet.").arg(label));
    QString head = review->head;
    for (const Version &pushed : head.isEmpty() ? pushedVersions(snapshot.discussion) : QList<Version>())
        head = pushed.time <= review->summary.created ? pushed.head : head;
    if (head.isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("The server does not say which commit you reviewed."));
    return DiffScope{DiffScope::Kind::SinceReview, head, snapshot.topic.revision().head};
}

DiffScope scopeOfCommit(const Commit &commit)
{
    return {DiffScope::Kind::Commit, commit.parents.value(0), commit.id};
}

QList<Version> knownVersions(const PullSnapshot &snapshot, QList<Version> seen)
{
    seen = pushedVersions(snapshot.discussion) + seen;
    for (const Review &review : snapshot.discussion.reviews)
        seen.append({review.head, review.summary.created});
    // Times are in seconds, so within one the order above stands.
    std::multimap<QDateTime, QString> byTime;
    for (const Version &version : std::as_const(seen))
        byTime.emplace(version.time, version.head);
    Version current{snapshot.topic.revision().head, snapshot.fetched};
    QList<Version> versions;
    for (const auto &[time, head] : byTime) {
        if (head == current.head)
            current.time = std::min(current.time, time);
        else if (!head.isEmpty() && head != snapshot.newerHead
                 && std::ranges::count(versions, head, &Version::head) == 0)
            versions.append({head, time});
    }
    return versions << current;
}

std::optional<LineRange> findInComparison(const Diff &shown, bool endsAtHead, const Diff &pull, const LineRange &range)
{
    const auto &[path, side, first, last] = range;
    const FilePtr file = shown.find(path, side);
    if (!file)
        return std::nullopt;
    if (side == Side::New && endsAtHead)
        return file->indexOf(side, last) >= 0 ? std::optional(range) : std::nullopt;
    const FilePtr own = pull.find(path, side);
    const int index = own ? own->indexOf(side, last) : -1;
    if (index < 0)
        return std::nullopt;

    return findOnly(*file, side, anchorIn(*own, {}, side, last, last).excerpt,
                    side == Side::Old ? std::optional(own->lines[index].kind) : std::nullopt);
}

std::optional<LineRange> findRemoved(const Diff &shown, const LineAnchor &anchor)
{
    const FilePtr file = anchor.range.side == Side::New ? shown.find(anchor.range.path, Side::Old) : nullptr;
    return file ? findOnly(*file, Side::Old, anchor.excerpt, LineKind::Removed) : std::nullopt;
}

} // namespace proofdeck
