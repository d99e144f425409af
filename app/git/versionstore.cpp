#include "app/git/versionstore.h"

#include "app/git/gitfiles.h"
#include "models/domain/fingerprint.h"

#include <QDir>
#include <QDirIterator>

#include <ranges>

namespace proofdeck {

namespace {

QString writtenFolder(const QString &storeFolder)
{
    return storeFolder + "/written"_L1;
}

/// A shallow clone lists the commits whose parents it lacks.
Result<> copyShallowList(const CheckoutLocation &location, const QString &storeFolder)
{
    const QByteArray listed = readGitFile(location.commonFolder + "/shallow"_L1);
    if (!listed.isEmpty())
        return writeGitFile(storeFolder + "/shallow"_L1, listed);
    QFile::remove(storeFolder + "/shallow"_L1);
    return {};
}

} // namespace

QString versionStoreFolder(const QString &dataFolder, const QString &folder)
{
    return dataFolder + u"/versions/%1.git"_s.arg(fingerprintOf({folder}).left(16));
}

Result<Clone> openVersionStore(LifetimePtr lifetime, const QString &dataFolder, const CheckoutLocation &location)
{
    const QString folder = versionStoreFolder(dataFolder, location.folder);
    QDir().mkpath(writtenFolder(folder) + "/pack"_L1);
    QDir().mkpath(folder + "/objects/pack"_L1);
    Result<> done = writeBareRepository(folder, location.objectFormat);
    if (done)
        done = writeGitFile(folder + "/objects/info/alternates"_L1,
                            "../written\n" + QFile::encodeName(location.commonFolder) + "/objects\n");
    if (done)
        done = copyShallowList(location, folder);
    if (!done)
        return failure(done);
    return Clone{std::move(lifetime), folder};
}

Git writingOnlyTo(const Clone &store, const Git &git)
{
    return git.with(u"GIT_OBJECT_DIRECTORY"_s, writtenFolder(store.folder));
}

Task<QString> commitVersion(Clone store, QString tree, QStringList parents)
{
    Result<QString> time = u"0"_s;
    if (!parents.isEmpty())
        time = co_await store.git().line(
            {u"rev-list"_s, u"--max-count=1"_s, u"--no-commit-header"_s, u"--format=%ct"_s, parents.first()});
    if (!time)
        co_return time;

    // Written as an object, since `commit-tree` would have to see the parents.
    QStringList lines{"tree "_L1 + tree};
    for (const QString &parent : std::as_const(parents))
        lines.append("parent "_L1 + parent);
    const QString signature = u"Not committed yet <proofdeck@invalid> %1 +0000"_s.arg(*time);
    lines << "author "_L1 + signature << "committer "_L1 + signature << QString() << u"Uncommitted work\n"_s;
    co_return co_await writingOnlyTo(store, store.git())
        .line({u"hash-object"_s, u"-w"_s, u"-t"_s, u"commit"_s, u"--stdin"_s}, lines.join(u'\n').toUtf8());
}

Task<QString> emptyCommit(Clone store)
{
    const auto tree = co_await writingOnlyTo(store, store.git()).line({u"mktree"_s});
    if (!tree)
        co_return tree;
    co_return co_await commitVersion(store, *tree, {});
}

Task<QString> findMergeBase(Clone store, CheckoutState state)
{
    Result<QString> found = state.head;
    // What a merge brings from the base is not the branch's own, also before it is committed.
    if (!state.head.isEmpty() && !state.baseTip.isEmpty() && state.baseTip != state.head)
        found =
            co_await store.git().allowingStatus1().line(QStringList{u"merge-base"_s, state.baseTip} + state.parents());
    if (!found || !found->isEmpty())
        co_return found;
    if (!state.head.isEmpty() && QFileInfo::exists(store.folder + "/shallow"_L1))
        co_return failure(Error::Kind::Refused,
                          Tr::tr("This shallow clone lacks the commit where the branch left %1.").arg(state.baseName),
                          Tr::tr("Run “git fetch --unshallow”, or choose another base."));
    co_return co_await emptyCommit(store);
}

Task<QList<Commit>> listCommits(Clone store, CheckoutState state, QString mergeBase)
{
    if (state.head.isEmpty() || state.head == mergeBase)
        co_return QList<Commit>();
    const auto listed =
        co_await store.git().run({u"rev-list"_s, u"--reverse"_s, u"--topo-order"_s, u"--no-commit-header"_s,
                                  u"--format=%H%x00%P%x00%an%x00%at%x00%B%x00"_s, state.head, u'^' + mergeBase});
    if (!listed)
        co_return failure(listed);

    constexpr qsizetype fieldCount = 5;
    const QStringList fields = QString::fromUtf8(*listed).split(QChar(0));
    QList<Commit> commits;
    for (qsizetype at = 0; at + fieldCount <= fields.size(); at += fieldCount)
        commits.append({.id = fields[at].trimmed(),
                        .message = fields[at + 4].trimmed(),
                        .author = {fields[at + 2]},
                        .created = QDateTime::fromSecsSinceEpoch(fields[at + 3].toLongLong()),
                        .parents = fields[at + 1].split(u' ', Qt::SkipEmptyParts)});
    co_return commits;
}

Task<> keepVersion(Clone store, Revision revision)
{
    return withoutValue(store.git().run(
        {u"pack-objects"_s, u"--revs"_s, u"--quiet"_s, u"--non-empty"_s, store.folder + "/objects/pack/pack"_L1},
        u"%1\n^%2\n"_s.arg(revision.head, revision.mergeBase).toLatin1()));
}

void pruneVersions(const QString &storeFolder)
{
    constexpr int daysKept = 30;
    constexpr qint64 largeObject = 1 << 20;
    constexpr qint64 roomForLarge = qint64(512) << 20;
    const QDateTime now = QDateTime::currentDateTime();
    QMultiMap<QDateTime, QFileInfo> large;
    for (QDirIterator objects(writtenFolder(storeFolder), QDir::Files, QDirIterator::Subdirectories);
         objects.hasNext();) {
        const QFileInfo object = objects.nextFileInfo();
        if (object.lastModified().daysTo(now) > daysKept)
            QFile::remove(object.filePath());
        else if (object.size() > largeObject)
            large.insert(object.lastModified(), object);
    }
    qint64 used = 0;
    for (const QFileInfo &object : large | std::views::reverse) {
        used += object.size();
        if (used > roomForLarge)
            QFile::remove(object.filePath());
    }
    // What a killed program has left.
    for (const QFileInfo &scratch : QDir(storeFolder).entryInfoList({u"scratch-*"_s}, QDir::Dirs)) {
        if (scratch.lastModified().daysTo(now) > 1)
            QDir(scratch.filePath()).removeRecursively();
    }
}

} // namespace proofdeck
