#include "app/git/worktree.h"

#include "app/git/gitfiles.h"

#include <QDir>

namespace proofdeck {

namespace {

/// Only until another program runs in it.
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
    if (const auto read = co_await git.run({u"read-tree"_s, worktree.head}); !read)
        co_return failure(read);
    if (const auto updated = co_await git.run({u"update-index"_s, u"-z"_s, u"--index-info"_s}, indexInfo); !updated)
        co_return failure(updated);
    co_return co_await git.line({u"write-tree"_s});
}

Task<QByteArrayList> listFiles(Git git, QStringList options)
{
    return mapped(git.run(QStringList{u"ls-files"_s, u"-z"_s, u"--exclude-standard"_s} + options),
                  [](const QByteArray &list) { return list.split('\0'); });
}

/// A tree of the files as they are now. `start` supplies what they cannot tell: hidden files, submodules, and which
/// ignored files are tracked all the same.
Task<QString> recordFiles(Worktree worktree, QString start, QByteArrayList ignored)
{
    const Git git = recordingGit(worktree);
    if (const auto read = co_await git.run({u"read-tree"_s, start}); !read)
        co_return failure(read);
    const auto tracked = co_await listFiles(git, {u"--cached"_s});
    if (!tracked)
        co_return failure(tracked);
    const auto others = co_await listFiles(git, {u"--others"_s});
    if (!others)
        co_return failure(others);
    QStringList patterns{u"(?!)"_s};
    for (const QString &wildcard : std::as_const(worktree.hidden))
        patterns.append(QRegularExpression::wildcardToRegularExpression(wildcard));
    const QRegularExpression hidden(patterns.join(u'|'));
    const QSet<QByteArray> wasIgnored(ignored.cbegin(), ignored.cend());
    const auto isNew = [&](const QByteArray &path) {
        for (qsizetype slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (wasIgnored.contains(path.first(slash + 1)))
                return false;
        }
        // A repository within ours is listed as a folder.
        return !wasIgnored.contains(path) && !path.endsWith('/');
    };
    QByteArrayList paths = *tracked;
    std::ranges::copy_if(*others, std::back_inserter(paths), isNew);
    // Git refuses a path that leads through a link. The link itself replaces it.
    QHash<QByteArray, bool> isLink;
    const auto isBehindLink = [&](const QByteArray &path) {
        for (qsizetype slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            const QByteArray folder = path.first(slash);
            if (!isLink.contains(folder))
                isLink.insert(folder, QFileInfo(worktree.folder + u'/' + QFile::decodeName(folder)).isSymLink());
            if (isLink[folder])
                return true;
        }
        return false;
    };
    paths.removeIf([&](const QByteArray &path) {
        return path.isEmpty() || isBehindLink(path) || QFile::decodeName(path).section(u'/', 0, 0).contains(hidden);
    });
    const auto done = co_await git.run(
        {u"update-index"_s, u"--add"_s, u"--remove"_s, u"--replace"_s, u"-z"_s, u"--stdin"_s}, paths.join('\0'));
    if (!done)
        co_return failure(done);
    co_return co_await git.line({u"write-tree"_s});
}

Task<ProgramResult> runEnclosed(Worktree worktree, QStringList command)
{
    const auto program = worktree.enclose(command);
    if (!program)
        co_return failure(program);
    co_return co_await runProgram(worktree.clone.lifetime, *program);
}

/// Empty if git cannot answer, as when the agent has removed a ref or its whole repository.
Task<QString> askOwnGit(Worktree worktree, QStringList arguments)
{
    const auto answer = co_await runEnclosed(worktree, QStringList{u"git"_s, u"--git-dir=.git"_s} + arguments);
    if (!answer)
        co_return failure(answer);
    const QString commit = QString::fromLatin1(answer->output).trimmed();
    co_return answer->status == 0 && isCommitId(commit) ? commit : QString();
}

Task<bool> hasLeftBranch(Worktree worktree)
{
    const auto now = co_await askOwnGit(worktree, {u"rev-parse"_s, u"HEAD"_s});
    if (!now)
        co_return failure(now);
    if (now->isEmpty() || *now == worktree.head)
        co_return false;
    // A commit that the agent made is not in the clone.
    const auto isKnown = co_await worktree.clone.git().test({u"cat-file"_s, u"-e"_s, *now});
    if (!isKnown || !*isKnown)
        co_return isKnown;
    const auto isEarlier = co_await isAncestor(worktree.clone, *now, worktree.head);
    if (!isEarlier || *isEarlier || worktree.baseCommit.isEmpty())
        co_return isEarlier;
    co_return co_await isAncestor(worktree.clone, *now, worktree.baseCommit);
}

/// The newest commit of the base branch that the agent merged or rebased on; empty if it did neither.
Task<QString> mergedBase(Worktree worktree)
{
    if (worktree.baseCommit.isEmpty())
        co_return QString();
    for (const QString &tip : {u"MERGE_HEAD"_s, u"HEAD"_s}) {
        const auto common = co_await askOwnGit(worktree, {u"merge-base"_s, tip, worktree.baseCommit});
        if (!common)
            co_return common;
        if (common->isEmpty())
            continue;
        const auto wasThere = co_await isAncestor(worktree.clone, *common, worktree.head);
        if (!wasThere)
            co_return failure(wasThere);
        if (!*wasThere)
            co_return common;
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
    const auto format = co_await objectFormat(worktree.clone);
    if (!format)
        co_return failure(format);
    if (const auto made = co_await Git(worktree.clone.lifetime, worktree.folder + "/.git"_L1)
                              .run({u"init"_s, u"--quiet"_s, u"--template="_s, "--object-format="_L1 + *format});
        !made)
        co_return failure(made);
    if (const auto written = writeGitFile(worktree.folder + "/.git/objects/info/alternates"_L1,
                                          QFile::encodeName(worktree.clone.folder) + "/objects\n");
        !written)
        co_return written;

    if (const QByteArray cuts = readGitFile(worktree.clone.folder + "/shallow"_L1); !cuts.isEmpty()) {
        if (const auto written = writeGitFile(worktree.folder + "/.git/shallow"_L1, cuts); !written)
            co_return written;
    }
    // A `.gitattributes` could name one of the user's own filters, which would then run on the branch's files.
    for (const QString &repository : {worktree.clone.folder, QString(worktree.folder + "/.git"_L1)}) {
        if (const auto written = writeGitFile(repository + "/info/attributes"_L1, "* -filter\n"); !written)
            co_return written;
    }

    QList<QStringList> steps;
    if (!worktree.hidden.isEmpty()) {
        steps.append({u"sparse-checkout"_s, u"set"_s, u"--no-cone"_s, u"/*"_s});
        for (const QString &pattern : std::as_const(worktree.hidden))
            steps.last().append("!/"_L1 + pattern);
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

Task<Baseline> recordBaseline(Worktree worktree)
{
    const auto tree = co_await recordFiles(worktree, worktree.head, {});
    if (!tree)
        co_return failure(tree);
    const auto ignored = co_await listFiles(recordingGit(worktree), {u"--others"_s, u"--ignored"_s, u"--directory"_s});
    if (!ignored)
        co_return failure(ignored);
    co_return Baseline{*tree, *ignored};
}

Task<> restoreChanges(Worktree worktree, QString commit)
{
    const auto waiting = co_await readCommitDraft(worktree.clone, commit);
    if (!waiting)
        co_return failure(waiting);
    const QString parent = waiting->parents.first();
    const auto patch = co_await worktree.clone.git().run({u"diff-tree"_s, u"--patch"_s, u"--binary"_s, parent, commit});
    if (!patch)
        co_return failure(patch);
    if (!patch->isEmpty()) {
        const auto applied = co_await recordingGit(worktree).run({u"apply"_s}, *patch);
        if (!applied && applied.error().kind == Error::Kind::Refused && parent != worktree.head)
            co_return failure(Error::Kind::Conflict, applied.error().message);
        if (!applied)
            co_return failure(applied);
    }
    if (waiting->parents.size() < 2)
        co_return Result<>();
    const auto marked =
        co_await runEnclosed(worktree, {u"sh"_s, u"-c"_s, u"echo $0 > .git/MERGE_HEAD"_s, waiting->parents.last()});
    if (marked && marked->status != 0)
        co_return failure(Error::Kind::Storage, Tr::tr("Cannot restore the merge: %1").arg(marked->errorTail));
    co_return marked ? Result<>() : failure(marked);
}

Task<WorktreeChanges> collectChanges(Worktree worktree, Baseline baseline)
{
    const QString before = baseline.tree;
    const auto merged = co_await mergedBase(worktree);
    if (!merged)
        co_return failure(merged);
    Result<QString> start = worktree.head;
    if (!merged->isEmpty())
        start = co_await mergedTree(worktree.clone, worktree.head, *merged);
    if (!start)
        co_return failure(start);
    const auto after = co_await recordFiles(worktree, *start, baseline.ignored);
    if (!after)
        co_return failure(after);

    const auto byAgent = co_await changedFiles(worktree.clone, before, *after);
    if (!byAgent)
        co_return failure(byAgent);
    const auto byOthers = co_await changedFiles(worktree.clone, worktree.head, before);
    if (!byOthers)
        co_return failure(byOthers);
    const auto headTree = co_await readCommitDraft(worktree.clone, worktree.head);
    if (!headTree)
        co_return failure(headTree);

    QByteArray indexInfo;
    QStringList shared;
    for (const auto &[path, state] : byAgent->asKeyValueRange()) {
        if (byOthers->contains(path))
            shared.append(QFile::decodeName(path));
        else
            indexInfo += state;
    }
    const auto hasLeft = co_await hasLeftBranch(worktree);
    if (!hasLeft)
        co_return failure(hasLeft);
    auto tree = co_await headWith(worktree, indexInfo);
    WorktreeChanges changes{.hasLeftBranch = *hasLeft};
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
