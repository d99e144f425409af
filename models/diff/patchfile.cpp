#include "models/diff/patchfile.h"

#include "models/diff/diffparser.h"
#include "models/diff/patchremarks.h"

namespace proofdeck {

namespace {

QString decodeFilePatch(const QByteArray &patch, const VersionEncodings &encodings)
{
    // Git writes the paths above the first hunk as they are, which is UTF-8.
    const qsizetype hunks = patch.indexOf("\n@@");
    if (encodings.isUtf8() || hunks < 0)
        return decodeText(patch, {});
    QStringList lines;
    for (const QByteArray &line : patch.sliced(hunks).split('\n'))
        lines.append(
            decodeText(line, line.startsWith('-') || line.startsWith('@') ? encodings.before : encodings.after));
    return decodeText(patch.first(hunks), {}) + lines.join(u'\n');
}

/// In the patch of a CRLF file only the content ends in CR. Where a header does too, an editor put it on every line.
bool headersEndInCarriageReturn(const QByteArray &patch)
{
    qsizetype header = patch.startsWith("diff ") ? 0 : patch.indexOf("\ndiff --git ");
    if (header < 0)
        header = patch.indexOf("\n+++ ");
    const qsizetype end = header < 0 ? -1 : patch.indexOf('\n', header + 1);
    return end > 0 && patch[end - 1] == '\r';
}

} // namespace

QByteArray savedLines(const QByteArray &saved)
{
    QByteArray lines = withoutByteOrderMark(saved);
    return lines.contains('\n') ? lines : lines.replace('\r', '\n');
}

Result<Diff> parsePatch(const QByteArray &saved)
{
    QByteArray patch = savedLines(saved);
    if (headersEndInCarriageReturn(patch))
        patch.replace("\r\n", "\n");

    PatchOutline outline;
    DiffParser parser(&outline);
    parser.feed(patch);
    if (const auto finished = parser.finish(); !finished)
        return failure(finished);
    const auto files = withRemarkedFiles(parser.takeFiles(), outline);
    if (!files)
        return failure(files);
    Diff diff(*files);
    if (diff.files().isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("It holds no changes in unified format."),
                       Tr::tr("Make it with git diff, git format-patch or diff -u, without colours."));
    return diff;
}

QString patchText(const QByteArray &patch)
{
    QString text;
    for (qsizetype begin = 0; begin < patch.size();) {
        const qsizetype next = patch.indexOf("\ndiff --git ", begin);
        const QByteArray part = patch.mid(begin, next < 0 ? -1 : next + 1 - begin);
        DiffParser parser;
        parser.feed(part);
        const FilePtr file = parser.finish() ? parser.takeFiles().value(0) : nullptr;
        text += file ? decodeFilePatch(part, file->encodings) : decodeText(part);
        begin += part.size();
    }
    return text;
}

} // namespace proofdeck
