#include "models/diff/filenotice.h"

#include "models/domain/topic.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// For a file whose one line says what it points to.
QString pointerNotice(const FileDiff &file)
{
    const bool isLink = file.hasMode(FileDiff::symlinkMode);
    const auto target = [&](Side side) {
        const int index = file.indexOf(side, 1);
        const QString text = index < 0 ? QString() : file.text(index);
        return isLink ? text : shortCommit(text.section(u' ', -1));
    };
    if (file.status == FileStatus::Added)
        return (isLink ? Tr::tr("Symbolic link to %1 added.") : Tr::tr("Submodule added at %1."))
            .arg(target(Side::New));
    if (file.status == FileStatus::Deleted)
        return (isLink ? Tr::tr("Symbolic link to %1 deleted.") : Tr::tr("Submodule at %1 deleted."))
            .arg(target(Side::Old));
    return (isLink ? Tr::tr("Symbolic link changed from %1 to %2.") : Tr::tr("Submodule moved from %1 to %2."))
        .arg(target(Side::Old), target(Side::New));
}

/// The few lines that git keeps in place of a file in Git LFS.
bool isLfsPointer(const FileDiff &file)
{
    constexpr size_t mostLines = 8;
    return !file.isListing && !file.lines.empty() && file.lines.size() <= mostLines
        && file.bytes(0).startsWith(lfsPointerStart);
}

QString contentNotice(const FileDiff &file)
{
    if (file.isListing)
        return file.isBinary ? Tr::tr("A binary file.") : file.hunks.empty() ? Tr::tr("An empty file.") : QString();
    if (file.status == FileStatus::Unchanged)
        return {};
    if (file.isWithheld)
        return Tr::tr("The server would not give the changes to this file, and git could not fetch them.");
    if (file.isOnlyWhitespace)
        return Tr::tr("Only whitespace changed.");
    if (!file.hunks.empty())
        return showsHunks(file) ? QString() : pointerNotice(file);
    if (!file.remark.isEmpty() && !file.isBinary)
        return {};
    if (file.status == FileStatus::Added)
        return file.isBinary ? Tr::tr("Binary file added.") : Tr::tr("Empty file added.");
    if (file.status == FileStatus::Deleted)
        return file.isBinary ? Tr::tr("Binary file deleted.") : Tr::tr("Empty file deleted.");
    if (file.isBinary)
        return Tr::tr("Binary file changed.");
    if (file.status == FileStatus::Renamed)
        return Tr::tr("Renamed from %1, with the same content.").arg(file.oldPath);
    if (file.status == FileStatus::Copied)
        return Tr::tr("Copied from %1, with the same content.").arg(file.oldPath);
    return Tr::tr("The content is unchanged.");
}

QString modeNotice(const FileDiff &file)
{
    if (file.oldMode == 0 || file.newMode == 0 || file.oldMode == file.newMode)
        return {};
    constexpr int executableBit = 0100;
    return ((file.newMode & executableBit) != 0 ? Tr::tr("Now executable (mode %1 to %2).")
                                                : Tr::tr("No longer executable (mode %1 to %2)."))
        .arg(QString::number(file.oldMode, 8), QString::number(file.newMode, 8));
}

} // namespace

QString fileNotice(const FileDiff &file)
{
    QStringList sentences{modeNotice(file), contentNotice(file), file.remark};
    sentences.removeAll(QString());
    return sentences.join(u' ');
}

QString missingContentRemark()
{
    return Tr::tr("The patch lacks its content.");
}

QString encodingLabel(const FileDiff &file)
{
    const auto &[before, after] = file.encodings;
    if (file.encodings.isUtf8())
        return {};
    return before == after ? after.label() : before.label() + u" → "_s + after.label();
}

bool showsHunks(const FileDiff &file)
{
    return !file.hunks.empty() && !file.hasMode(FileDiff::symlinkMode) && !file.hasMode(FileDiff::submoduleMode);
}

bool isPicture(const FileDiff &file)
{
    static const QRegularExpression suffix(uR"(\.(png|jpe?g|gif|bmp|ico|webp)$)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return (file.isBinary || isLfsPointer(file)) && !file.isListing && file.path.contains(suffix);
}

} // namespace proofdeck
