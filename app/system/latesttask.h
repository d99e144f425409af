#pragma once

#include "app/system/lifetime.h"

namespace proofdeck {

/// Runs one task at a time for its owner. Starting another cancels the one before, as does destroying this, and the
/// result of a cancelled task never arrives.
class LatestTask
{
public:
    explicit LatestTask(LifetimePtr outer) : m_outer(std::move(outer)) {}
    ~LatestTask() { cancel(); }
    Q_DISABLE_COPY_MOVE(LatestTask)

    /// `make` gets the lifetime that the task is to wait through.
    template<typename Make, typename Done>
    void start(const Make &make, Done done)
    {
        cancel();
        const LifetimePtr lifetime = m_running = Lifetime::within(*m_outer);
        whenDone(make(lifetime), lifetime.get(), [this, lifetime, done = std::move(done)](const auto &result) {
            if (lifetime->isClosed())
                return;
            m_running.reset();
            done(result);
        });
    }

    void cancel()
    {
        if (const LifetimePtr running = std::exchange(m_running, nullptr))
            running->close();
    }

    [[nodiscard]] bool isRunning() const { return m_running != nullptr; }

private:
    LifetimePtr m_outer;
    LifetimePtr m_running;
};

} // namespace proofdeck
