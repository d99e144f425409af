#include "app/git/interdiff.h"

namespace proofdeck {

namespace {

/// Enough for nearly every branch, for one that is far behind, and all.
constexpr std::array historyDepths{64, 2048, 0};

/// Empty if the clone lacks a commit, or its history ends too soon.
Task<QString> forkPoint(Clone clone, QString commit, QString base)
{
    const auto found = co_await clone.git().line({u"merge-base"_s, commit, base});
    co_return found || found.error().kind != Error::Kind::Refused ? found : QString();
}

Task<std::pair<QString, QString>> fetchForkPoints(Clone clone, GitRemote remote, QString from, QString to, QString base)
{
    for (size_t attempt = 0;; ++attempt) {
        const auto before = co_await forkPoint(clone, from, base);
        const auto after = before ? co_await forkPoint(clone, to, base) : before;
        if (!after)
            co_return failure(after);
        if (!before->isEmpty() && !after->isEmpty())
            co_return std::pair(*before, *after);
        if (attempt == historyDepths.size())
            co_return failure(Error::Kind::Refused,
                              Tr::tr("%1 and %2 have no history in common.")
                                  .arg(shortCommit(before->isEmpty() ? from : to), shortCommit(base)));
        QStringList commits{from, to, base};
        commits.removeDuplicates();
        if (const auto fetched = co_await fetchCommits(clone, remote, commits, historyDepths[attempt]); !fetched)
            co_return failure(fetched);
    }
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

Task<Interdiff> diffVersions(Clone clone, GitRemote remote, QString from, QString to, QString base)
{
    if (!std::ranges::all_of(QStringList{from, to, base}, isCommitId))
        co_return failure(Error::Kind::Refused, Tr::tr("The server does not name both commits and their base."));
    const auto bases = co_await fetchForkPoints(clone, remote, from, to, base);
    if (!bases)
        co_return failure(bases);
    if (bases->first == bases->second)
        co_return co_await mapped(diffBetween(clone, from, to),
                                  [](const QByteArray &patch) { return Interdiff{patch}; });

    const auto root = co_await standIn(clone, bases->first, {});
    const auto earlier = root ? co_await standIn(clone, from, {*root}) : root;
    const auto newBase = earlier ? co_await standIn(clone, bases->second, {*root}) : earlier;
    const auto merged = newBase ? co_await clone.git()
                                      .withSetting(u"merge.conflictStyle"_s, u"merge"_s)
                                      .allowingStatus1()
                                      .run({u"merge-tree"_s, u"--write-tree"_s, u"--name-only"_s, u"--no-messages"_s,
                                            u"-z"_s, *earlier, *newBase})
                                : failure(newBase);
    if (!merged)
        co_return failure(merged);
    QStringList fields = QString::fromUtf8(*merged).split(QChar(0), Qt::SkipEmptyParts);
    auto patch = co_await diffBetween(clone, fields.value(0), to);
    if (!patch)
        co_return failure(patch);
    patch->replace(earlier->toLatin1(), "the earlier version").replace(newBase->toLatin1(), "the base branch");
    co_return Interdiff{*patch, true, fields.mid(1)};
}

} // namespace proofdeck
