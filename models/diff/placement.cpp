#include "models/diff/placement.h"

#include "models/diff/context.h"
#include "models/domain/posttext.h"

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
    quoted = withoutCarriageReturn(quoted);
    line = withoutCarriageReturn(line);
    if (!quoted.contains(QChar::ReplacementCharacter))
        return quoted == line;
    // A forge's JSON cannot carry bytes that are not UTF-8.
    const auto ascii = [](QStringView text) {
        return text.toString().removeIf([](QChar character) { return character.unicode() > 0x7F; });
    };
    return ascii(quoted) == ascii(line);
}

QStringList textLines(const QByteArray &content)
{
    QStringList lines;
    for (const QByteArrayView line : splitLines(content))
        lines.append(withoutCarriageReturn(decodeText(line)).toString());
    return lines;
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

/// Blank lines and lone brackets occur everywhere, so that finding one again proves nothing.
bool saysSomething(const QString &line)
{
    return std::ranges::any_of(line, [](QChar character) { return character.isLetterOrNumber(); });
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

LineTracker::LineTracker(const std::optional<QByteArray> &then, const QByteArray &now)
    : m_then(textLines(then.value_or(QByteArray())))
    , m_now(textLines(now))
    , m_runs(commonRuns(m_then, m_now))
{
}

std::optional<int> LineTracker::follow(const LineAnchor &anchor) const
{
    const LineRange &range = anchor.range;
    if (range.first < 1)
        return std::nullopt;
    if (excerptEndsAt(m_then, anchor.excerpt, range.last)) {
        if (const auto followed = followRuns(range))
            return followed;
        // Code that moved looks deleted. But of two equal blocks, the survivor is not the one commented on.
        if (!onlyOccurrence(m_then, anchor.excerpt))
            return std::nullopt;
    } else if (anchor.commit.isEmpty() && !anchor.excerpt.isEmpty()
               && excerptEndsAt(m_now, anchor.excerpt, range.last)) {
        return range.last;
    }
    if (anchor.excerpt.size() < range.count() || std::ranges::none_of(anchor.excerpt, saysSomething))
        return std::nullopt;
    return onlyOccurrence(m_now, anchor.excerpt);
}

std::optional<Replacement> LineTracker::replacementOf(const LineAnchor &anchor) const
{
    constexpr int linesAbove = 2;
    constexpr int mostLines = 6;
    LineRange range = anchor.range;
    if (range.first < 1 || !excerptEndsAt(m_then, anchor.excerpt, range.last))
        return std::nullopt;
    // From after the last unchanged line above the range, up to the first one below it. These count from 0.
    int oldBegin = 0;
    int begin = 0;
    int end = static_cast<int>(m_now.size());
    for (const CommonRun &run : m_runs) {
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
    return Replacement{range, m_now.mid(from, range.last - from)};
}

std::optional<int> LineTracker::followRuns(const LineRange &range) const
{
    const auto run = std::ranges::partition_point(
        m_runs, [&](const CommonRun &candidate) { return candidate.oldIndex + candidate.length < range.last; });
    if (run == m_runs.end() || run->oldIndex >= range.first)
        return std::nullopt;
    const auto runBegin = m_then.begin() + run->oldIndex;
    const auto afterCommented = m_then.begin() + range.last;
    // A bracket belongs to the code above it, which must then have come along.
    if (std::none_of(runBegin, afterCommented, saysSomething) && run->oldIndex > 0)
        return std::nullopt;
    // A line that the file repeats, found again with no more than brackets around it, is as likely one of its twins.
    const auto runEnd = runBegin + run->length;
    const auto telling = std::find_if(runBegin, runEnd, saysSomething);
    if (m_then != m_now && telling != runEnd && std::none_of(telling + 1, runEnd, saysSomething)
        && (m_then.count(*telling) > 1 || m_now.count(*telling) > 1))
        return std::nullopt;
    return range.last + run->newIndex - run->oldIndex;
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
