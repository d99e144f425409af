#include "app/forge/rategate.h"

#include "app/forge/httpclient.h"
#include "models/domain/target.h"

#include <QLocale>
#include <QScopeGuard>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

constexpr auto longestWait = 61s;
/// As many as Qt has connections to a host. More would use up their time limit waiting for one.
constexpr int mostAtOnce = 6;

std::chrono::milliseconds timeUntil(const QDateTime &time)
{
    return std::chrono::milliseconds(time.isValid() ? QDateTime::currentDateTimeUtc().msecsTo(time) : 0);
}

QString clockTime(const QDateTime &time)
{
    return QLocale().toString(time.toLocalTime().time(), QLocale::ShortFormat);
}

} // namespace

Task<RateGate::Pass> RateGate::enter(std::shared_ptr<RateGate> gate, Connection connection, bool isPaced, bool isWrite)
{
    const NetworkPtr network = connection.network;
    const int front = connection.isBackground ? 0 : 1;
    gate->m_waitingInFront += front;
    const auto leave = qScopeGuard([&] {
        gate->m_waitingInFront -= front;
        QMetaObject::invokeMethod(gate.get(), &RateGate::freed, Qt::QueuedConnection);
    });
    while (!network->isClosed()) {
        const auto blocked = gate->timeBlocked();
        if (blocked > (connection.isBackground ? 0s : longestWait)
            || (connection.isBackground && timeUntil(gate->m_scarceUntil) > 0s))
            co_return gate->refusal(connection);
        const bool isFull =
            connection.isBackground ? gate->m_running + gate->m_waitingInFront > 0 : gate->m_running >= mostAtOnce;
        const auto pause = isPaced && isWrite ? timeUntil(gate->m_nextWrite) : 0ms;
        if (blocked > 0s)
            emit network->heldUp(
                connection.server,
                Tr::tr("%1 limits the rate of requests. Waiting until %2…")
                    .arg(serverName(connection.server), gate->m_blockedUntil.toLocalTime().time().toString()));
        if (std::max(blocked, pause) > 0s) {
            std::ignore = co_await sleepFor(network, std::max(blocked, pause));
        } else if (isFull) {
            co_await network->until(gate.get(), &RateGate::freed);
        } else {
            ++gate->m_running;
            if (isWrite)
                gate->m_nextWrite = QDateTime::currentDateTimeUtc().addMSecs(4 * network->firstRetryDelay().count());
            co_return Pass(gate.get(), [gate](void *) {
                --gate->m_running;
                QMetaObject::invokeMethod(gate.get(), &RateGate::freed, Qt::QueuedConnection);
            });
        }
    }
    co_return cancelled();
}

bool RateGate::note(const HttpReply &reply)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QByteArray remaining = reply.headers.value("x-ratelimit-remaining");
    const QDateTime reset = QDateTime::fromSecsSinceEpoch(reply.headers.value("x-ratelimit-reset").toLongLong());
    if (!remaining.isEmpty())
        m_scarceUntil = remaining.toInt() < reply.headers.value("x-ratelimit-limit").toInt() / 10 ? reset : QDateTime();

    const int retryAfter = reply.headers.value("retry-after").toInt();
    // GraphQL says it with status 200.
    const bool isRefused = reply.status == 403 || reply.status == 429;
    const bool isRefusedByGraph =
        reply.status == 200 && reply.body.startsWith(R"({"errors")") && reply.body.left(200).contains("\"RATE_LIMIT");
    const bool isSpent = remaining == "0" && (isRefused || isRefusedByGraph);
    const bool isTooFast =
        isRefusedByGraph || (isRefused && (retryAfter > 0 || reply.body.contains("secondary rate limit")));
    if (!isSpent && !isTooFast)
        return false;
    m_blockedUntil = retryAfter > 0 ? now.addSecs(retryAfter)
        : isSpent                   ? std::max(reset, now).addSecs(1)
                                    : now.addSecs(60);
    return true;
}

std::unexpected<Error> RateGate::refusal(const Connection &connection) const
{
    const QUrl &server = connection.server;
    if (timeBlocked() <= 0s)
        return failure(Error::Kind::RateLimited,
                       Tr::tr("Little of the rate limit of %1 is left, and that is kept for you until %2.")
                           .arg(serverName(server), clockTime(m_scarceUntil)));
    return failure(
        Error::Kind::RateLimited,
        Tr::tr("The rate limit of %1 is used up until %2.").arg(serverName(server), clockTime(m_blockedUntil)),
        connection.secret.isEmpty() ? Tr::tr("Try again then, or sign in to get more.") : Tr::tr("Try again then."));
}

std::chrono::milliseconds RateGate::timeBlocked() const
{
    return timeUntil(m_blockedUntil);
}

} // namespace proofdeck
