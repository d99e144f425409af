#include "app/review/load/compare.h"

#include "app/git/interdiff.h"
#include "app/review/account/accounts.h"
#include "app/review/load/cachecodec.h"
#include "app/review/load/readingclone.h"
#include "models/diff/diffparser.h"

namespace proofdeck {

namespace {

/// The server's merge base can lag behind a push, and is of no other version, so git finds each from the base branch.
Task<BranchVersion> branchVersionOf(Clone clone, GitRemote remote, Topic::Pull pull, QString head, VersionBase base)
{
    QStringList bases;
    if (!base.mergeBase.isEmpty())
        bases.append(base.mergeBase);
    if (base.branch == pull.baseBranch)
        co_return BranchVersion{head, bases << pull.revision.mergeBase, pull.baseTip};
    if (!bases.isEmpty())
        co_return BranchVersion{head, bases, {}};

    const QString advice = Tr::tr("Read all changes instead.");
    if (base.branch.isEmpty())
        co_return failure(
            Error::Kind::Refused,
            Tr::tr("The base changed after %1, and the server does not say what it was.").arg(shortCommit(head)),
            advice);
    const auto tip = co_await fetchRef(clone, remote, "refs/heads/"_L1 + base.branch);
    if (!tip)
        co_return failure(tip);
    if (tip->isEmpty())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The base changed from %1, and that branch is gone.").arg(base.branch), advice);
    co_return BranchVersion{head, {}, *tip};
}

Task<std::pair<QString, QString>> forkPointsOf(Clone clone, GitRemote remote, Topic topic, DiffScope scope)
{
    const Topic::Pull pull = *topic.pull;
    if (scope.kind == DiffScope::Kind::Commit) {
        const QStringList bases{pull.revision.mergeBase};
        co_return co_await fetchForkPoints(clone, remote, {scope.from, bases, {}}, {scope.to, bases, {}}, {});
    }
    const auto from = co_await branchVersionOf(clone, remote, pull, scope.from, scope.fromBase);
    if (!from)
        co_return failure(from);
    const auto to = co_await branchVersionOf(clone, remote, pull, scope.to, scope.toBase);
    if (!to)
        co_return failure(to);
    const QString merged = topic.state == Topic::State::Merged ? pull.revision.head : QString();
    co_return co_await fetchForkPoints(clone, remote, *from, *to, merged);
}

QString cacheKeyOf(const QString &what, const Topic &topic, const DiffScope &scope)
{
    return QStringList{what,     scope.from,          scope.fromBase.branch,  scope.fromBase.mergeBase,
                       scope.to, scope.toBase.branch, scope.toBase.mergeBase, topic.revision().mergeBase}
        .join(u' ');
}

Task<Interdiff> fetchInterdiff(Services services, Topic topic, DiffScope scope)
{
    const auto locked = co_await lockReadingClone(services, services.network, topic);
    if (!locked)
        co_return failure(locked);
    const auto bases = co_await forkPointsOf(locked->clone, locked->remote, topic, scope);
    if (!bases)
        co_return failure(bases);
    co_return co_await diffRevisions(locked->clone, {bases->first, scope.from}, {bases->second, scope.to});
}

Error goneError(const Topic &topic, const DiffScope &scope, const QString &gitSaid)
{
    const QStringList commits{scope.from, scope.to, scope.fromBase.mergeBase, scope.toBase.mergeBase,
                              topic.pull->baseTip};
    const auto named = std::ranges::find_if(
        commits, [&](const QString &commit) { return !commit.isEmpty() && gitSaid.contains(commit); });
    const QString commit = named == commits.end() ? scope.from : *named;
    return {Error::Kind::NotFound,
            (scope.kind == DiffScope::Kind::SinceReview && commit == scope.from
                 ? Tr::tr("The commit that you reviewed, %1, is gone from %2.")
                 : Tr::tr("The commit %1 is gone from %2."))
                .arg(shortCommit(commit), serverName(topic.ref.repo.server)),
            Tr::tr("A server drops commits some time after a force-push. Read all changes instead.")};
}

} // namespace

Task<Comparison> compareVersions(Services services, Topic topic, DiffScope scope)
{
    if (scope.isEmpty())
        co_return Comparison{scope};
    const DiskCache cache = cacheOf(services, topic.ref.repo.server);
    const QString key = cacheKeyOf(u"comparison"_s, topic, scope);
    if (auto kept = decodeFromCache<Comparison>(cache.get(key))) {
        kept->scope = scope;
        co_return *kept;
    }
    const auto made = co_await fetchInterdiff(services, topic, scope);
    if (!made)
        co_return std::unexpected(
            made.error().kind == Error::Kind::NotFound ? goneError(topic, scope, made.error().message) : made.error());
    DiffParser parser;
    parser.feed(made->patch);
    if (const auto parsed = parser.finish(); !parsed)
        co_return failure(parsed);
    const Comparison comparison{scope, Diff(parser.takeFiles()), made->isRebased, made->conflicts};
    cache.put(key, [comparison] { return encodeForCache(comparison); });
    cache.trim();
    co_return comparison;
}

Task<std::pair<QString, QString>> findMergeBases(Services services, Topic topic, DiffScope scope)
{
    const DiskCache cache = cacheOf(services, topic.ref.repo.server);
    const QString key = cacheKeyOf(u"merge bases"_s, topic, scope);
    if (const QStringList kept = QString::fromLatin1(cache.get(key).value_or(QByteArray())).split(u' ');
        kept.size() == 2)
        co_return std::pair(kept.first(), kept.last());
    const auto locked = co_await lockReadingClone(services, services.network, topic);
    if (!locked)
        co_return failure(locked);
    const auto bases = co_await forkPointsOf(locked->clone, locked->remote, topic, scope);
    if (!bases && bases.error().kind == Error::Kind::NotFound)
        co_return std::unexpected(goneError(topic, scope, bases.error().message));
    if (bases)
        cache.put(key, [bases] { return QString(bases->first + u' ' + bases->second).toLatin1(); });
    co_return bases;
}

} // namespace proofdeck
