#include "app/git/worktree.h"

#include <QDir>

namespace proofdeck {

namespace {

Git ownGit(const Worktree &worktree)
{
    return Git(worktree.clone.lifetime, worktree.folder + "/.git"_L1).withWorkTree(worktree.folder);
}

/// The clone's git on the worktree's files, with an index beside them that the agent does not use.
Git recordingGit(const Worktree &worktree)
{
    return worktree.clone.git().withWorkTree(worktree.folder).with(u"GIT_INDEX_FILE"_s, worktree.folder + ".index"_L1);
}

/// By path, the line for `update-index --index-info` that gives a file its state in `to`.
Task<QMap<QByteArray, QByteArray>> changedFiles(Clone clone, QString from, QString to)
{
    const auto raw = co_await clone.git().run({u"diff-tree"_s, u"-r"_s, u"-z"_s, u"--no-renames"_s, from, to});
    if (!raw)
        co_return failure(raw);
    QMap<QByteArray, QByteArray> files;
    const QByteArrayList fields = raw->split('\0');
    for (qsizetype at = 0; at + 1 < fields.size(); at += 2) {
        const QByteArrayList modesAndIds = fields[at].split(' ');
        files.insert(fields[at + 1], modesAndIds.value(1) + ' ' + modesAndIds.value(3) + '\t' + fields[at + 1] + '\0');
    }
    co_return files;
}

Task<QString> headWith(Worktree worktree, QByteArray indexInfo)
{
    const Git git = recordingGit(worktree);
    auto done = co_await git.run({u"read-tree"_s, worktree.head});
    if (done)
        done = co_await git.run({u"update-index"_s, u"-z"_s, u"--index-info"_s}, indexInfo);
    co_return done ? co_await git.line({u"write-tree"_s}) : failure(done);
}

/// The newest commit of the base branch that the agent merged or rebased on; empty if it did neither.
Task<QString> mergedBase(Worktree worktree)
{
    if (worktree.baseCommit.isEmpty())
        co_return QString();
    for (const QString &tip : {u"MERGE_HEAD"_s, u"HEAD"_s}) {
        const auto common = co_await ownGit(worktree).line({u"merge-base"_s, tip, worktree.baseCommit});
        if (!common || !isCommitId(*common))
            continue;
        const auto wasThere = co_await isAncestor(worktree.clone, *common, worktree.head);
        if (!wasThere || !*wasThere)
            co_return wasThere ? common : failure(wasThere);
    }
    co_return QString();
}

} // namespace

Task<> checkOut(Worktree worktree)
{
    if (const auto removed = co_await removeFolder(worktree.clone.lifetime, worktree.folder); !removed)
        co_return removed;
    QDir().mkpath(worktree.folder);
    const Git git = ownGit(worktree);
    if (const auto made = co_await Git(worktree.clone.lifetime, worktree.folder + "/.git"_L1)
                              .run({u"init"_s, u"--quiet"_s, u"--template="_s});
        !made)
        co_return failure(made);
    QFile alternates(worktree.folder + "/.git/objects/info/alternates"_L1);
    if (!alternates.open(QIODevice::WriteOnly)
        || alternates.write(QFile::encodeName(worktree.clone.folder) + "/objects\n") < 0 || !alternates.flush())
        co_return failure(Error::Kind::Storage,
                          Tr::tr("Cannot write %1: %2.").arg(alternates.fileName(), alternates.errorString()));

    QList<QStringList> steps;
    if (!worktree.hidden.isEmpty()) {
        steps.append({u"sparse-checkout"_s, u"set"_s, u"--no-cone"_s, u"/*"_s});
        for (const QString &pattern : std::as_const(worktree.hidden))
            steps.last().append(u'!' + pattern);
    }
    if (!worktree.baseCommit.isEmpty())
        steps.append({u"update-ref"_s, "refs/remotes/origin/"_L1 + worktree.baseBranch, worktree.baseCommit});
    if (!worktree.head.isEmpty())
        steps.append({u"checkout"_s, u"--quiet"_s, u"--no-recurse-submodules"_s, u"-B"_s, u"work"_s, worktree.head});
    for (const QStringList &step : std::as_const(steps)) {
        if (const auto done = co_await git.run(step); !done)
            co_return failure(done);
    }
    co_return Result<>();
}

Task<QString> recordFiles(Worktree worktree)
{
    // Starting from the head keeps the files that it tracks although they are ignored, and its submodules.
    const Git git = recordingGit(worktree);
    auto done = co_await git.run({u"read-tree"_s, worktree.head});
    if (done)
        done = co_await git.run({u"add"_s, u"--all"_s});
    co_return done ? co_await git.line({u"write-tree"_s}) : failure(done);
}

Task<> restoreChanges(Worktree worktree, QString commit)
{
    const auto patch =
        co_await worktree.clone.git().run({u"diff-tree"_s, u"--patch"_s, u"--binary"_s, worktree.head, commit});
    if (!patch || patch->isEmpty())
        co_return patch ? Result<>() : failure(patch);
    co_return co_await withoutValue(ownGit(worktree).run({u"apply"_s}, *patch));
}

Task<WorktreeChanges> collectChanges(Worktree worktree, QString before)
{
    const auto after = co_await recordFiles(worktree);
    const auto byAgent = after ? co_await changedFiles(worktree.clone, before, *after) : failure(after);
    const auto byOthers = byAgent ? co_await changedFiles(worktree.clone, worktree.head, before) : byAgent;
    const auto headTree = byOthers ? co_await readCommitDraft(worktree.clone, worktree.head) : failure(byOthers);
    const auto merged = headTree ? co_await mergedBase(worktree) : failure(headTree);
    if (!merged)
        co_return failure(merged);

    QByteArray indexInfo;
    QStringList shared;
    for (const auto &[path, state] : byAgent->asKeyValueRange()) {
        if (byOthers->contains(path))
            shared.append(QFile::decodeName(path));
        else
            indexInfo += state;
    }
    auto tree = co_await headWith(worktree, indexInfo);
    WorktreeChanges changes;
    for (auto path = shared.cbegin(); tree && path != shared.cend(); ++path) {
        const auto replayed = co_await replayChange(worktree.clone, before, *after, *tree, {*path});
        if (!replayed && replayed.error().kind == Error::Kind::Conflict)
            changes.leftOut.append(*path);
        else
            tree = replayed;
    }
    if (!tree)
        co_return failure(tree);
    if (*tree != headTree->tree)
        changes.commit = {*tree, merged->isEmpty() ? QStringList{worktree.head} : QStringList{worktree.head, *merged}};
    co_return changes;
}

Task<> removeFolder(LifetimePtr lifetime, QString folder)
{
    if (!QFileInfo::exists(folder))
        co_return Result<>();
    // In other processes, since installed dependencies can be a great many files. Some tools leave them read-only.
    std::ignore = co_await runProgram(lifetime, {{u"chmod"_s, u"-R"_s, u"u+rwX"_s, u"--"_s, folder}});
    const auto removed = co_await runProgram(lifetime, {{u"rm"_s, u"-rf"_s, u"--"_s, folder}});
    if (removed && removed->status != 0)
        co_return failure(Error::Kind::Storage, Tr::tr("Cannot remove %1: %2").arg(folder, removed->errorTail));
    co_return removed ? Result<>() : failure(removed);
}

} // namespace proofdeck
