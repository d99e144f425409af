#include "app/sandbox/privatehome.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace proofdeck {

namespace {

std::unexpected<Error> cannotPrepare(const QString &path)
{
    return failure(Error::Kind::Storage, Tr::tr("Cannot make %1 for the sandbox.").arg(path),
                   Tr::tr("Check the permissions and the free space."));
}

/// Makes each folder that the agent's files lie in anew.
Result<> emptyAgentFolders(const QString &home, const AgentFiles &files)
{
    QStringList folders;
    for (const QString &path : files.settings + files.signIns + files.conversations)
        folders.append(QFileInfo(path).path());
    folders.removeDuplicates();
    for (const QString &folder : std::as_const(folders)) {
        if (auto cleared = clearWay(home, folder + "/."_L1); !cleared)
            return cleared;
        if (!QDir(home + u'/' + folder).removeRecursively() || !QDir(home).mkpath(folder))
            return cannotPrepare(home + u'/' + folder);
    }
    return {};
}

/// Empty if the user has no such file.
Result<QByteArray> excerptOf(const AgentFiles &files, const QString &path)
{
    QFile file(originalPath(files, path));
    if (!file.exists())
        return QByteArray();
    QJsonParseError error{};
    const bool isOpen = file.open(QIODevice::ReadOnly);
    const QJsonDocument whole = isOpen ? QJsonDocument::fromJson(file.readAll(), &error) : QJsonDocument();
    if (whole.isNull())
        return failure(
            Error::Kind::BadInput,
            Tr::tr("Cannot read %1: %2.").arg(file.fileName(), isOpen ? error.errorString() : file.errorString()));
    QJsonObject excerpt;
    for (const QString &key : files.excerpts.value(path))
        excerpt.insert(key, whole[key]);
    return QJsonDocument(excerpt).toJson();
}

Result<> writeExcerpts(const QString &home, const AgentFiles &files)
{
    for (const QString &path : files.excerpts.keys()) {
        const auto excerpt = excerptOf(files, path);
        if (auto cleared = excerpt ? clearWay(home, path + "/."_L1) : failure(excerpt); !cleared)
            return cleared;
        QFile file(home + u'/' + path);
        if (!excerpt->isEmpty() && (!file.open(QIODevice::WriteOnly) || file.write(*excerpt) < 0 || !file.flush()))
            return cannotPrepare(file.fileName());
    }
    return {};
}

} // namespace

QString originalPath(const AgentFiles &files, const QString &path)
{
    for (const auto &[folder, variable] : files.relocations.asKeyValueRange()) {
        const QString moved = qEnvironmentVariable(qPrintable(variable));
        if (!moved.isEmpty() && isWithin(path, folder))
            return QDir(moved).absolutePath() + path.sliced(folder.size());
    }
    return QDir::home().filePath(path);
}

Result<AgentFileTexts> readAgentFiles(const AgentFiles &files)
{
    AgentFileTexts texts;
    for (const QString &path : files.settings + files.signIns) {
        const QString original = originalPath(files, path);
        // Prose and package lists hold no keys, and much that looks like one.
        if (!QFileInfo(original).isFile() || path.endsWith(".md"_L1) || path.contains("/package"_L1)
            || path.startsWith(".cache/"_L1))
            continue;
        const auto text = SignIn::textOf(original);
        if (!text)
            return failure(text);
        texts.insert("~/"_L1 + path, *text);
    }
    for (const QString &path : files.excerpts.keys()) {
        const auto excerpt = excerptOf(files, path);
        if (!excerpt)
            return failure(excerpt);
        texts.insert("~/"_L1 + path, QString::fromUtf8(*excerpt));
    }
    return texts;
}

QStringList signInFilesAt(const QString &path)
{
    const QFileInfo place(path);
    const QStringList names = u"*auth* *cred* *key* *secret* *token* .env config.* settings.*"_s.split(u' ');
    QStringList files;
    for (const QFileInfo &file :
         place.isDir() ? QDir(path).entryInfoList(names, QDir::Files | QDir::Hidden) : QFileInfoList{place}) {
        if (file.isFile() && file.isReadable() && file.suffix() != "db"_L1)
            files.append(file.filePath());
    }
    return files;
}

Result<PrivateHome> prepareHome(const QString &folder, const AgentFiles &files, const QString &conversations)
{
    if (const auto emptied = emptyAgentFolders(folder, files); !emptied)
        return failure(emptied);
    if (const auto written = writeExcerpts(folder, files); !written)
        return failure(written);
    const QDir copies(folder);
    PrivateHome home;
    for (const QString &path : files.settings) {
        const QFileInfo original(originalPath(files, path));
        if (original.isDir())
            home.mounts.append({Mount::Kind::ReadOnly, QDir::home().filePath(path), original.filePath()});
        else if (original.isFile() && !QFile::copy(original.filePath(), copies.filePath(path)))
            return cannotPrepare(copies.filePath(path));
    }
    for (const QString &path : files.signIns) {
        if (!QFileInfo(originalPath(files, path)).isFile())
            continue;
        const auto signIn = SignIn::copy(originalPath(files, path), copies.filePath(path));
        if (!signIn)
            return failure(signIn);
        home.signIns.append(*signIn);
    }
    for (const QString &path : files.conversations) {
        const QString kept =
            conversations.isEmpty() ? copies.filePath(path) : QDir(conversations).filePath(QFileInfo(path).fileName());
        if (!QDir().mkpath(kept))
            return cannotPrepare(kept);
        if (!conversations.isEmpty())
            home.mounts.append({Mount::Kind::Writable, QDir::home().filePath(path), kept});
    }
    return home;
}

} // namespace proofdeck
