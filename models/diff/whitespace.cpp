#include "models/diff/whitespace.h"

#include "models/diff/commonruns.h"
#include "models/diff/filenotice.h"
#include "models/diff/hunkwriter.h"

namespace proofdeck {

namespace {

constexpr int linesOfContext = 3;

QByteArrayList squeezedLines(const FileDiff &file, int begin, int end)
{
    QByteArrayList lines;
    for (int index = begin; index < end; ++index) {
        QByteArray &line = lines.emplace_back(file.bytes(index).toByteArray());
        line.removeIf([](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); });
    }
    return lines;
}

/// Each still points at its bytes in `file`.
std::vector<DiffLine> linesOfHunk(const FileDiff &file, const Hunk &hunk)
{
    std::vector<DiffLine> lines;
    const auto copy = [&](int begin, int end) {
        lines.insert(lines.end(), file.lines.begin() + begin, file.lines.begin() + end);
    };
    for (int index = hunk.begin; index < hunk.end;) {
        const auto [removed, added, end] = changeFrom(file, index, hunk.end);
        copy(index, removed);
        int oldAt = removed;
        int newAt = added;
        for (const CommonRun &run : removed == added || added == end
                 ? std::vector<CommonRun>()
                 : commonRuns(squeezedLines(file, removed, added), squeezedLines(file, added, end))) {
            copy(oldAt, removed + run.oldIndex);
            copy(newAt, added + run.newIndex);
            oldAt = removed + run.oldIndex;
            newAt = added + run.newIndex;
            for (int count = 0; count < run.length; ++count) {
                DiffLine &line = lines.emplace_back(file.lines[newAt++]);
                line.oldNumber = file.lines[oldAt++].oldNumber;
                line.kind = LineKind::Context;
            }
        }
        copy(oldAt, added);
        copy(newAt, end);
        index = end;
    }
    return lines;
}

} // namespace

FilePtr withoutWhitespaceChanges(const FilePtr &file)
{
    if (file->additions == 0 || file->deletions == 0 || !showsHunks(*file))
        return file;
    HunkWriter writer(*file);
    for (const Hunk &hunk : file->hunks) {
        const std::vector<DiffLine> lines = linesOfHunk(*file, hunk);
        int oldNumber = hunk.oldFirst;
        int newNumber = hunk.newFirst;
        for (qsizetype at = 0; at < std::ssize(lines); ++at) {
            const DiffLine &line = lines[at];
            if (std::any_of(lines.begin() + std::max<qsizetype>(0, at - linesOfContext),
                            lines.begin() + std::min<qsizetype>(std::ssize(lines), at + linesOfContext + 1),
                            [](const DiffLine &near) { return near.kind != LineKind::Context; })) {
                writer.moveTo(oldNumber, newNumber, hunk.section);
                writer.write(line, QByteArrayView(file->content).sliced(line.offset, line.length));
            }
            oldNumber += line.oldNumber > 0 ? 1 : 0;
            newNumber += line.newNumber > 0 ? 1 : 0;
        }
    }
    const auto shown = writer.finish();
    shown->isOnlyWhitespace = shown->hunks.empty();
    shown->reachesEnd = false;
    return shown->additions == file->additions ? file : shown;
}

} // namespace proofdeck
