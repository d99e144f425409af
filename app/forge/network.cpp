#include "app/forge/network.h"

#include <QTimer>

namespace proofdeck {

Network::Network(std::chrono::milliseconds firstRetryDelay) : m_firstRetryDelay(firstRetryDelay) {}

void Network::close()
{
    m_closed = true;
    emit closing();
}

std::unexpected<Error> cancelled()
{
    return failure(Error::Kind::Cancelled, Tr::tr("Cancelled."));
}

Task<> sleepFor(NetworkPtr network, std::chrono::milliseconds duration)
{
    QTimer timer;
    timer.start(duration);
    co_await network->until(&timer, &QTimer::timeout);
    if (network->isClosed())
        co_return cancelled();
    co_return Result<>();
}

} // namespace proofdeck
