#include "app/system/lifetime.h"

#include <QTimer>

namespace proofdeck {

LifetimePtr Lifetime::within(const Lifetime &outer)
{
    auto inner = std::make_shared<Lifetime>();
    inner->m_closed = outer.m_closed;
    inner->m_isInBackground = outer.m_isInBackground;
    connect(&outer, &Lifetime::closing, inner.get(), &Lifetime::close);
    return inner;
}

LifetimePtr Lifetime::within(const Lifetime &outer, std::chrono::milliseconds limit)
{
    auto inner = within(outer);
    // Held while it closes, since the tasks that this wakes may let go of it.
    QTimer::singleShot(limit, inner.get(), [weak = std::weak_ptr(inner)] { weak.lock()->close(); });
    return inner;
}

LifetimePtr Lifetime::inBackground(const Lifetime &outer)
{
    auto inner = within(outer);
    inner->m_isInBackground = true;
    return inner;
}

void Lifetime::close()
{
    m_closed = true;
    emit closing();
}

std::unexpected<Error> cancelled()
{
    return failure(Error::Kind::Cancelled, Tr::tr("Cancelled."));
}

Task<> sleepFor(LifetimePtr lifetime, std::chrono::milliseconds duration)
{
    QTimer timer;
    timer.start(duration);
    co_await lifetime->until(&timer, &QTimer::timeout);
    if (lifetime->isClosed())
        co_return cancelled();
    co_return Result<>();
}

} // namespace proofdeck
