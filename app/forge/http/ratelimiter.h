#pragma once

#include "app/forge/http/network.h"

#include <QDateTime>

namespace proofdeck {

struct HttpDialect;
struct HttpReply;

/// One rate limit, shared by all connections of an account to a server.
///
/// What a person asked for waits out a limit of up to a minute. Background work goes one request at a time, only while
/// nothing else runs, and leaves the last tenth of the limit alone.
class RateLimiter : public QObject
{
    Q_OBJECT

public:
    /// Held for as long as the request runs.
    using Permit = std::shared_ptr<void>;

    /// Lets few requests run at once, and with `pausesBetweenWrites` keeps writes a second apart.
    /// Fails as `RateLimited`.
    static Task<Permit> acquire(std::shared_ptr<RateLimiter> limiter, Connection connection, bool pausesBetweenWrites,
                                bool isWrite);

    /// True if the reply is a refusal for the rate, which the server did not act on.
    bool learnFrom(const HttpReply &reply, const HttpDialect &dialect);
    [[nodiscard]] std::unexpected<Error> refusal(const Connection &connection) const;

signals:
    void freed();

private:
    [[nodiscard]] std::chrono::milliseconds timeBlocked() const;

    int m_running = 0;
    int m_waitingInForeground = 0;
    QDateTime m_blockedUntil;
    QDateTime m_nextWrite;
    /// While it lies ahead, only the reserve is left.
    QDateTime m_reserveUntil;
};

} // namespace proofdeck
