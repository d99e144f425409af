#include "app/git/interdiff.h"

namespace proofdeck {

namespace {

/// Enough for nearly every branch, for one that is far behind, and all.
constexpr std::array historyDepths{64, 2048, 0};

QStringList baseCommitsOf(const BranchVersion &version)
{
    return version.baseTip.isEmpty() ? version.bases : version.bases + QStringList{version.baseTip};
}

/// The newest commit that `head` shares with any of `bases`. Empty if the clone lacks a commit, or if it is shallow
/// and its history ends too soon to tell.
Task<QString> newestCommonCommit(Clone clone, QString head, QStringList bases, bool isShallow)
{
    const auto found = co_await clone.git().line(QStringList{u"merge-base"_s, head} + bases);
    if (!found)
        co_return found.error().kind == Error::Kind::Refused ? Result<QString>() : found;
    if (!isShallow)
        co_return found;

    // Where history is cut off, a commit seems to have no parents. A newer common one could lie behind it.
    const auto time = co_await clone.git().line(
        {u"rev-list"_s, u"--max-count=1"_s, u"--no-commit-header"_s, u"--format=%ct"_s, *found});
    if (!time)
        co_return time;
    const auto cuts = co_await clone.git().run(
        QStringList{u"rev-list"_s, u"--max-parents=0"_s, "--max-age="_L1 + *time, u'^' + *found, head} + bases);
    if (!cuts)
        co_return failure(cuts);
    co_return cuts->isEmpty() ? *found : QString();
}

/// Empty as above.
Task<QString> forkPoint(Clone clone, BranchVersion version, QString merged, bool isShallow)
{
    const auto found = co_await newestCommonCommit(clone, version.head, baseCommitsOf(version), isShallow);
    if (!found || found->isEmpty() || merged.isEmpty() || version.bases.isEmpty())
        co_return found;

    // Since the merge, the tip also holds the branch's own commits.
    const auto isOwn = co_await isAncestor(clone, *found, merged);
    if (!isOwn)
        co_return isOwn.error().kind == Error::Kind::Refused ? Result<QString>() : failure(isOwn);
    if (!*isOwn)
        co_return found;
    co_return co_await newestCommonCommit(clone, version.head, version.bases, isShallow);
}

/// With the files of `commit`. `git merge-tree` can be told a merge base only from git 2.40 on, so it is given commits
/// that have no other.
Task<QString> standIn(Clone clone, QString commit, QStringList parents)
{
    return makeCommit(
        std::move(clone),
        {commit + "^{tree}"_L1, std::move(parents), commit, {u"Proofdeck"_s, {}, u"proofdeck@invalid"_s}});
}

} // namespace

Task<std::pair<QString, QString>> fetchForkPoints(Clone clone, GitRemote remote, BranchVersion from, BranchVersion to,
                                                  QString merged)
{
    QStringList commits = QStringList{from.head, to.head} + baseCommitsOf(from) + baseCommitsOf(to);
    if (!merged.isEmpty())
        commits.append(merged);
    commits.removeDuplicates();
    if (!std::ranges::all_of(commits, isCommitId) || baseCommitsOf(from).isEmpty() || baseCommitsOf(to).isEmpty())
        co_return failure(Error::Kind::Refused, Tr::tr("The server does not name both commits and their base."));

    for (size_t attempt = 0;; ++attempt) {
        const bool isShallow = attempt < historyDepths.size();
        const auto after = co_await forkPoint(clone, to, merged, isShallow);
        if (!after)
            co_return failure(after);
        Result<QString> before;
        // What the later base has of the earlier version is no longer that version's own.
        if (!after->isEmpty())
            before = co_await forkPoint(clone, {from.head, from.bases + QStringList{*after}, from.baseTip}, merged,
                                        isShallow);
        if (!before)
            co_return failure(before);
        if (!before->isEmpty())
            co_return std::pair(*before, *after);

        if (!isShallow)
            co_return failure(Error::Kind::Refused,
                              Tr::tr("%1 and its base have no history in common.")
                                  .arg(shortCommit(after->isEmpty() ? to.head : from.head)));
        if (const auto fetched = co_await fetchCommits(clone, remote, commits, historyDepths[attempt]); !fetched)
            co_return failure(fetched);
    }
}

Task<Interdiff> diffRevisions(Clone clone, Revision from, Revision to)
{
    if (from.mergeBase == to.mergeBase)
        co_return co_await mapped(diffBetween(clone, from.head, to.head),
                                  [](const QByteArray &patch) { return Interdiff{patch}; });

    const auto carried = co_await mergeChanges(clone, from.mergeBase, from.head, to.mergeBase);
    if (!carried)
        co_return failure(carried);
    auto patch = co_await diffBetween(clone, carried->tree, to.head);
    if (!patch)
        co_return failure(patch);
    patch->replace(carried->ourName.toLatin1(), "the earlier version")
        .replace(carried->theirName.toLatin1(), "the base branch");
    co_return Interdiff{*patch, true, carried->conflicts};
}

Task<MergedChanges> mergeChanges(Clone clone, QString base, QString ours, QString theirs)
{
    const auto root = co_await standIn(clone, base, {});
    if (!root)
        co_return failure(root);
    const auto ourSide = co_await standIn(clone, ours, {*root});
    if (!ourSide)
        co_return failure(ourSide);
    const auto theirSide = co_await standIn(clone, theirs, {*root});
    if (!theirSide)
        co_return failure(theirSide);
    const Git merging = clone.git().withSetting(u"merge.conflictStyle"_s, u"merge"_s).allowingStatus1();
    const auto merged = co_await merging.run(
        {u"merge-tree"_s, u"--write-tree"_s, u"--name-only"_s, u"--no-messages"_s, u"-z"_s, *ourSide, *theirSide});
    if (!merged)
        co_return failure(merged);
    const QStringList fields = QString::fromUtf8(*merged).split(QChar(0), Qt::SkipEmptyParts);
    co_return MergedChanges{fields.value(0), fields.mid(1), *ourSide, *theirSide};
}

} // namespace proofdeck
