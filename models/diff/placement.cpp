#include "models/diff/placement.h"

#include "models/diff/context.h"
#include "models/domain/encoding.h"
#include "models/domain/posttext.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace proofdeck {

namespace {

constexpr int excerptLead = 3;

/// Converting a file's line ends moves no comment.
QStringView withoutCarriageReturn(QStringView line)
{
    return line.endsWith(u'\r') ? line.chopped(1) : line;
}

bool quotesLine(QStringView quoted, QStringView line)
{
    return isSameSourceLine(withoutCarriageReturn(quoted), withoutCarriageReturn(line));
}

/// Their encoding is recognised together, so that equal bytes stay equal lines.
std::pair<QStringList, QStringList> textLines(const QByteArray &then, const QByteArray &now)
{
    const VersionEncodings encodings = detectEncodings(then, now);
    const auto linesOf = [](const QByteArray &content, const Encoding &encoding) {
        QStringList lines;
        for (const QByteArrayView line : splitLines(content))
            lines.append(withoutCarriageReturn(decodeText(line, encoding)).toString());
        return lines;
    };
    return {linesOf(then, encodings.before), linesOf(now, encodings.after)};
}

bool excerptEndsAt(const QStringList &lines, const QStringList &excerpt, qsizetype last)
{
    return last >= std::max<qsizetype>(1, excerpt.size()) && last <= lines.size()
        && std::equal(excerpt.begin(), excerpt.end(), lines.begin() + last - excerpt.size(), quotesLine);
}

std::optional<int> onlyOccurrence(const QStringList &lines, const QStringList &excerpt)
{
    std::optional<int> found;
    for (int last = 1; !excerpt.isEmpty() && last <= lines.size(); ++last) {
        if (excerptEndsAt(lines, excerpt, last) && std::exchange(found, last))
            return std::nullopt;
    }
    return found;
}

QSet<QByteArrayView> tellingLines(const QByteArray &content)
{
    QSet<QByteArrayView> lines;
    for (const QByteArrayView line : splitLines(content)) {
        if (saysSomething(QString::fromUtf8(line)))
            lines.insert(line.trimmed());
    }
    return lines;
}

double shareAmong(const QSet<QByteArrayView> &wanted, const QList<QByteArrayView> &lines)
{
    QSet<QByteArrayView> found;
    for (const QByteArrayView line : lines) {
        if (wanted.contains(line.trimmed()))
            found.insert(line.trimmed());
    }
    return wanted.isEmpty() ? 0 : static_cast<double>(found.size()) / static_cast<double>(wanted.size());
}

} // namespace

QString commitOf(const Revision &revision, Side side)
{
    return side == Side::Old ? revision.mergeBase : revision.head;
}

LineAnchor anchorIn(const FileDiff &file, const Revision &revision, Side side, int first, int last)
{
    LineAnchor anchor{commitOf(revision, side), {file.path, side, first, last}, {}};
    const int end = file.indexOf(side, last);
    for (int index = end; end >= 0 && index >= file.hunkOf(end).begin; --index) {
        const int number = file.lines[index].number(side);
        if (number != 0 && number < first - excerptLead)
            break;
        if (number != 0)
            anchor.excerpt.prepend(file.text(index));
    }
    return anchor;
}

Placement placeLines(const Diff &diff, LineRange range)
{
    const FilePtr file = diff.find(range.path, range.side);
    if (file)
        range.path = file->path;
    const bool inHunk = file && file->takesComment(range.side, range.first, range.last);
    return {range, inHunk ? Placement::Fit::InHunk : Placement::Fit::OutsideHunks};
}

std::optional<Placement> placeWithoutFiles(const Diff &diff, const Revision &revision, const LineAnchor &anchor)
{
    const LineRange &range = anchor.range;
    if (range.isWholeFile() && diff.find(range.path, range.side))
        return placeLines(diff, range);
    if (anchor.commit.isEmpty() ? anchor.excerpt.isEmpty() : anchor.commit != commitOf(revision, range.side))
        return std::nullopt;
    const FilePtr file = diff.find(range.path, range.side);
    if (!file || file->indexOf(range.side, range.last) < 0)
        return std::nullopt;
    const QStringList shown = anchorIn(*file, revision, range.side, range.first, range.last).excerpt;
    const qsizetype common = std::min(shown.size(), anchor.excerpt.size());
    if (!std::equal(anchor.excerpt.end() - common, anchor.excerpt.end(), shown.end() - common, quotesLine))
        return std::nullopt;
    return placeLines(diff, range);
}

Placement placeInPatch(const Diff &diff, const LineAnchor &anchor)
{
    const LineRange &range = anchor.range;
    const QList<FilePtr> files = diff.findAll(range.path);
    if (range.isWholeFile() && !files.isEmpty())
        return {range, Placement::Fit::InHunk};

    QList<Placement> found;
    for (const FilePtr &file : files) {
        for (int index = 0; !anchor.excerpt.isEmpty() && index < std::ssize(file->lines); ++index) {
            const int last = file->lines[index].number(range.side);
            if (last == 0 || !quotesLine(anchor.excerpt.last(), file->text(index)))
                continue;
            const LineAnchor there = anchorIn(*file, {}, range.side, last - range.count() + 1, last);
            if (!std::ranges::equal(anchor.code(), there.code(), quotesLine))
                continue;
            const Placement placement{
                there.range, Placement::Fit::InHunk, {}, files.size() > 1 ? file->subject : QString()};
            if (last == range.last && there.excerpt == anchor.excerpt)
                return placement;
            if (excerptEndsAt(there.excerpt, anchor.excerpt, there.excerpt.size()))
                found.append(placement);
        }
    }
    return found.size() == 1 ? found.first() : Placement{range, Placement::Fit::Outdated};
}

LineTracker::LineTracker(const std::optional<QByteArray> &then, const QByteArray &now)
    : LineTracker(textLines(then.value_or(QByteArray()), now))
{
}

LineTracker::LineTracker(std::pair<QStringList, QStringList> versions)
    : m_matcher(std::move(versions.first), std::move(versions.second))
{
}

std::optional<int> LineTracker::follow(const LineAnchor &anchor) const
{
    const LineRange &range = anchor.range;
    if (range.first < 1)
        return std::nullopt;
    if (!excerptEndsAt(m_matcher.then(), anchor.excerpt, range.last))
        return findByExcerpt(anchor);

    const auto last = m_matcher.match(range.last - 1);
    const QStringList commented = m_matcher.then().sliced(range.first - 1, range.count());
    return last && excerptEndsAt(m_matcher.now(), commented, *last + 1) ? std::optional(*last + 1) : std::nullopt;
}

/// For an anchor whose file cannot be read as it was.
std::optional<int> LineTracker::findByExcerpt(const LineAnchor &anchor) const
{
    const auto &[commit, range, excerpt] = anchor;
    if (commit.isEmpty() && !excerpt.isEmpty() && excerptEndsAt(m_matcher.now(), excerpt, range.last))
        return range.last;
    if (excerpt.size() < range.count() || std::ranges::none_of(excerpt, saysSomething))
        return std::nullopt;

    // Its commit is gone, so anything may have changed, and lines from within a function could be another's.
    const auto isOutermost = [](const QString &line) { return saysSomething(line) && !line.front().isSpace(); };
    const bool needsItsNumber =
        !commit.isEmpty() && m_matcher.then().isEmpty() && std::ranges::none_of(excerpt, isOutermost);
    const auto found = onlyOccurrence(m_matcher.now(), excerpt);
    return needsItsNumber && found != range.last ? std::nullopt : found;
}

std::optional<Replacement> LineTracker::replacementOf(const LineAnchor &anchor) const
{
    constexpr int linesAbove = 2;
    constexpr int mostLines = 6;
    LineRange range = anchor.range;
    if (range.first < 1 || !excerptEndsAt(m_matcher.then(), anchor.excerpt, range.last))
        return std::nullopt;
    if (!m_runs)
        m_runs = commonRuns(m_matcher.then(), m_matcher.now());
    // From after the last unchanged line above the range, up to the first one below it. These count from 0.
    int oldBegin = 0;
    int begin = 0;
    int end = static_cast<int>(m_matcher.now().size());
    for (const CommonRun &run : *m_runs) {
        if (const int above = std::min(run.length, range.first - 1 - run.oldIndex); above > 0) {
            oldBegin = run.oldIndex + above;
            begin = run.newIndex + above;
        }
        if (run.oldIndex + run.length > range.last) {
            end = run.newIndex + std::max(0, range.last - run.oldIndex);
            break;
        }
    }
    // Of a long rewrite, the part that lies as far into it.
    begin += std::clamp(range.first - 1 - oldBegin, 0, std::max(0, end - begin - mostLines));
    range.first = begin + 1;
    range.last = std::min(end, begin + mostLines);
    const int from = std::max(0, begin - linesAbove);
    return Replacement{range, m_matcher.now().mid(from, range.last - from)};
}

double shareKept(const QByteArray &then, const QByteArray &now)
{
    return shareAmong(tellingLines(then), splitLines(now));
}

QList<FilePtr> possibleRenamings(const Diff &diff, const QByteArray &then, const QByteArray &now)
{
    const QSet<QByteArrayView> wanted = tellingLines(then);
    const double least = std::max(0.5, shareAmong(wanted, splitLines(now)));
    std::multimap<double, FilePtr, std::greater<>> byShare;
    for (const FilePtr &file : diff.files()) {
        if (least >= 1 || file->status != FileStatus::Added)
            continue;
        QList<QByteArrayView> lines;
        for (int index = 0; index < std::ssize(file->lines); ++index)
            lines.append(file->bytes(index));
        if (const double share = shareAmong(wanted, lines); share > least)
            byShare.emplace(share, file);
    }

    QList<FilePtr> files;
    for (const auto &[share, file] : byShare)
        files.append(file);
    return files;
}

QStringList codeOf(const Thread &thread, const Diff &diff)
{
    const LineRange &range = thread.placement.range;
    const int count = commentedLineCount(thread.comments.first().body, range);
    const FilePtr file = thread.isInHunk() ? diff.find(range.path, range.side) : nullptr;
    const QStringList excerpt =
        file ? anchorIn(*file, {}, range.side, range.last - count + 1, range.last).excerpt : thread.anchor.excerpt;
    return excerpt.last(std::min<qsizetype>(count, excerpt.size()));
}

QList<Thread> groupThreads(const QList<InlineComment> &comments, const QList<Placement> &placements)
{
    QList<Thread> threads;
    std::map<std::tuple<QString, Side, int, bool, QString, qint64>, qsizetype> known;
    std::map<std::pair<qsizetype, int>, bool> begun;
    QHash<qint64, qsizetype> threadOf;
    for (qsizetype at = 0; at < comments.size(); ++at) {
        const InlineComment &comment = comments[at];
        const Placement &placement = placements[at];
        if (comment.inReplyTo && threadOf.contains(*comment.inReplyTo)) {
            const qsizetype joined = threadOf.value(*comment.inReplyTo);
            threads[joined].comments.append(comment.comment);
            threadOf.insert(comment.comment.id, joined);
            continue;
        }
        // Outdated numbers come from different commits, so the text must agree too.
        const QStringList &excerpt = comment.anchor.excerpt;
        const QString text = placement.isOutdated() ? excerpt.value(excerpt.size() - 1) : QString();
        const LineRange &range = placement.range;
        const qint64 own = comment.inReplyTo == comment.comment.id ? comment.comment.id : 0;
        const auto [entry, isNew] =
            known.try_emplace({range.path, range.side, range.last, placement.isOutdated(), text, own}, threads.size());
        if (isNew)
            threads.append({comment.anchor, placement, {}, comment.resolver});
        Thread &thread = threads[entry->second];
        thread.comments.append(comment.comment);
        threadOf.insert(comment.comment.id, entry->second);
        // Written at a line's new number, a comment starts a thread of its own on the forge, which is open.
        if (!std::exchange(begun[{entry->second, comment.anchor.range.last}], true) && comment.resolver.isEmpty())
            thread.resolver.clear();
    }
    return threads;
}

} // namespace proofdeck
