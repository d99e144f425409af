#include "models/diff/editpreview.h"

#include "models/diff/commonruns.h"

namespace proofdeck {

QString editPreview(const QString &before, const QString &after)
{
    constexpr int linesAround = 2;
    const auto linesOf = [](const QString &text) {
        QStringList lines = text.split(u'\n');
        if (lines.last().isEmpty())
            lines.removeLast();
        return lines;
    };
    const QStringList oldLines = linesOf(before);
    const QStringList newLines = linesOf(after);
    std::vector<CommonRun> runs = commonRuns(oldLines, newLines);
    runs.push_back({static_cast<int>(oldLines.size()), static_cast<int>(newLines.size()), 0});

    QStringList shown;
    int oldIndex = 0;
    int newIndex = 0;
    for (const CommonRun &run : runs) {
        for (; oldIndex < run.oldIndex; ++oldIndex)
            shown.append(u'-' + oldLines[oldIndex]);
        for (; newIndex < run.newIndex; ++newIndex)
            shown.append(u'+' + newLines[newIndex]);
        oldIndex += run.length;
        newIndex += run.length;
        const int afterChange = shown.isEmpty() ? 0 : linesAround;
        const int beforeChange = oldIndex == oldLines.size() && newIndex == newLines.size() ? 0 : linesAround;
        for (int at = 0; at < run.length; ++at) {
            if (at < afterChange || at >= run.length - beforeChange)
                shown.append(u' ' + newLines[run.newIndex + at]);
            else if (at == afterChange)
                shown.append(u"…"_s);
        }
    }
    return shown.join(u'\n');
}

} // namespace proofdeck
