#include "models/diff/context.h"

#include "models/diff/linepairs.h"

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

/// Rebuilds a file line by line, starting a new hunk wherever the numbers jump.
class HunkWriter
{
public:
    explicit HunkWriter(FileDiff &target) : m_target(target) {}

    void moveTo(int oldNumber, int newNumber, const QString &section)
    {
        if (!m_target.hunks.empty()) {
            const Hunk &last = m_target.hunks.back();
            if (last.newFirst + last.newCount == newNumber)
                return;
        }
        const int at = static_cast<int>(m_target.lines.size());
        m_target.hunks.push_back({oldNumber, 0, newNumber, 0, at, at, section});
    }

    void write(const DiffLine &line, QByteArrayView bytes)
    {
        m_target.append(line, bytes);
        Hunk &hunk = m_target.hunks.back();
        hunk.oldCount += line.oldNumber > 0 ? 1 : 0;
        hunk.newCount += line.newNumber > 0 ? 1 : 0;
        ++hunk.end;
    }

private:
    FileDiff &m_target;
};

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

Result<FilePtr> expandContext(const FileDiff &file, const QByteArray &newContent, const QList<Expansion> &expansions)
{
    const QList<QByteArrayView> whole = splitLines(newContent);
    if (!isNewVersionOf(file, whole))
        return failure(Error::Kind::HeadMoved, Tr::tr("%1 on the server is not the version shown.").arg(file.path),
                       Tr::tr("Refresh and try again."));

    auto expanded = std::make_shared<FileDiff>(file);
    expanded->content.clear();
    expanded->lines.clear();
    expanded->hunks.clear();
    HunkWriter writer(*expanded);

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
            if (number - gapBegin < fromTop || gapEnd - number <= fromBottom) {
                writer.moveTo(number + oldShift, number, {});
                writer.write({.oldNumber = number + oldShift, .newNumber = number, .isExpanded = true},
                             whole[number - 1]);
            }
        }
        if (!below) {
            expanded->reachesEnd = gapEnd - gapBegin <= fromTop;
            break;
        }
        writer.moveTo(below->oldFirst, below->newFirst, below->section);
        for (int index = below->begin; index < below->end; ++index)
            writer.write(file.lines[index], file.bytes(index));
        gapBegin = below->newFirst + below->newCount;
        oldShift = below->oldFirst + below->oldCount - gapBegin;
    }
    pairChangedLines(*expanded);
    return expanded;
}

} // namespace proofdeck
