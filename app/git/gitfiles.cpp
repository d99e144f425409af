#include "app/git/gitfiles.h"

#include "models/domain/text.h"

#include <QDir>
#include <QSaveFile>

namespace proofdeck {

QByteArray readGitFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Result<> writeBareRepository(const QString &folder, const QString &objectFormat, const QString &head)
{
    QDir().mkpath(folder + "/refs"_L1);
    const QByteArray settings = "[core]\n\trepositoryFormatVersion = 1\n\tbare = true\n[extensions]\n\tobjectFormat = "
        + objectFormat.toLatin1() + '\n';
    const auto written = writeGitFile(folder + "/config"_L1, settings);
    return written ? writeGitFile(folder + "/HEAD"_L1, head.isEmpty() ? "ref: refs/heads/none" : head.toLatin1())
                   : written;
}

Result<> writeGitFile(const QString &path, const QByteArray &content)
{
    if (QFileInfo::exists(path) && readGitFile(path) == content)
        return {};
    QDir().mkpath(QFileInfo(path).path());
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) < 0 || !file.commit())
        return failure(Error::Kind::Storage, Tr::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
    return {};
}

} // namespace proofdeck
