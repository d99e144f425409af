// Scrolls the real diff pane through a diff and prints how long its frames take. See docs/performance.md.

#include "app/review/open.h"
#include "models/diff/patchfile.h"
#include "views/common/appearance.h"
#include "views/diff/filespane.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>
#include <QTextStream>

using namespace proofdeck;

namespace {

/// 2,000 C++ files with 100 changed lines each, in 10 hunks.
QByteArray generatedPatch()
{
    QString patch;
    for (int file = 0; file < 2000; ++file) {
        patch += QString("--- a/src/part%1/file%2.cpp\n+++ b/src/part%1/file%2.cpp\n").arg(file / 40).arg(file);
        for (int hunk = 0; hunk < 10; ++hunk) {
            const QString context =
                QString("     // Step %1 of file %2 keeps the table in order.\n").arg(hunk).arg(file).repeated(3);
            patch += QString("@@ -%1,11 +%1,11 @@ void run()\n").arg(1 + hunk * 40) + context;
            for (const auto &[sign, name] : {std::pair{'-', "lookup"}, {'+', "findEntry"}}) {
                for (int line = 0; line < 5; ++line)
                    patch += sign
                        + QString("    const auto value%1 = %2(table, \"key %3\", %4) * scale;\n")
                              .arg(line)
                              .arg(name)
                              .arg(hunk)
                              .arg(file);
            }
            patch += context;
        }
    }
    return patch.toUtf8();
}

/// A frame is the scroll, every event that it causes, and the repaint.
void measure(const char *name, DiffView &view, int step)
{
    constexpr int frames = 1000;
    QScrollBar *bar = view.verticalScrollBar();
    bar->setValue(0);
    std::vector<double> times;
    for (int frame = 0; frame < frames; ++frame) {
        QElapsedTimer timer;
        timer.start();
        bar->setValue(bar->value() + (step > 0 ? step : bar->maximum() / frames));
        QApplication::processEvents();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    QTextStream(stdout) << QString::asprintf("%-8s %-6s median %5.1f ms   99th percentile %5.1f ms\n",
                                             view.model().isSplit() ? "split" : "unified", name, times[frames / 2],
                                             times[frames * 99 / 100]);
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const QString path = QApplication::arguments().value(1);
    const auto diff = path.isEmpty() ? parsePatch(generatedPatch()) : openPatch({path});
    if (!diff) {
        qWarning().noquote() << diff.error().text();
        return 1;
    }
    const Appearance appearance;
    Highlighter highlighter;
    DiscussionHub hub({}, highlighter);
    DiffRowModel rows;
    FilesPane pane(rows, hub, {}, true);
    rows.setDiff(*diff, true);
    pane.resize(1600, 1000);
    pane.show();
    QTextStream(stdout) << rows.fileCount() << " files, " << rows.rowCount() << " rows\n";
    for (const bool split : {false, true}) {
        rows.setSplit(split);
        measure("wheel", pane.view(), 3 * pane.view().scene().metrics.lineHeight);
        measure("drag", pane.view(), 0);
    }
    return 0;
}
