#include "app/review/inputfile.h"

#include "app/git/mailbox.h"
#include "models/diff/patchfile.h"

#include <QFile>

namespace proofdeck {

Result<Diff> openPatch(const PatchFile &patch)
{
    const auto bytes = readInputFile(patch.path, mostPatchMebibytes);
    return bytes ? parseSavedPatch(*bytes, patch.path) : failure(bytes);
}

Result<Diff> parseSavedPatch(const QByteArray &saved, const QString &name)
{
    const auto decoded = decodeMails(savedLines(saved));
    auto diff = decoded ? parsePatch(*decoded) : failure(decoded);
    if (!diff)
        diff.error().message.prepend(name + ": "_L1);
    return diff;
}

Result<QByteArray> readInputFile(const QString &path, int mostMebibytes)
{
    QFile file(path);
    const bool opened = path == "-"_L1 ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly);
    constexpr qint64 mebibyte = 1 << 20;
    const auto isTooLarge = [&](qint64 size) { return size > mostMebibytes * mebibyte; };
    QByteArray bytes;
    // A pipe has no size to ask for.
    for (bool hasMore = opened; hasMore;) {
        if (isTooLarge(file.size()) || isTooLarge(bytes.size()))
            return failure(Error::Kind::BadInput,
                           Tr::tr("%1 is larger than %2 MiB.").arg(path, QString::number(mostMebibytes)));
        const QByteArray piece = file.read(mebibyte);
        bytes += piece;
        hasMore = !piece.isEmpty();
    }
    if (!opened || file.error() != QFile::NoError)
        return failure(Error::Kind::BadInput, Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()),
                       Tr::tr("Check the path."));
    return bytes;
}

} // namespace proofdeck
