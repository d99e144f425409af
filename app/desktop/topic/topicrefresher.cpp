#include "app/desktop/topic/topicrefresher.h"

#include "app/review/account/accounts.h"

namespace proofdeck {

namespace {

constexpr std::chrono::seconds pollInterval(60);
constexpr std::chrono::seconds offlineInterval(15);
constexpr std::chrono::seconds newHeadInterval(4);
/// For an error that waiting may not mend, and for a reader without a token, whom GitHub allows 60 requests an hour.
constexpr std::chrono::seconds slowInterval(600);
constexpr int pollsPerLoad = 5;

Task<bool> hasChangedSince(Services services, SnapshotPtr snapshot)
{
    const Topic &known = snapshot->topic;
    const auto forge = co_await connectTo(services.inBackground(), known.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto topic = co_await (*forge)->topics().topic(known.ref);
    if (!topic)
        co_return failure(topic);
    co_return topic->stamp != known.stamp
        || topic->revision().head != (snapshot->newerHead.isEmpty() ? known.revision().head : snapshot->newerHead);
}

} // namespace

TopicRefresher::TopicRefresher(ReviewDocument &document, ReviewLoader &loader) : m_document(document), m_loader(loader)
{
    connect(&loader, &ReviewLoader::loaded, this, [this](const OpenReview &opened, const SnapshotPtr &previous) {
        const ReviewSnapshot &snapshot = *opened.snapshot;
        m_pollsSinceLoad = 0;
        m_looksForChecks = !snapshot.checks.isEmpty() ? 0
            : previous && !previous->checks.isEmpty() ? 4
                                                      : std::max(0, m_looksForChecks - 1);
        restart(false,
                snapshot.viewer.login.isEmpty() ? slowInterval
                    : m_looksForChecks > 0      ? newHeadInterval
                                                : pollInterval);
    });
    connect(&loader, &ReviewLoader::failed, this, [this](const Error &error) {
        restart(true,
                error.kind == Error::Kind::Unreachable ? offlineInterval
                    : error.isDenial()                 ? slowInterval
                                                       : 2 * pollInterval);
    });
}

void TopicRefresher::restart(bool hasFailed, std::chrono::seconds delay)
{
    m_hasFailed = hasFailed;
    m_next = std::make_unique<QObject>();
    m_document.services.clock->after(
        delay, m_next.get(), [this] { QMetaObject::invokeMethod(this, &TopicRefresher::poll, Qt::QueuedConnection); });
}

void TopicRefresher::poll()
{
    const SnapshotPtr snapshot = m_document.snapshot;
    restart(m_hasFailed, pollInterval);
    if (m_loader.isLoading() || m_document.editor.isSending())
        return;
    if (!snapshot || m_hasFailed || m_looksForChecks > 0 || ++m_pollsSinceLoad >= pollsPerLoad
        || snapshot->viewer.login.isEmpty()
        || std::ranges::count(snapshot->checks, Check::State::Pending, &Check::state) > 0) {
        m_loader.refreshQuietly();
        return;
    }
    whenDone(hasChangedSince(m_document.services, snapshot), m_next.get(), [this](const Result<bool> &hasChanged) {
        if (hasChanged.value_or(true) && !m_document.editor.isSending())
            m_loader.refreshQuietly();
    });
}

} // namespace proofdeck
