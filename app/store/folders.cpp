#include "app/store/folders.h"

#include "models/domain/fingerprint.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace proofdeck {

QString Folders::conversations(const QUrl &server) const
{
    return data + "/conversations/"_L1 + fingerprintOf({server.toString()}).left(12);
}

QString Folders::downloads(const QUrl &server) const
{
    return data + "/downloads/"_L1 + fingerprintOf({server.toString()}).left(12);
}

Folders Folders::ofUser()
{
    if (const QString home = qEnvironmentVariable("PROOFDECK_HOME"); !home.isEmpty())
        return under(home);
    return {QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/proofdeck"_L1,
            QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/proofdeck"_L1,
            QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/proofdeck"_L1};
}

Folders Folders::under(const QString &home)
{
    return {QDir(home).absoluteFilePath(u"config"_s), QDir(home).absoluteFilePath(u"data"_s),
            QDir(home).absoluteFilePath(u"cache"_s)};
}

Result<> makePrivateFolder(const QString &path)
{
    if (QFileInfo(path).isDir())
        return {};
    if (!QDir().mkpath(path) || !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return failure(Error::Kind::Storage, Tr::tr("Cannot create the folder %1.").arg(path),
                       Tr::tr("Check its permissions and the free space."));
    return {};
}

Result<> savePrivateFile(const QString &path, const QByteArray &content)
{
    if (auto made = makePrivateFolder(QFileInfo(path).path()); !made)
        return made;
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)
        || file.write(content) < 0 || !file.commit())
        return failure(Error::Kind::Storage, Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
    return {};
}

} // namespace proofdeck
