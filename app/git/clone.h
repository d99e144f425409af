#pragma once

#include "app/git/git.h"
#include "models/domain/topic.h"

#include <QMap>

namespace proofdeck {

/// Our own bare copy of a repository. It names no remote and holds no token: both are given for each transfer.
struct Clone
{
    LifetimePtr lifetime;
    QString folder;

    [[nodiscard]] Git git() const { return {lifetime, folder}; }
};

/// Any of these may be empty.
struct FetchListener
{
    /// With 0 when a fetch begins.
    std::function<void(int percent)> progressed;
    std::function<void(bool hasSucceeded)> ended;
    std::function<void(const Error &)> warned;
};

struct CommitDraft
{
    QString tree;
    QStringList parents;
    QString message;
    User author;
};

/// Where `openClone` keeps it.
[[nodiscard]] QString cloneFolder(const QString &dataFolder, const RepoRef &repo);
/// Makes it under `dataFolder` unless it is there.
Task<Clone> openClone(LifetimePtr lifetime, QString dataFolder, RepoRef repo);

/// `sha1` or `sha256`. The first fetch makes it the remote's.
Task<QString> objectFormat(Clone clone);
/// Fetches `ref`, which is `HEAD` or starts with `refs/`, and gives its commit; nothing if the remote has no such ref.
Task<QString> fetchRef(Clone clone, GitRemote remote, QString ref);
/// With `depth` commits of history each, or all of it for 0. A depth of 1 is all that a diff needs. The clone is
/// shallow from then on. Fails as `NotFound` if the remote will not give one of them.
Task<> fetchCommits(Clone clone, GitRemote remote, QStringList commits, int depth,
                    std::function<void(int percent)> progressed = {});
/// Those that `fetchCommits` has not brought, also as the history of others.
Task<QStringList> missingCommits(Clone clone, QStringList commits);
/// Without force and without hooks.
Task<> pushCommit(Clone clone, GitRemote remote, QString commit, QString branch);

Task<bool> isAncestor(Clone clone, QString ancestor, QString commit);
Task<QString> makeCommit(Clone clone, CommitDraft draft);
/// The tree and the parents of a commit.
Task<CommitDraft> readCommitDraft(Clone clone, QString commit);
/// What git makes of merging the two, with markers where they conflict. It takes git 2.38.
Task<QString> mergedTree(Clone clone, QString ours, QString theirs);
/// Between two commits or trees, for reading: with renames, and without the content of binary files.
Task<QByteArray> diffBetween(Clone clone, QString from, QString to);
/// The tree of `onto` with the change from `from` to `to` made in it. Fails as `Conflict` if that does not fit.
Task<QString> replayChange(Clone clone, QString from, QString to, QString onto, QStringList paths = {});

/// The tree of `commit` with those contents in files that it has, whose modes stay. Fails for what is no plain file.
Task<QString> treeWithFiles(Clone clone, QString commit, QMap<QString, QByteArray> contents);

/// A branch keeps unpublished work from being collected. An empty `commit` deletes it.
Task<> setBranch(Clone clone, QString branch, QString commit);

} // namespace proofdeck
