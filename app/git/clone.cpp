#include "app/git/clone.h"

#include "app/git/giterrors.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>
#include <QTemporaryFile>
#include <QUuid>

namespace proofdeck {

namespace {

/// The header goes to that repository only, and git follows no redirect.
Git transferring(const Clone &clone, const GitRemote &remote)
{
    const QString url = remote.url.toString(QUrl::FullyEncoded);
    // Rewriting an address to itself outranks a user's broader rule, such as one that turns HTTPS into SSH.
    Git git = clone.git()
                  .withSetting(u"url.%1.insteadOf"_s.arg(url), url)
                  .withSetting(u"url.%1.pushInsteadOf"_s.arg(url), url)
                  .withSetting(u"http.lowSpeedTime"_s, QString::number(remote.silenceSeconds));
    if (!remote.certificateFile.isEmpty())
        git = git.with(u"GIT_SSL_CAINFO"_s, remote.certificateFile);
    // Git knows nothing of the desktop's proxy. Its own settings and the other variables outrank this one.
    if (!remote.proxy.isEmpty())
        git = git.withDefault(u"all_proxy"_s, remote.proxy);
    if (remote.token.isEmpty())
        return git;
    const QByteArray credentials = QByteArray("x-access-token:" + remote.token.toUtf8()).toBase64();
    return git.withSetting(u"http.%1.extraHeader"_s.arg(url),
                           "Authorization: Basic "_L1 + QString::fromLatin1(credentials));
}

QString shortHash(const QString &text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(12));
}

/// A clone is made before anyone knows which hash its remote names objects by, and can change that while it is empty.
Task<> useSha256(Clone clone)
{
    const auto format = co_await objectFormat(clone);
    if (!format)
        co_return failure(format);
    if (*format == "sha256"_L1)
        co_return Result<>();
    const auto anyRef = co_await clone.git().line({u"for-each-ref"_s, u"--count=1"_s});
    if (!anyRef)
        co_return failure(anyRef);
    if (!anyRef->isEmpty())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The repository uses SHA-256, and the copy of it in %1 uses SHA-1.").arg(clone.folder),
                          Tr::tr("Remove that folder."));
    if (const auto set = co_await clone.git().run({u"config"_s, u"core.repositoryFormatVersion"_s, u"1"_s}); !set)
        co_return failure(set);
    co_return co_await withoutValue(clone.git().run({u"config"_s, u"extensions.objectFormat"_s, u"sha256"_s}));
}

/// False if the remote has no such ref.
Task<bool> fetchInto(Clone clone, GitRemote remote, QString refspec)
{
    // Git reads a one-line web page as a repository without refs. Only a real one answers in packets.
    QTemporaryFile packets(clone.folder + "/packets"_L1);
    if (!packets.open())
        co_return failure(Error::Kind::Storage,
                          Tr::tr("Cannot write in %1: %2.").arg(clone.folder, packets.errorString()));
    const auto fetched =
        co_await transferring(clone, remote)
            .with(u"GIT_TRACE_PACKET"_s, QFileInfo(packets).absoluteFilePath())
            .run({u"fetch"_s, u"--quiet"_s, u"--no-tags"_s, u"--no-recurse-submodules"_s, u"--no-write-fetch-head"_s,
                  u"--"_s, remote.url.toString(QUrl::FullyEncoded), refspec});
    if (fetched)
        co_return true;
    if (!fetched.error().message.contains("couldn't find remote ref"_L1))
        co_return failure(fetched);
    if (packets.size() == 0)
        co_return std::unexpected(webPageForGit());
    co_return false;
}

} // namespace

QString cloneFolder(const QString &dataFolder, const RepoRef &repo)
{
    static const QRegularExpression unsafe(u"[^a-z0-9_-]"_s);
    const QString name = repo.name.toLower().replace(unsafe, u"_"_s) + u'-' + shortHash(repo.key());
    return dataFolder + u"/clones/%1.git"_s.arg(name);
}

Task<Clone> openClone(LifetimePtr lifetime, QString dataFolder, RepoRef repo)
{
    const Clone clone{lifetime, cloneFolder(dataFolder, repo)};
    if (QFileInfo(clone.folder + "/objects/pack"_L1).isDir())
        co_return clone;
    QDir().mkpath(clone.folder);
    if (const auto made = co_await clone.git().run(
            {u"init"_s, u"--bare"_s, u"--quiet"_s, u"--template="_s, u"--object-format=sha1"_s});
        !made)
        co_return failure(made);
    co_return clone;
}

Task<QString> objectFormat(Clone clone)
{
    return clone.git().line({u"rev-parse"_s, u"--show-object-format"_s});
}

Task<QString> fetchRef(Clone clone, GitRemote remote, QString ref)
{
    // Two runs may fetch at once, and git lets only one of them move a ref.
    const QString incoming = "refs/incoming/"_L1 + QUuid::createUuid().toString(QUuid::Id128);
    const QString address = remote.url.toString(QUrl::FullyEncoded);
    auto isThere = co_await fetchInto(clone, remote, ref + u':' + incoming);
    if (!isThere && isThere.error().message.contains("client sha1; server sha256"_L1)) {
        if (const auto changed = co_await useSha256(clone); !changed)
            co_return failure(changed);
        isThere = co_await fetchInto(clone, remote, ref + u':' + incoming);
    }
    if (!isThere)
        co_return failure(isThere);
    const bool isGone = !*isThere;
    Result<QString> commit;
    if (!isGone)
        commit = co_await clone.git().line({u"rev-parse"_s, u"--verify"_s, incoming});
    if (!commit)
        co_return commit;
    // This ref only spares the next fetch some work, so losing a race for it does no harm.
    const QString kept = "refs/fetched/"_L1 + shortHash(address + ref);
    const QStringList update =
        isGone ? QStringList{u"update-ref"_s, u"-d"_s, kept} : QStringList{u"update-ref"_s, kept, *commit};
    std::ignore = co_await clone.git().run(update);
    std::ignore = co_await clone.git().run({u"update-ref"_s, u"-d"_s, incoming});
    co_return commit;
}

Task<> fetchCommits(Clone clone, GitRemote remote, QStringList commits, int depth, std::function<void(int)> progressed)
{
    if (!std::ranges::all_of(commits, isCommitId))
        co_return failure(Error::Kind::Refused, Tr::tr("The server named a commit by something that is no id."));
    constexpr qsizetype sha256Digits = 64;
    if (commits.value(0).size() == sha256Digits) {
        if (const auto changed = co_await useSha256(clone); !changed)
            co_return changed;
    }
    // Git tells the server only of commits that a ref keeps, and would be sent all their files again.
    for (QString &commit : commits)
        commit = u"%1:refs/kept/%1"_s.arg(commit);
    Git git = transferring(clone, remote);
    // Git tells how far it is only while it receives a pack as one, and not when it is told to be quiet.
    if (progressed)
        git = git.withSetting(u"fetch.unpackLimit"_s, u"1"_s).reportingTo(progressed);
    auto fetched = co_await withoutValue(
        git.run(QStringList{u"fetch"_s, progressed ? u"--progress"_s : u"--quiet"_s,
                            u"--depth=%1"_s.arg(depth == 0 ? std::numeric_limits<int>::max() : depth), u"--no-tags"_s,
                            u"--no-recurse-submodules"_s, u"--"_s, remote.url.toString(QUrl::FullyEncoded)}
                + commits));
    static const QRegularExpression gone(
        u"not our ref|unadvertised object|no such remote ref|couldn't find remote ref"_s);
    if (!fetched && fetched.error().message.contains(gone))
        fetched.error().kind = Error::Kind::NotFound;
    co_return fetched;
}

Task<QStringList> missingCommits(Clone clone, QStringList commits)
{
    if (!std::ranges::all_of(commits, isCommitId))
        co_return failure(Error::Kind::Refused, Tr::tr("The server named a commit by something that is no id."));
    // A commit can be there without its files, after a fetch that broke off. Its ref is made last.
    QStringList arguments{u"for-each-ref"_s, u"--format=%(objectname)"_s};
    for (const QString &commit : std::as_const(commits))
        arguments.append("refs/kept/"_L1 + commit);
    const auto kept = co_await clone.git().run(arguments);
    if (!kept)
        co_return failure(kept);
    commits.removeDuplicates();
    commits.removeIf([&](const QString &commit) { return kept->contains(commit.toLatin1()); });

    QStringList missing;
    for (const QString &commit : std::as_const(commits)) {
        // Git fails for a commit that it has never seen.
        const auto holder =
            co_await clone.git().line({u"for-each-ref"_s, u"--count=1"_s, "--contains="_L1 + commit, u"refs/kept"_s});
        if (!holder && holder.error().kind != Error::Kind::Refused)
            co_return failure(holder);
        if (!holder || holder->isEmpty())
            missing.append(commit);
    }
    co_return missing;
}

Task<> pushCommit(Clone clone, GitRemote remote, QString commit, QString branch)
{
    return withoutValue(transferring(clone, remote)
                            .run({u"push"_s, u"--quiet"_s, u"--no-verify"_s, u"--no-follow-tags"_s, u"--no-signed"_s,
                                  u"--no-recurse-submodules"_s, u"--"_s, remote.url.toString(QUrl::FullyEncoded),
                                  commit + ":refs/heads/"_L1 + branch}));
}

Task<bool> isAncestor(Clone clone, QString ancestor, QString commit)
{
    return clone.git().test({u"merge-base"_s, u"--is-ancestor"_s, u"--end-of-options"_s, ancestor, commit});
}

Task<QString> makeCommit(Clone clone, CommitDraft draft)
{
    Git git = clone.git();
    for (const QString &role : {u"AUTHOR"_s, u"COMMITTER"_s})
        git = git.with(u"GIT_%1_NAME"_s.arg(role), draft.author.login)
                  .with(u"GIT_%1_EMAIL"_s.arg(role), draft.author.email);
    QStringList arguments{u"commit-tree"_s, u"--no-gpg-sign"_s, draft.tree};
    for (const QString &parent : std::as_const(draft.parents))
        arguments << u"-p"_s << parent;
    return git.line(arguments, draft.message.toUtf8());
}

Task<CommitDraft> readCommitDraft(Clone clone, QString commit)
{
    const auto line = co_await clone.git().line(
        {u"rev-list"_s, u"--max-count=1"_s, u"--no-commit-header"_s, u"--format=%T %P"_s, commit});
    if (!line)
        co_return failure(line);
    const QStringList ids = line->split(u' ', Qt::SkipEmptyParts);
    co_return CommitDraft{ids.value(0), ids.mid(1)};
}

Task<QString> mergedTree(Clone clone, QString ours, QString theirs)
{
    return clone.git().allowingStatus1().line({u"merge-tree"_s, u"--write-tree"_s, ours, theirs});
}

Task<QByteArray> diffBetween(Clone clone, QString from, QString to)
{
    return clone.git().run({u"diff-tree"_s, u"--patch"_s, u"--find-renames"_s, u"--end-of-options"_s, from, to});
}

Task<QString> replayChange(Clone clone, QString from, QString to, QString onto, QStringList paths)
{
    const QTemporaryDir scratch;
    const Git git = clone.git().with(u"GIT_INDEX_FILE"_s, scratch.filePath(u"index"_s));
    const auto patch = co_await git.run(
        QStringList{u"diff-tree"_s, u"--patch"_s, u"--binary"_s, u"--full-index"_s, from, to, u"--"_s} + paths);
    if (!patch)
        co_return failure(patch);
    if (const auto read = co_await git.run({u"read-tree"_s, onto}); !read)
        co_return failure(read);
    if (!patch->isEmpty()) {
        auto applied = co_await git.run({u"apply"_s, u"--cached"_s, u"--3way"_s}, *patch);
        if (!applied && applied.error().kind == Error::Kind::Refused)
            applied.error().kind = Error::Kind::Conflict;
        if (!applied)
            co_return failure(applied);
    }
    co_return co_await git.line({u"write-tree"_s});
}

Task<QString> treeWithFiles(Clone clone, QString commit, QMap<QString, QByteArray> contents)
{
    const QTemporaryDir scratch;
    const Git git =
        clone.git().with(u"GIT_INDEX_FILE"_s, scratch.filePath(u"index"_s)).with(u"GIT_LITERAL_PATHSPECS"_s, u"1"_s);
    if (const auto read = co_await git.run({u"read-tree"_s, commit}); !read)
        co_return failure(read);
    QByteArray entries;
    for (const QString &path : contents.keys()) {
        const auto listed = co_await git.run({u"ls-tree"_s, commit, u"--"_s, path});
        if (!listed)
            co_return failure(listed);
        if (!listed->startsWith("100"))
            co_return failure(Error::Kind::Refused, Tr::tr("%1 is not a plain file.").arg(path));
        const auto blob =
            co_await git.line({u"hash-object"_s, u"-w"_s, u"--no-filters"_s, u"--stdin"_s}, contents.value(path));
        if (!blob)
            co_return blob;
        entries += listed->first(listed->indexOf(' ')) + ' ' + blob->toLatin1() + '\t' + path.toUtf8() + '\0';
    }
    if (const auto updated = co_await git.run({u"update-index"_s, u"-z"_s, u"--index-info"_s}, entries); !updated)
        co_return failure(updated);
    co_return co_await git.line({u"write-tree"_s});
}

Task<> setBranch(Clone clone, QString branch, QString commit)
{
    const QString ref = "refs/heads/"_L1 + branch;
    return withoutValue(clone.git().run(commit.isEmpty() ? QStringList{u"update-ref"_s, u"-d"_s, ref}
                                                         : QStringList{u"update-ref"_s, ref, commit}));
}

} // namespace proofdeck
