#include "models/diff/context.h"

#include "models/diff/hunkwriter.h"

#include <algorithm>

namespace proofdeck {

namespace {

bool isNewVersionOf(const FileDiff &file, const QList<QByteArrayView> &whole)
{
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        const int number = file.lines[index].newNumber;
        if (number > whole.size() || (number > 0 && whole[number - 1] != file.bytes(index)))
            return false;
    }
    return file.hunks.empty() || file.hunks.back().newFirst <= whole.size() + 1;
}

bool isNearAny(const QList<LineRange> &ranges, int oldNumber, int newNumber)
{
    constexpr int linesAround = 3;
    return std::ranges::any_of(ranges, [&](const LineRange &range) {
        const int number = range.side == Side::Old ? oldNumber : newNumber;
        return number >= range.first - linesAround && number <= range.last + linesAround;
    });
}

} // namespace

QList<QByteArrayView> splitLines(const QByteArray &content)
{
    QList<QByteArrayView> lines;
    for (qsizetype begin = 0; begin < content.size();) {
        const qsizetype feed = content.indexOf('\n', begin);
        const qsizetype end = feed < 0 ? content.size() : feed;
        lines.append(QByteArrayView(content).sliced(begin, end - begin));
        begin = end + 1;
    }
    return lines;
}

int hiddenLines(const FileDiff &file, int gap)
{
    if (gap == std::ssize(file.hunks))
        return file.reachesEnd ? 0 : -1;
    const int shownUpTo = gap == 0 ? 1 : file.hunks[gap - 1].newFirst + file.hunks[gap - 1].newCount;
    return std::max(0, file.hunks[gap].newFirst - shownUpTo);
}

Result<FilePtr> expandContext(const FileDiff &file, const QByteArray &newContent, const QList<Expansion> &expansions,
                              const QList<LineRange> &around)
{
    const QList<QByteArrayView> whole = splitLines(newContent);
    if (!isNewVersionOf(file, whole))
        return failure(Error::Kind::HeadMoved, Tr::tr("%1 on the server is not the version shown.").arg(file.path),
                       Tr::tr("Refresh and try again."));

    HunkWriter writer(file);
    bool reachesEnd = false;

    int gapBegin = 1;
    int oldShift = 0;
    for (int gap = 0; gap <= std::ssize(file.hunks); ++gap) {
        const Hunk *below = gap < std::ssize(file.hunks) ? &file.hunks[gap] : nullptr;
        const int gapEnd = below ? below->newFirst : static_cast<int>(whole.size()) + 1;
        const auto found = std::ranges::find(expansions, gap, &Expansion::gap);
        const Expansion wanted = found == expansions.end() ? Expansion{} : *found;
        const int fromTop = gap == 0 ? 0 : wanted.fromTop;
        const int fromBottom = below ? wanted.fromBottom : 0;
        for (int number = gapBegin; number < gapEnd; ++number) {
            if (number - gapBegin < fromTop || gapEnd - number <= fromBottom
                || isNearAny(around, number + oldShift, number)) {
                writer.moveTo(number + oldShift, number, {});
                writer.write({.oldNumber = number + oldShift, .newNumber = number, .isExpanded = true},
                             whole[number - 1]);
            }
        }
        if (!below) {
            reachesEnd = gapEnd - gapBegin <= fromTop || isNearAny(around, gapEnd - 1 + oldShift, gapEnd - 1);
            break;
        }
        writer.moveTo(below->oldFirst, below->newFirst, below->section);
        for (int index = below->begin; index < below->end; ++index)
            writer.write(file.lines[index], file.bytes(index));
        gapBegin = below->newFirst + below->newCount;
        oldShift = below->oldFirst + below->oldCount - gapBegin;
    }
    auto expanded = writer.finish();
    expanded->reachesEnd = reachesEnd;
    // The whole file tells its encoding better than the few lines of a diff.
    if (!newContent.isValidUtf8())
        expanded->encodings = detectEncodings(oldVersionOf(file, newContent), newContent);
    else if (!isAscii(newContent))
        expanded->encodings.after = {};
    if (const Encoding &guessed = file.encodings.before; !guessed.isUtf8() && guessed != expanded->encodings.before) {
        for (Hunk &hunk : expanded->hunks)
            hunk.section = decodeText(encodeText(hunk.section, guessed), expanded->encodings.before);
    }
    return expanded;
}

QByteArray oldVersionOf(const FileDiff &file, const QByteArray &newContent)
{
    const QList<QByteArrayView> whole = splitLines(newContent);
    QByteArray old;
    qsizetype next = 1;
    const auto copyUpTo = [&](qsizetype end) {
        for (; next < end && next <= whole.size(); ++next)
            old.append(whole[next - 1]).append('\n');
    };
    for (const Hunk &hunk : file.hunks) {
        copyUpTo(hunk.newFirst);
        for (int index = hunk.begin; index < hunk.end; ++index) {
            if (file.lines[index].oldNumber > 0)
                old.append(file.bytes(index)).append('\n');
        }
        next = hunk.newFirst + hunk.newCount;
    }
    copyUpTo(whole.size() + 1);
    return old;
}

} // namespace proofdeck
