#include "app/git/workingfiles.h"

#include "app/git/blobreader.h"
#include "app/git/gitfiles.h"

#include <QCryptographicHash>
#include <QDir>

namespace proofdeck {

namespace {

constexpr qint64 largestRecordedMebibytes = 100;

/// How the files differ from the index. Paths are the bytes that git gives.
struct WorkingStatus
{
    /// By path, the id of what the index has. It is empty for a file that is new or in conflict.
    QMap<QByteArray, QByteArray> changed;
    QByteArrayList deleted;
    QSet<QString> ignored;
    bool hasStaged = false;
};

/// Git compares an entry's time with the index's own, to know which it cannot trust.
Result<> copyWithTime(const QString &from, const QString &to)
{
    const QDateTime time = QFileInfo(from).lastModified();
    QFile source(from);
    QFile copy(to);
    if (!source.copy(to))
        return failure(Error::Kind::Storage, Tr::tr("Cannot copy %1: %2.").arg(from, source.errorString()));
    if (!copy.setPermissions(QFile::ReadOwner | QFile::WriteOwner) || !copy.open(QIODevice::Append)
        || !copy.setFileTime(time, QFileDevice::FileModificationTime))
        return failure(Error::Kind::Storage, Tr::tr("Cannot write %1: %2.").arg(to, copy.errorString()));
    return {};
}

QByteArray excludedPatterns(const CheckoutLocation &location, const QStringList &ownFolders)
{
    static const QRegularExpression special(uR"(([*?[\\]))"_s);
    QByteArray patterns = readGitFile(location.commonFolder + "/info/exclude"_L1) + '\n';
    for (const QString &folder : ownFolders) {
        if (const QString path = QFileInfo(folder).canonicalFilePath(); path.startsWith(location.folder + u'/'))
            patterns += QFile::encodeName(path.sliced(location.folder.size()).replace(special, uR"(\\1)"_s)) + "/\n";
    }
    return patterns;
}

/// `git status --porcelain=v2 -z`, without renames.
WorkingStatus parseStatus(const QByteArray &printed)
{
    constexpr qsizetype fieldsOfChange = 8;
    constexpr qsizetype fieldsOfConflict = 10;
    WorkingStatus status;
    for (const QByteArray &entry : printed.split('\0')) {
        const QByteArrayList fields = entry.split(' ');
        if (entry.startsWith('!')) {
            status.ignored.insert(QDir::cleanPath(QFile::decodeName(entry.sliced(2))));
        } else if (entry.startsWith('?')) {
            status.changed.insert(entry.sliced(2), {});
        } else if (entry.startsWith('u')) {
            status.changed.insert(fields.mid(fieldsOfConflict).join(' '), {});
        } else if (entry.startsWith('1')) {
            const QByteArray path = fields.mid(fieldsOfChange).join(' ');
            const QByteArray &letters = fields[1];
            status.hasStaged = status.hasStaged || letters.front() != '.';
            if (letters.back() == 'D')
                status.deleted.append(path);
            else if (letters.back() != '.')
                status.changed.insert(path, letters.back() == 'M' ? fields[fieldsOfChange - 1] : QByteArray());
        }
    }
    return status;
}

QString fullPath(const WorkingFiles &files, const QByteArray &path)
{
    return files.state.location.folder + u'/' + QFile::decodeName(path);
}

/// Empty for a file that can be recorded.
QString reasonToLeaveOut(const QFileInfo &file, const QByteArray &path)
{
    if (path.endsWith('/'))
        return Tr::tr("another repository");
    if (file.isSymLink() || file.isDir() || !file.exists())
        return {};
    if (!file.isFile())
        return Tr::tr("no regular file");
    if (!file.isReadable())
        return Tr::tr("not readable");
    if (file.size() > largestRecordedMebibytes << 20)
        return Tr::tr("larger than %1 MiB").arg(largestRecordedMebibytes);
    return {};
}

/// Without its filter, a file in Git LFS that was merely touched differs from its pointer.
Task<QByteArrayList> unchangedLargeFiles(WorkingFiles files, WorkingStatus status)
{
    QStringList paths;
    for (const auto &[path, id] : status.changed.asKeyValueRange()) {
        if (!id.isEmpty())
            paths.append(QFile::decodeName(path));
    }
    if (paths.isEmpty() || files.state.head.isEmpty() || !files.state.settings.contains(u"filter.lfs.clean"_s))
        co_return QByteArrayList();
    const auto committed = co_await readFiles(files.store, files.state.head, paths);
    if (!committed)
        co_return failure(committed);

    QByteArrayList unchanged;
    for (const auto &[path, pointer] : committed->asKeyValueRange()) {
        QFile file(fullPath(files, QFile::encodeName(path)));
        QCryptographicHash hash(QCryptographicHash::Sha256);
        if (pointer.startsWith(lfsPointerStart) && file.open(QIODevice::ReadOnly) && hash.addData(&file)
            && pointer.contains("\noid sha256:" + hash.result().toHex()))
            unchanged.append(QFile::encodeName(path));
    }
    co_return unchanged;
}

/// Git leaves the line ends of a file alone if the index has it with CRLF, so the git that writes must see that one.
Task<> shareVersionsWithCrlf(WorkingFiles files, WorkingStatus status)
{
    constexpr qint64 examinedBytes = 1 << 20;
    QByteArray ids;
    for (const auto &[path, id] : status.changed.asKeyValueRange()) {
        QFile file(fullPath(files, path));
        if (id.isEmpty() || !QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
            continue;
        if (const QByteArray start = file.read(examinedBytes); start.contains("\r\n") && !start.contains('\0'))
            ids += id + '\n';
    }
    if (ids.isEmpty())
        co_return Result<>();
    const auto pack = co_await files.store.git().run({u"pack-objects"_s, u"--stdout"_s, u"--quiet"_s}, ids);
    if (!pack)
        co_return failure(pack);
    co_return co_await withoutValue(writingOnlyTo(files.store, files.store.git()).run({u"unpack-objects"_s}, *pack));
}

Task<QString> writeTree(WorkingFiles files, WorkingStatus status)
{
    if (const auto shared = co_await shareVersionsWithCrlf(files, status); !shared)
        co_return failure(shared);
    // A sparse index is filled in from the checkout's trees, which only this git sees.
    if (!status.deleted.isEmpty() || files.state.settings.contains(u"index.sparse"_s)) {
        const auto removed = co_await files.git().run(
            {u"update-index"_s, u"--force-write-index"_s, u"--force-remove"_s, u"-z"_s, u"--stdin"_s},
            status.deleted.join('\0'));
        if (!removed)
            co_return failure(removed);
    }
    const Git writing = writingOnlyTo(files.store, files.git());
    const auto added =
        co_await writing.run({u"update-index"_s, u"--add"_s, u"--remove"_s, u"--replace"_s, u"-z"_s, u"--stdin"_s},
                             status.changed.keys().join('\0'));
    if (!added)
        co_return failure(added);
    co_return co_await writing.line({u"write-tree"_s, u"--missing-ok"_s});
}

} // namespace

Git WorkingFiles::git() const
{
    Git git = Git(store.lifetime, scratch->path())
                  .withWorkTree(state.location.folder)
                  .with(u"GIT_OBJECT_DIRECTORY"_s, store.folder + "/objects"_L1);
    for (const QString &name : u"autocrlf eol filemode symlinks ignorecase precomposeunicode trustctime checkstat "
                               "excludesfile attributesfile"_s.split(u' ')) {
        if (const auto value = state.settings.constFind("core."_L1 + name); value != state.settings.cend())
            git = git.withSetting(value.key(), *value);
    }
    for (const QString &name :
         {u"core.bare"_s, u"core.safecrlf"_s, u"core.splitIndex"_s, u"core.sparseCheckout"_s, u"index.sparse"_s})
        git = git.withSetting(name, u"false"_s);
    return git;
}

Result<WorkingFiles> openWorkingFiles(const Clone &store, const CheckoutState &state, const QStringList &ownFolders)
{
    const CheckoutLocation &location = state.location;
    const auto scratch = std::make_shared<QTemporaryDir>(store.folder + "/scratch-XXXXXX"_L1);
    if (!scratch->isValid())
        return failure(Error::Kind::Storage,
                       Tr::tr("Cannot write in %1: %2.").arg(store.folder, scratch->errorString()));

    Result<> done = writeBareRepository(scratch->path(), location.objectFormat, state.head);
    if (done)
        done = writeGitFile(scratch->filePath(u"info/exclude"_s), excludedPatterns(location, ownFolders));
    // The user's global settings name filters too.
    if (done)
        done = writeGitFile(scratch->filePath(u"info/attributes"_s),
                            readGitFile(location.commonFolder + "/info/attributes"_L1) + "\n* -filter\n");
    for (const QFileInfo &index :
         QDir(location.gitFolder).entryInfoList({u"index"_s, u"sharedindex.*"_s}, QDir::Files)) {
        if (done)
            done = copyWithTime(index.filePath(), scratch->filePath(index.fileName()));
    }
    if (!done)
        return failure(done);
    return WorkingFiles{store, state, scratch};
}

Task<RecordedVersion> recordVersion(WorkingFiles files)
{
    // To see whether a submodule's files changed, git would run there with that repository's settings.
    const auto printed =
        co_await files.git()
            .with(u"GIT_OPTIONAL_LOCKS"_s, u"0"_s)
            .run({u"status"_s, u"--porcelain=v2"_s, u"-z"_s, u"--no-renames"_s, u"--untracked-files=all"_s,
                  u"--ignored=matching"_s, u"--ignore-submodules=dirty"_s});
    if (!printed)
        co_return failure(printed);
    WorkingStatus status = parseStatus(*printed);
    const auto unchanged = co_await unchangedLargeFiles(files, status);
    if (!unchanged)
        co_return failure(unchanged);
    for (const QByteArray &path : *unchanged)
        status.changed.remove(path);

    RecordedVersion version{files.state.head, status.ignored};
    for (const QByteArray &path : status.changed.keys()) {
        if (const QString reason = reasonToLeaveOut(QFileInfo(fullPath(files, path)), path); !reason.isEmpty()) {
            version.leftOut.append(u"%1 (%2)"_s.arg(QFile::decodeName(path), reason));
            status.changed.remove(path);
        }
    }
    const QStringList parents = files.state.parents();
    if (status.changed.isEmpty() && status.deleted.isEmpty() && !status.hasStaged && parents.size() == 1)
        co_return version;

    const auto tree = co_await writeTree(files, status);
    if (!tree)
        co_return failure(tree);
    const auto commit = co_await commitVersion(files.store, *tree, parents);
    if (!commit)
        co_return failure(commit);
    version.commit = *commit;
    co_return version;
}

Task<QByteArray> diffTrackedFiles(WorkingFiles files, QString commit)
{
    co_return co_await files.git().run(
        {u"diff-index"_s, u"--patch"_s, u"--find-renames"_s, u"--ignore-submodules=dirty"_s, commit});
}

Task<> applyToWorkingFiles(WorkingFiles files, QByteArray patch)
{
    co_return co_await withoutValue(files.git().run({u"apply"_s}, patch));
}

} // namespace proofdeck
