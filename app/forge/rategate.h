#pragma once

#include "app/forge/network.h"

#include <QDateTime>

namespace proofdeck {

struct HttpReply;

/// One allowance of requests, shared by all connections of an account to a server.
///
/// What a person asked for waits out a limit of up to a minute. Background work goes one request at a time, only while
/// nothing else runs, and leaves the last tenth of the allowance alone.
class RateGate : public QObject
{
    Q_OBJECT

public:
    /// Held for as long as the request runs.
    using Pass = std::shared_ptr<void>;

    /// Lets few requests run at once, and keeps a paced server's writes a second apart. Fails as `RateLimited`.
    static Task<Pass> enter(std::shared_ptr<RateGate> gate, Connection connection, bool isPaced, bool isWrite);

    /// Learns from a reply. True if that is a refusal for the rate, which the server did not act on.
    bool note(const HttpReply &reply);
    [[nodiscard]] std::unexpected<Error> refusal(const Connection &connection) const;

signals:
    void freed();

private:
    [[nodiscard]] std::chrono::milliseconds timeBlocked() const;

    int m_running = 0;
    int m_waitingInFront = 0;
    QDateTime m_blockedUntil;
    QDateTime m_nextWrite;
    /// While it lies ahead, only the reserve is left.
    QDateTime m_scarceUntil;
};

} // namespace proofdeck
