#include "models/diff/difftext.h"

namespace proofdeck {

QString signedLines(const FileDiff &file, int begin, int end, qsizetype enough)
{
    QString text;
    for (int index = begin; index < end && text.size() <= enough; ++index)
        text += signOf(file.lines[index].kind) + file.text(index) + u'\n';
    return text;
}

QString unifiedText(const FileDiff &file, qsizetype enough)
{
    QString text = u"--- %1\n+++ %2\n"_s.arg(file.hasSide(Side::Old) ? "a/"_L1 + file.oldPath : u"/dev/null"_s,
                                             file.hasSide(Side::New) ? "b/"_L1 + file.path : u"/dev/null"_s);
    if (file.isBinary)
        text += "(binary)\n"_L1;
    for (auto hunk = file.hunks.begin(); hunk != file.hunks.end() && text.size() <= enough; ++hunk)
        text += hunk->header() + u'\n' + signedLines(file, hunk->begin, hunk->end, enough);
    return text;
}

} // namespace proofdeck
