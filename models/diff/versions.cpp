#include "models/diff/versions.h"

#include "models/diff/placement.h"
#include "models/domain/agentmark.h"
#include "models/domain/encoding.h"

#include <QMap>
#include <QSet>

#include <algorithm>
#include <map>

namespace proofdeck {

namespace {

bool isBaseChange(const TopicEvent &event)
{
    return event.kind == TopicEvent::Kind::BaseChanged;
}

/// Times are in seconds, so within one the `id` of a timeline's entry decides. Empty if the forge does not tell.
QString baseBranchAt(const ReviewSnapshot &snapshot, const QDateTime &time, qint64 id)
{
    for (const TopicEvent &event : snapshot.discussion.events) {
        if (isBaseChange(event) && std::pair(event.created, event.id) > std::pair(time, id))
            return event.formerBase;
    }
    return snapshot.topic.pull->baseBranch;
}

QList<Version> timelineVersions(const ReviewSnapshot &snapshot)
{
    QList<Version> versions;
    for (const TopicEvent &event : snapshot.discussion.events) {
        if (event.commits.isEmpty())
            continue;
        const VersionBase base{baseBranchAt(snapshot, event.created, event.id)};
        if (isBaseChange(event)) {
            versions.append({event.commits.last(), event.created, {event.formerBase}});
        } else if (event.kind == TopicEvent::Kind::ForcePushed && event.commits.size() == 2) {
            // Gitea lists the new commits in an entry before this one, which can be a second older.
            const bool wasListed = !versions.isEmpty() && versions.last().head == event.commits.last();
            versions.append(
                {event.commits.first(), (wasListed ? versions.takeLast().time : event.created).addMSecs(-1), base});
        }
        versions.append({event.commits.last(), event.created, base});
    }
    return versions;
}

/// Our clock has milliseconds, and the timeline's has none. Of the versions within one second, one that the timeline
/// lacks came first, since a server forgets only earlier ones.
QDateTime timeAmong(const QList<Version> &timeline, const Version &seen)
{
    if (std::ranges::count(timeline, seen.head, &Version::head) > 0)
        return seen.time;
    const QDateTime secondBegan = seen.time.addMSecs(-seen.time.time().msec());
    const auto first =
        std::ranges::find_if(timeline, [&](const Version &pushed) { return pushed.time >= secondBegan.addMSecs(-1); });
    return first == timeline.end() ? seen.time : std::min(seen.time, first->time.addMSecs(-1));
}

/// Its head is empty if nothing tells.
Version reviewedVersion(const ReviewSnapshot &snapshot, const Review &review, const QList<Version> &seen)
{
    const QDateTime &time = review.summary.created;
    Version version{review.head, time, {baseBranchAt(snapshot, time, review.summary.id)}};
    for (const Version &pushed : review.head.isEmpty() ? timelineVersions(snapshot) : QList<Version>())
        version.head = pushed.time <= time ? pushed.head : version.head;

    // Where the forge names no former base and there was only one, it is the other branch that we have seen.
    const QString branch = version.base.branch;
    const bool takesOtherBranch =
        branch.isEmpty() && std::ranges::count_if(snapshot.discussion.events, isBaseChange) == 1;
    for (const Version &shown : seen) {
        const bool hasBranch =
            takesOtherBranch ? shown.base.branch != snapshot.topic.pull->baseBranch : shown.base.branch == branch;
        if (shown.head == version.head && hasBranch && !shown.base.mergeBase.isEmpty()
            && (version.base.mergeBase.isEmpty() || shown.time < time.addSecs(1)))
            version.base = shown.base;
    }
    return version;
}

Version versionOfRound(const ReviewSnapshot &snapshot, const Round &round)
{
    return {round.revision.head, round.created, {snapshot.topic.pull->baseBranch, round.revision.mergeBase}};
}

Result<DiffScope> sinceLastRound(const ReviewSnapshot &snapshot)
{
    if (!snapshot.topic.pull)
        return failure(Error::Kind::Refused, Tr::tr("A patch file has only one version."));
    if (snapshot.local->rounds.isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("You have not reviewed %1 yet.").arg(snapshot.id().label()));
    DiffScope scope = scopeBetween(versionOfRound(snapshot, snapshot.local->rounds.last()), versionOf(snapshot));
    scope.kind = DiffScope::Kind::SinceReview;
    return scope;
}

/// Each save of a file makes a version, so only those that were reviewed are of interest.
QList<Version> versionsOfRounds(const ReviewSnapshot &snapshot)
{
    QList<Version> versions;
    for (const Round &round : snapshot.local->rounds) {
        const bool isListed = std::ranges::count(versions, round.revision.head, &Version::head) > 0;
        if (!isListed && round.revision != snapshot.topic.revision())
            versions.append(versionOfRound(snapshot, round));
    }
    return versions << versionOf(snapshot);
}

/// The start of the function around an indented line, as git would guess it. Empty for any other line.
QString enclosingHeading(const FileDiff &file, Side side, int index)
{
    // Git cuts a hunk's heading short.
    constexpr int comparedLength = 60;
    if (const QString text = file.text(index); text.isEmpty() || !text.front().isSpace())
        return {};
    const Hunk &hunk = file.hunkOf(index);
    for (int above = index - 1; above >= hunk.begin; --above) {
        const QString text = file.text(above);
        if (file.lines[above].number(side) != 0 && !text.isEmpty() && text.front().isLetter())
            return text.left(comparedLength).trimmed();
    }
    return hunk.section.left(comparedLength).trimmed();
}

/// The one line that ends `wanted`, as far as the file shows the lines above it, among those that `mayBe` it.
std::optional<LineRange> findOnly(const FileDiff &file, Side side, const QStringList &wanted,
                                  const std::function<bool(int index)> &mayBe)
{
    // By how many lines agree.
    QMultiMap<qsizetype, int> found;
    for (int at = 0; !wanted.isEmpty() && at < std::ssize(file.lines); ++at) {
        const int number = file.lines[at].number(side);
        if (number == 0 || !isSameSourceLine(wanted.last(), file.text(at)) || !mayBe(at))
            continue;
        const QStringList excerpt = anchorIn(file, {}, side, number, number).excerpt;
        const qsizetype common = std::min(excerpt.size(), wanted.size());
        if (std::equal(wanted.end() - common, wanted.end(), excerpt.end() - common, isSameSourceLine))
            found.insert(common, number);
    }
    if (found.isEmpty() || found.count(found.lastKey()) > 1)
        return std::nullopt;
    return LineRange{file.path, side, found.last(), found.last()};
}

/// Where a reply is a comment on the thread's line, the two part company once that line has moved. Taking a comment for
/// a reply only shows more.
QSet<qint64> reviewsThatOnlyReply(const Discussion &discussion)
{
    QSet<QString> commentedLines;
    QSet<qint64> seen;
    QSet<qint64> replying;
    for (const InlineComment &onLine : discussion.inlineComments) {
        const LineAnchor &anchor = onLine.anchor;
        const QString line = anchor.range.path + u'\n' + anchor.excerpt.value(anchor.excerpt.size() - 1);
        const qint64 review = onLine.comment.reviewId;
        if (!seen.contains(review) && !onLine.inReplyTo && commentedLines.contains(line))
            replying.insert(review);
        else
            replying.remove(review);
        seen.insert(review);
        commentedLines.insert(line);
    }
    return replying;
}

} // namespace

QString Comparison::remark() const
{
    const bool isSame = diff.files().isEmpty() && conflicts.isEmpty();
    const bool hasOtherBase = scope.changesBaseBranch() || (scope.from == scope.to && isRebased);
    const QString baseChange = scope.changesBaseBranch()
        ? Tr::tr("The base changed from %1 to %2.").arg(scope.fromBase.branch, scope.toBase.branch)
        : Tr::tr("The base branch was rewritten.");
    if (isSame && hasOtherBase)
        return baseChange + u' ' + Tr::tr("That brings in no other changes.");
    if (isSame)
        return isRebased ? Tr::tr("Only the branch's base moved. The author changed nothing.")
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
    if (hasOtherBase)
        sentences << baseChange << Tr::tr("Whatever that brings into the pull request is shown.");
    else if (isRebased)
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
    if (!startingThreads.isEmpty())
        startingThreads -= reviewsThatOnlyReply(discussion);
    const auto found = std::find_if(discussion.reviews.rbegin(), discussion.reviews.rend(), [&](const Review &review) {
        // One that the agent posted under the viewer's name is not something that the viewer has seen through.
        const bool isAgents = review.verdict == Verdict::Comment && readAgentMark(review.summary.body);
        return viewer.is(review.summary.author.login)
            && ((review.saysSomething() && !isAgents) || startingThreads.contains(review.id));
    });
    return found == discussion.reviews.rend() ? nullptr : &*found;
}

Version versionOf(const ReviewSnapshot &snapshot)
{
    const Topic &topic = snapshot.topic;
    return {topic.revision().head,
            snapshot.fetched,
            {topic.pull ? topic.pull->baseBranch : QString(), topic.revision().mergeBase}};
}

bool showsVersion(const ReviewSnapshot &snapshot, const Version &version)
{
    const Version current = versionOf(snapshot);
    const auto &[branch, mergeBase] = version.base;
    if (version.head != current.head)
        return false;
    if (mergeBase == current.base.mergeBase)
        return true;
    if (branch.isEmpty()) {
        return std::ranges::none_of(snapshot.discussion.events, [&](const TopicEvent &event) {
            return isBaseChange(event) && event.created.addSecs(1) > version.time;
        });
    }
    if (branch != current.base.branch)
        return false;
    if (mergeBase.isEmpty())
        return true;

    // A base branch that was rewritten leaves its former commits to the pull request.
    const auto lists = [&](const QString &id) { return std::ranges::count(snapshot.commits, id, &Commit::id) > 0; };
    return lists(current.head) && !lists(mergeBase);
}

DiffScope scopeBetween(const Version &from, const Version &to)
{
    return {DiffScope::Kind::Versions, from.head, to.head, from.base, to.base};
}

Result<DiffScope> sinceLastReview(const ReviewSnapshot &snapshot, const QList<Version> &seen)
{
    if (snapshot.local)
        return sinceLastRound(snapshot);
    const QString label = snapshot.topic.ref.label();
    if (!snapshot.topic.pull)
        return failure(Error::Kind::BadInput, Tr::tr("%1 is an issue, and has no reviews.").arg(label));
    if (snapshot.viewer.login.isEmpty())
        return failure(Error::Kind::SignInNeeded, Tr::tr("Only an account tells which reviews are yours."),
                       Tr::tr("Sign in, and try again."));
    const Review *review = lastOwnReview(snapshot.discussion, snapshot.threads, snapshot.viewer);
    if (!review)
        return failure(Error::Kind::NotFound, Tr::tr("You have not reviewed %1 yet.").arg(label));
    const Version reviewed = reviewedVersion(snapshot, *review, seen);
    if (reviewed.head.isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("The server does not say which commit you reviewed."));

    const Version current = versionOf(snapshot);
    DiffScope scope = scopeBetween(showsVersion(snapshot, reviewed) ? current : reviewed, current);
    scope.kind = DiffScope::Kind::SinceReview;
    return scope;
}

DiffScope scopeOfCommit(const Commit &commit)
{
    return {DiffScope::Kind::Commit, commit.parents.value(0), commit.id};
}

DiffScope scopeOfUncommitted(const ReviewSnapshot &snapshot)
{
    return {DiffScope::Kind::Uncommitted, snapshot.local->lastCommit, snapshot.topic.revision().head};
}

QList<Version> knownVersions(const ReviewSnapshot &snapshot, const QList<Version> &seen)
{
    if (snapshot.local)
        return versionsOfRounds(snapshot);
    const QList<Version> timeline = timelineVersions(snapshot);
    QList<Version> sightings = timeline;
    for (Version version : seen) {
        if (version.base.branch.isEmpty())
            version.base.branch = baseBranchAt(snapshot, version.time, 0);
        version.time = timeAmong(timeline, version);
        sightings.append(version);
    }
    for (const Review &review : snapshot.discussion.reviews) {
        if (!review.head.isEmpty())
            sightings.append(reviewedVersion(snapshot, review, seen));
    }
    // Times are in seconds, so within one the order above stands.
    std::multimap<QDateTime, Version> byTime;
    for (const Version &version : std::as_const(sightings))
        byTime.emplace(version.time, version);

    Version current = versionOf(snapshot);
    QList<Version> versions;
    for (const auto &[time, version] : byTime) {
        const auto known = std::ranges::find_if(versions, [&](const Version &other) {
            return other.head == version.head && other.base.branch == version.base.branch;
        });
        if (showsVersion(snapshot, version))
            current.time = std::min(current.time, time);
        else if (known != versions.end() && known->base.mergeBase.isEmpty())
            known->base = version.base;
        else if (known == versions.end() && !version.head.isEmpty() && version.head != snapshot.newerHead)
            versions.append(version);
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

    const QString heading = enclosingHeading(*own, side, index);
    return findOnly(*file, side, anchorIn(*own, {}, side, last, last).excerpt, [&](int at) {
        return (range.side == Side::New || file->lines[at].kind == own->lines[index].kind)
            && enclosingHeading(*file, range.side, at) == heading;
    });
}

std::optional<LineRange> findRemoved(const Comparison &comparison, const LineAnchor &anchor)
{
    const FilePtr file = anchor.range.side == Side::New ? comparison.diff.find(anchor.range.path, Side::Old) : nullptr;
    if (!file)
        return std::nullopt;
    const bool hasItsNumbers = !comparison.isRebased && comparison.scope.from == anchor.commit;
    return findOnly(*file, Side::Old, anchor.excerpt, [&](int at) {
        const DiffLine &line = file->lines[at];
        return line.kind == LineKind::Removed && (!hasItsNumbers || line.oldNumber == anchor.range.last);
    });
}

} // namespace proofdeck
