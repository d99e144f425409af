#include "app/review/local/checkoutload.h"

#include "app/git/interdiff.h"
#include "app/git/workingfiles.h"
#include "app/review/local/remoterepository.h"
#include "app/review/local/rounds.h"
#include "app/system/threadpool.h"
#include "models/diff/diffparser.h"

namespace proofdeck {

namespace {

/// What `readCheckout` needs, and may use on its own thread.
struct CheckoutRequest
{
    Folders folders;
    Checkout checkout;
    SnapshotPtr previous;
    /// Called on that thread.
    FileProgress progress;
};

struct CheckoutReading
{
    ReviewSnapshot snapshot;
    QString remoteAddress;
};

Result<QList<FilePtr>> parseGitDiff(const Result<QByteArray> &patch)
{
    if (!patch)
        return failure(patch);
    DiffParser parser;
    parser.feed(*patch);
    if (const auto parsed = parser.finish(); !parsed)
        return failure(parsed);
    return parser.takeFiles();
}

/// We never fetch, since that would change the checkout's repository.
Error withPartialCloneAdvice(Error error, const CheckoutState &state, const QString &mergeBase)
{
    if (state.settings.keys().filter(QRegularExpression(uR"(\.promisor\z)"_s)).isEmpty())
        return error;
    error.advice =
        Tr::tr("This partial clone lacks some files of the base. Run “git diff %1” once, which fetches them.")
            .arg(shortCommit(mergeBase));
    return error;
}

ReviewSnapshot snapshotOf(const Checkout &checkout, const CheckoutState &state, const RecordedVersion &version,
                          const QString &mergeBase)
{
    ReviewSnapshot snapshot;
    snapshot.viewer = {state.settings.value(u"user.name"_s, Tr::tr("You"))};
    snapshot.topic.title =
        u"%1 (%2)"_s.arg(checkout.label(), checkout.branch.isEmpty() ? Tr::tr("detached") : checkout.branch);
    snapshot.topic.author = snapshot.viewer;
    snapshot.topic.pull = {
        .revision = {mergeBase, version.commit}, .baseBranch = state.baseName, .headBranch = checkout.branch};
    snapshot.local = {.id = checkout,
                      .lastCommit = state.head.isEmpty() ? mergeBase : state.head,
                      .isMerging = !state.mergeHeads.isEmpty(),
                      .ignored = version.ignored};
    if (!version.leftOut.isEmpty()) {
        constexpr qsizetype mostNamed = 5;
        snapshot.warnings.append({Error::Kind::TooLarge,
                                  Tr::tr("%n changed files are not shown: %1.", nullptr, int(version.leftOut.size()))
                                      .arg(version.leftOut.mid(0, mostNamed).join(", "_L1))});
    }
    return snapshot;
}

Task<CheckoutReading> readCheckout(CheckoutRequest request, LifetimePtr lifetime)
{
    const Checkout checkout = request.checkout;
    const auto location = locateCheckout(checkout.folder);
    if (!location)
        co_return failure(location);
    if (location->folder != checkout.folder)
        co_return failure(Error::Kind::NotFound, Tr::tr("%1 is no longer a git checkout.").arg(checkout.folder));
    if (location->branch != checkout.branch)
        co_return failure(Error::Kind::HeadMoved, Tr::tr("%1 is now on another branch.").arg(checkout.label()));

    const auto state = co_await readCheckoutState(lifetime, *location, checkout.base);
    if (!state)
        co_return failure(state);
    const auto store = openVersionStore(lifetime, request.folders.data, *location);
    if (!store)
        co_return failure(store);
    pruneVersions(store->folder);
    auto findingBase = findMergeBase(*store, *state);
    const auto files =
        openWorkingFiles(*store, *state, {request.folders.data, request.folders.config, request.folders.cache});
    const auto mergeBase = co_await findingBase;
    if (!files)
        co_return failure(files);
    if (!mergeBase)
        co_return failure(mergeBase);

    Diff known = request.previous ? request.previous->diff : Diff();
    if (request.progress) {
        // The recorded version is what counts, and it reports any trouble.
        known = Diff(parseGitDiff(co_await diffTrackedFiles(*files, *mergeBase)).value_or(QList<FilePtr>()));
        request.progress(known.files());
    }
    auto listing = listCommits(*store, *state, *mergeBase);
    const auto version = co_await recordVersion(*files);
    const auto commits = co_await listing;
    if (!version)
        co_return failure(version);
    if (!commits)
        co_return failure(commits);

    ReviewSnapshot snapshot = snapshotOf(checkout, *state, *version, *mergeBase);
    snapshot.commits = *commits;
    snapshot.diff = known;
    if (!request.previous || request.previous->topic.revision() != snapshot.topic.revision()) {
        const auto changed = parseGitDiff(co_await diffBetween(*store, *mergeBase, version->commit));
        if (!changed)
            co_return std::unexpected(withPartialCloneAdvice(changed.error(), *state, *mergeBase));
        snapshot.diff = reusingFiles(Diff(*changed), known);
    }
    co_return CheckoutReading{snapshot, state->remoteAddress()};
}

FileProgress onMainThread(const FileProgress &progress)
{
    if (!progress)
        return {};
    return [progress](const QList<FilePtr> &files) {
        QMetaObject::invokeMethod(qApp, [=] { progress(files); }, Qt::QueuedConnection);
    };
}

Task<QByteArray> readFromVersionStore(Clone store, QString commit, QString path)
{
    const auto type = co_await store.git().line({u"cat-file"_s, u"-t"_s, commit + u':' + path});
    if (!type && type.error().kind != Error::Kind::Refused)
        co_return failure(type);
    if (!type || *type != "blob"_L1)
        co_return failure(Error::Kind::NotFound, Tr::tr("There is no file %1 at %2.").arg(path, shortCommit(commit)));
    co_return co_await store.git().run({u"cat-file"_s, u"blob"_s, commit + u':' + path});
}

Task<Interdiff> diffScope(Clone store, DiffScope scope)
{
    if (scope.kind == DiffScope::Kind::SinceReview || scope.kind == DiffScope::Kind::Versions)
        co_return co_await diffRevisions(store, {scope.fromBase.mergeBase, scope.from},
                                         {scope.toBase.mergeBase, scope.to});
    Result<QString> from = scope.from;
    if (from->isEmpty())
        from = co_await emptyCommit(store);
    if (!from)
        co_return failure(from);
    co_return co_await mapped(diffBetween(store, *from, scope.to),
                              [](const QByteArray &patch) { return Interdiff{patch}; });
}

} // namespace

Result<Checkout> findCheckout(const QString &path, const QString &base)
{
    const auto location = locateCheckout(path);
    if (!location)
        return failure(location);
    return Checkout{location->folder, location->branch, base};
}

Task<SnapshotPtr> loadCheckout(Services services, Checkout checkout, SnapshotPtr previous, FileProgress progress)
{
    // A dozen short programs follow one another, and none of them should wait for a window that is being built.
    const CheckoutRequest request{services.folders, checkout, previous, onMainThread(progress)};
    auto reading = co_await runTaskOnThreadPool(services.network, std::bind_front(readCheckout, request));
    if (!reading)
        co_return failure(reading);
    reading->snapshot.topic.ref.repo = repositoryOfRemote(services, reading->remoteAddress).value_or(RepoRef());
    co_return co_await withRounds(services, filesOfCheckout(services, checkout), reading->snapshot);
}

Task<Comparison> compareInCheckout(Services services, SnapshotPtr snapshot, DiffScope scope)
{
    if (scope.isEmpty())
        co_return Comparison{scope};
    const auto made = co_await diffScope(versionStoreOf(services, *snapshot->local->id.checkout()), scope);
    if (!made)
        co_return failure(made);
    const auto files = parseGitDiff(made->patch);
    if (!files)
        co_return failure(files);
    co_return Comparison{scope, Diff(*files), made->isRebased, made->conflicts};
}

Clone versionStoreOf(const Services &services, const Checkout &checkout)
{
    return {services.network, versionStoreFolder(services.folders.data, checkout.folder)};
}

FileStore filesOfCheckout(const Services &services, const Checkout &checkout)
{
    const Clone store = versionStoreOf(services, checkout);
    return FileStore(std::bind_front(readFromVersionStore, store), [store] { return std::optional(store); });
}

CodeStore codeOfCheckout(const Services &services, const Checkout &checkout)
{
    return CodeStore([folder = versionStoreOf(services, checkout).folder](
                         const LifetimePtr &lifetime, const QStringList &, int depth, const FetchListener &) {
        if (depth == 1)
            return readyTask<Clone>(Clone{lifetime, folder});
        return readyTask<Clone>(
            failure(Error::Kind::NotFound, Tr::tr("The checkout does not have that part of the history.")));
    });
}

} // namespace proofdeck
