#include "app/forge/http/ratelimiter.h"

#include "app/forge/http/httpdialect.h"
#include "models/domain/target.h"

#include <QLocale>
#include <QScopeGuard>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

constexpr auto longestWait = 61s;

std::chrono::milliseconds timeUntil(const QDateTime &time)
{
    return std::chrono::milliseconds(time.isValid() ? QDateTime::currentDateTimeUtc().msecsTo(time) : 0);
}

QString clockTime(const QDateTime &time)
{
    return QLocale().toString(time.toLocalTime().time(), QLocale::ShortFormat);
}

} // namespace

Task<RateLimiter::Permit> RateLimiter::acquire(std::shared_ptr<RateLimiter> limiter, Connection connection,
                                               bool pausesBetweenWrites, bool isWrite)
{
    const NetworkPtr network = connection.network;
    const int foreground = connection.isBackground ? 0 : 1;
    limiter->m_waitingInForeground += foreground;
    const auto leave = qScopeGuard([&] {
        limiter->m_waitingInForeground -= foreground;
        QMetaObject::invokeMethod(limiter.get(), &RateLimiter::freed, Qt::QueuedConnection);
    });
    while (!network->isClosed()) {
        const auto blocked = limiter->timeBlocked();
        if (blocked > (connection.isBackground ? 0s : longestWait)
            || (connection.isBackground && timeUntil(limiter->m_reserveUntil) > 0s))
            co_return limiter->refusal(connection);
        const bool isFull = connection.isBackground ? limiter->m_running + limiter->m_waitingInForeground > 0
                                                    : limiter->m_running >= Network::mostAtOnce;
        const auto pause = pausesBetweenWrites && isWrite ? timeUntil(limiter->m_nextWrite) : 0ms;
        if (blocked > 0s)
            emit network->waitingForRateLimit(
                connection.server,
                Tr::tr("%1 limits the rate of requests. Waiting until %2…")
                    .arg(serverName(connection.server), limiter->m_blockedUntil.toLocalTime().time().toString()));
        if (std::max(blocked, pause) > 0s) {
            std::ignore = co_await sleepFor(network, std::max(blocked, pause));
        } else if (isFull) {
            co_await network->until(limiter.get(), &RateLimiter::freed);
        } else {
            ++limiter->m_running;
            if (isWrite)
                limiter->m_nextWrite = QDateTime::currentDateTimeUtc().addMSecs(4 * network->firstRetryDelay().count());
            co_return Permit(limiter.get(), [limiter](void *) {
                --limiter->m_running;
                QMetaObject::invokeMethod(limiter.get(), &RateLimiter::freed, Qt::QueuedConnection);
            });
        }
    }
    co_return cancelled();
}

bool RateLimiter::learnFrom(const HttpReply &reply, const HttpDialect &dialect)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const QByteArray remaining = reply.headers.value("x-ratelimit-remaining");
    const QDateTime reset = QDateTime::fromSecsSinceEpoch(reply.headers.value("x-ratelimit-reset").toLongLong());
    if (!remaining.isEmpty())
        m_reserveUntil =
            remaining.toInt() < reply.headers.value("x-ratelimit-limit").toInt() / 10 ? reset : QDateTime();

    const int retryAfter = reply.headers.value("retry-after").toInt();
    const bool isRefused = reply.status == 403 || reply.status == 429;
    const bool isRefusedInDialect = dialect.isRateRefusal && dialect.isRateRefusal(reply);
    if (!isRefused && !isRefusedInDialect)
        return false;
    if (retryAfter > 0)
        m_blockedUntil = now.addSecs(retryAfter);
    else if (remaining == "0")
        m_blockedUntil = std::max(reset, now).addSecs(1);
    else if (isRefusedInDialect)
        m_blockedUntil = now.addSecs(60);
    else
        return false;
    return true;
}

std::unexpected<Error> RateLimiter::refusal(const Connection &connection) const
{
    const QUrl &server = connection.server;
    if (timeBlocked() <= 0s)
        return failure(Error::Kind::RateLimited,
                       Tr::tr("Little of the rate limit of %1 is left, and that is kept for you until %2.")
                           .arg(serverName(server), clockTime(m_reserveUntil)));
    return failure(
        Error::Kind::RateLimited,
        Tr::tr("The rate limit of %1 is used up until %2.").arg(serverName(server), clockTime(m_blockedUntil)),
        connection.secret.isEmpty() ? Tr::tr("Try again then, or sign in to get more.") : Tr::tr("Try again then."));
}

std::chrono::milliseconds RateLimiter::timeBlocked() const
{
    return timeUntil(m_blockedUntil);
}

} // namespace proofdeck
