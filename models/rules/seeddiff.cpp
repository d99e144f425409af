#include "models/code/filerole.h"
#include "models/diff/difftext.h"
#include "models/diff/filetraits.h"
#include "models/rules/seed.h"
#include "models/rules/seedtext.h"

#include <map>

namespace proofdeck {

namespace {

/// Those that the agent needs most come first.
QList<FilePtr> byNeed(const QList<FilePtr> &files, const QStringList &wanted)
{
    std::multimap<qsizetype, FilePtr> ranked;
    for (const FilePtr &file : files) {
        const qsizetype asked = wanted.indexOf(file->path);
        ranked.emplace(asked >= 0 ? asked
                                  : wanted.size()
                               + (isGenerated(*file)               ? 2
                                      : isDocumentPath(file->path) ? 1
                                                                   : 0),
                       file);
    }
    QList<FilePtr> ordered;
    for (const auto &[rank, file] : ranked)
        ordered.append(file);
    return ordered;
}

} // namespace

QString Seed::quoteFileList(const QList<FilePtr> &files, qsizetype limit)
{
    QStringList lines;
    for (const FilePtr &file : files)
        lines.append(u"%1 (%2, +%3 -%4)"_s.arg(file->path, statusName(file->status), QString::number(file->additions),
                                               QString::number(file->deletions)));
    if (lines.isEmpty())
        return {};
    return "## The changed files\n\n"_L1
        + quote(Part::Diff, lines.join(u'\n'), limit, u"the list of %1 files"_s.arg(files.size()));
}

QString Seed::quoteDiff(const QList<FilePtr> &files, qsizetype limit, const QStringList &wanted)
{
    if (files.isEmpty())
        return {};
    const QList<FilePtr> ordered = byNeed(files, wanted);
    QString diff;
    qsizetype room = limit + 1;
    qsizetype shown = 0;
    for (const FilePtr &file : ordered) {
        const QString part = unifiedText(*file, room + 1);
        const qsizetype size = part.size() > room ? part.size() : asData(part).size();
        // The start of the file that was commented on is worth more than any other.
        if (size > room && (shown > 0 || !wanted.contains(file->path)))
            continue;
        diff += part;
        room -= size;
        ++shown;
        if (room <= 0)
            break;
    }
    if (shown == 0) {
        diff = unifiedText(*ordered.first(), limit + 2);
        shown = 1;
    }
    QString text = "## The diff\n\n"_L1 + quote(Part::Diff, diff.chopped(1), limit, u"the diff of 1 file"_s);
    if (shown < files.size()) {
        text += u'\n' + noteCut(Part::Diff, u"Cut: the diff shows %1 of its %2 files."_s.arg(shown).arg(files.size()));
        text += hasTool("get_diff"_L1) ? "\n`get_diff` gives the others."_L1
                                       : "\nThe others are in your working folder."_L1;
    }
    return text;
}

} // namespace proofdeck
