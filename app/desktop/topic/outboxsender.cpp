#include "app/desktop/topic/outboxsender.h"

#include <QTimer>

namespace proofdeck {

namespace {

constexpr std::chrono::seconds shortestOutboxDelay(15);
constexpr std::chrono::seconds longestOutboxDelay(600);

} // namespace

OutboxSender::OutboxSender(Services services) : m_services(std::move(services)), m_delay(shortestOutboxDelay)
{
    QTimer::singleShot(0, this, &OutboxSender::sendNow);
}

Result<> OutboxSender::queue(const ReviewSnapshot &snapshot, const ReviewPlan &plan)
{
    auto queued = queueReview(m_services, snapshot, plan);
    refresh();
    return queued;
}

Result<> OutboxSender::cancel(const TopicRef &ref)
{
    auto removed = outboxStore(m_services, ref).remove();
    emit changed();
    return removed;
}

void OutboxSender::sendNow()
{
    m_alarm.reset();
    const auto entries = listOutbox(m_services);
    // The inbox shows this error.
    if (!entries) {
        retryLater();
        return;
    }
    for (const OutboxEntry &entry : *entries) {
        if (!entry.review.isWaiting() || m_sending.contains(entry.ref.key()))
            continue;
        m_sending.insert(entry.ref.key());
        whenDone(sendQueuedReview(m_services, entry.ref), this, std::bind_front(&OutboxSender::finish, this, entry));
    }
}

void OutboxSender::refresh()
{
    if (const auto entries = listOutbox(m_services); !entries || !entries->isEmpty())
        retryLater();
    emit changed();
}

void OutboxSender::finish(const OutboxEntry &entry, const Result<Receipt> &receipt)
{
    m_sending.remove(entry.ref.key());
    if (receipt) {
        m_delay = shortestOutboxDelay;
        emit changed();
        emit sent(entry.ref, entry.review.verdict, *receipt);
        return;
    }

    const auto queued = outboxStore(m_services, entry.ref).load();
    if (queued && *queued && !(*queued)->isWaiting()) {
        emit changed();
        emit heldBack(entry.ref, (*queued)->problem);
        return;
    }
    const bool isOffline = receipt.error().kind == Error::Kind::Unreachable;
    m_delay = isOffline ? shortestOutboxDelay : std::min(2 * m_delay, longestOutboxDelay);
    refresh();
}

void OutboxSender::retryLater()
{
    if (m_alarm)
        return;
    m_alarm = std::make_unique<QObject>();
    m_services.clock->after(m_delay, m_alarm.get(),
                            [this] { QMetaObject::invokeMethod(this, &OutboxSender::sendNow, Qt::QueuedConnection); });
}

} // namespace proofdeck
