#include "models/diff/filediff.h"

#include <algorithm>

namespace proofdeck {

QChar signOf(LineKind kind)
{
    return kind == LineKind::Added ? u'+' : kind == LineKind::Removed ? u'-' : u' ';
}

QString Hunk::header() const
{
    const auto span = [](int first, int count) { return u"%1,%2"_s.arg(count == 0 ? first - 1 : first).arg(count); };
    return u"@@ -%1 +%2 @@"_s.arg(span(oldFirst, oldCount), span(newFirst, newCount));
}

QString statusName(FileStatus status)
{
    switch (status) {
    case FileStatus::Added:
        return u"added"_s;
    case FileStatus::Deleted:
        return u"deleted"_s;
    case FileStatus::Renamed:
        return u"renamed"_s;
    case FileStatus::Copied:
        return u"copied"_s;
    case FileStatus::Unchanged:
        return u"unchanged"_s;
    case FileStatus::Modified:
        break;
    }
    return u"modified"_s;
}

void FileDiff::append(DiffLine line, QByteArrayView bytes)
{
    line.offset = static_cast<quint32>(content.size());
    line.length = static_cast<quint32>(bytes.size());
    content.append(bytes);
    lines.push_back(line);
}

QByteArrayView FileDiff::bytes(int index) const
{
    return QByteArrayView(content).sliced(lines[index].offset, lines[index].length);
}

QString FileDiff::text(int index) const
{
    return decodeText(bytes(index), lines[index].number(Side::New) > 0 ? encodings.after : encodings.before);
}

QByteArray FileDiff::bytesOn(Side side) const
{
    QByteArray version;
    for (int index = 0; index < std::ssize(lines); ++index) {
        if (lines[index].number(side) > 0)
            version.append(bytes(index)).append('\n');
    }
    return version;
}

bool FileDiff::hasSide(Side side) const
{
    return status != (side == Side::Old ? FileStatus::Added : FileStatus::Deleted);
}

int FileDiff::indexOf(Side side, int number) const
{
    const auto hunk = std::ranges::partition_point(
        hunks, [&](const Hunk &candidate) { return candidate.first(side) + candidate.count(side) <= number; });
    if (hunk == hunks.end() || number < hunk->first(side))
        return -1;
    // The other side's lines only ever push it further down.
    for (int index = hunk->begin + number - hunk->first(side); index < hunk->end; ++index) {
        if (lines[index].number(side) == number)
            return index;
    }
    return -1;
}

const Hunk &FileDiff::hunkOf(int index) const
{
    return *std::ranges::partition_point(hunks, [&](const Hunk &hunk) { return hunk.end <= index; });
}

bool FileDiff::takesComment(Side side, int first, int last) const
{
    const int from = indexOf(side, first);
    const int to = indexOf(side, last);
    return from >= 0 && from <= to && to < hunkOf(from).end
        && std::ranges::none_of(lines.begin() + from, lines.begin() + to + 1, &DiffLine::isExpanded);
}

QString FileDiff::commentableLines(Side side) const
{
    QStringList spans;
    for (const Hunk &hunk : hunks) {
        if (hunk.count(side) == 1)
            spans.append(QString::number(hunk.first(side)));
        else if (hunk.count(side) > 1)
            spans.append(u"%1–%2"_s.arg(hunk.first(side)).arg(hunk.first(side) + hunk.count(side) - 1));
    }
    return spans.join(", "_L1);
}

ChangeRun changeFrom(const FileDiff &file, int index, int hunkEnd)
{
    const auto pass = [&](LineKind kind) {
        while (index < hunkEnd && file.lines[index].kind == kind)
            ++index;
        return index;
    };
    return {pass(LineKind::Context), pass(LineKind::Removed), pass(LineKind::Added)};
}

bool isSameChange(const FileDiff &first, const FileDiff &second)
{
    const auto facts = [](const FileDiff &file) {
        return std::tie(file.path, file.oldPath, file.status, file.oldMode, file.newMode, file.isBinary, file.blob,
                        file.content);
    };
    const auto lineFacts = [](const DiffLine &line) {
        return std::tuple(line.oldNumber, line.newNumber, line.length, line.lacksNewline);
    };
    return facts(first) == facts(second) && std::ranges::equal(first.lines, second.lines, {}, lineFacts, lineFacts);
}

} // namespace proofdeck
