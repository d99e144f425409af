#pragma once

#include <QDateTime>
#include <QTimer>

#include <functional>
#include <memory>

namespace proofdeck {

/// The time that polls, retries and a job's limits go by. A test puts its own in place.
class Clock
{
public:
    Clock() = default;
    virtual ~Clock() = default;
    Q_DISABLE_COPY_MOVE(Clock)

    [[nodiscard]] virtual QDateTime now() const { return QDateTime::currentDateTimeUtc(); }
    /// Calls `ring` then, unless `receiver` is gone.
    virtual void after(std::chrono::milliseconds delay, QObject *receiver, std::function<void()> ring)
    {
        QTimer::singleShot(std::max(delay, std::chrono::milliseconds(0)), Qt::PreciseTimer, receiver, std::move(ring));
    }
};

using ClockPtr = std::shared_ptr<Clock>;

} // namespace proofdeck
