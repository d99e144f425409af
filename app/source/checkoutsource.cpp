#include "app/source/checkoutsource.h"

#include "app/review/load/storeddraft.h"
#include "app/review/local/checkoutload.h"

namespace proofdeck {

namespace {

/// What `scope` has come to mean in `snapshot`. Absent if that is nothing, as after a round or for a commit that is
/// gone.
std::optional<DiffScope> scopeNow(const DiffScope &scope, const ReviewSnapshot &snapshot,
                                  const ReviewSnapshot &previous)
{
    switch (scope.kind) {
    case DiffScope::Kind::SinceReview:
        if (const auto since = sinceLastReview(snapshot, {}))
            return *since;
        return std::nullopt;
    case DiffScope::Kind::Uncommitted:
        return scopeOfUncommitted(snapshot);
    case DiffScope::Kind::Commit:
        return std::ranges::count(snapshot.commits, scope.to, &Commit::id) > 0 ? std::optional(scope) : std::nullopt;
    case DiffScope::Kind::Versions:
        if (scope.to != previous.topic.revision().head)
            return scope;
        return scopeBetween({scope.from, {}, scope.fromBase}, versionOf(snapshot));
    }
    std::unreachable();
}

Task<OpenReview> openCheckout(Services services, Checkout checkout, FileStore files, ChangeSource::Request request)
{
    const auto snapshot = co_await loadCheckout(services, checkout, request.previous, request.progress.files);
    if (!snapshot)
        co_return failure(snapshot);

    std::optional<Comparison> comparison = request.comparison;
    const auto scope = comparison ? scopeNow(comparison->scope, **snapshot, *request.previous) : std::nullopt;
    if (!scope) {
        comparison.reset();
    } else if (*scope != comparison->scope) {
        const auto made = co_await compareInCheckout(services, *snapshot, *scope);
        if (!made)
            co_return failure(made);
        const Diff shown = comparison->diff;
        comparison = *made;
        comparison->diff = reusingFiles(made->diff, shown);
    }

    // Last, so that it has all that was typed meanwhile.
    auto opened = co_await placeStoredDraft(services, files, *snapshot);
    if (opened)
        opened->comparison = comparison;
    co_return opened;
}

} // namespace

CheckoutSource::CheckoutSource(Services services, Checkout checkout)
    : m_services(std::move(services))
    , m_checkout(std::move(checkout))
    , m_files(filesOfCheckout(m_services, m_checkout))
{
}

Task<OpenReview> CheckoutSource::open(const Request &request)
{
    return openCheckout(m_services, m_checkout, m_files, request);
}

Task<Comparison> CheckoutSource::compare(const SnapshotPtr &snapshot, const DiffScope &scope)
{
    return compareInCheckout(m_services, snapshot, scope);
}

std::optional<CodeStore> CheckoutSource::code(const ReviewSnapshot & /*snapshot*/) const
{
    return codeOfCheckout(m_services, m_checkout);
}

} // namespace proofdeck
