#pragma once

#include "app/system/task.h"

#include <chrono>
#include <coroutine>

namespace proofdeck {

/// Every wait goes through one of these, so that `close` can end them all: the program's, or one run's.
class Lifetime : public QObject
{
    Q_OBJECT

public:
    /// One that also closes with `outer`.
    [[nodiscard]] static std::shared_ptr<Lifetime> within(const Lifetime &outer);
    /// One that closes with `outer`, or else once `limit` has passed.
    [[nodiscard]] static std::shared_ptr<Lifetime> within(const Lifetime &outer, std::chrono::milliseconds limit);
    /// One for work that nobody has asked for yet. Its programs and threads, and those of any lifetime within it, give
    /// way to the window's.
    [[nodiscard]] static std::shared_ptr<Lifetime> inBackground(const Lifetime &outer);

    /// Wakes every waiting task. Each then fails as cancelled and frees what it holds.
    void close();
    [[nodiscard]] bool isClosed() const { return m_closed; }
    [[nodiscard]] bool isInBackground() const { return m_isInBackground; }

    /// Awaitable: resumes on `signal`, or on closing.
    template<typename Sender, typename Signal>
    [[nodiscard]] auto until(const Sender *sender, Signal signal) const
    {
        struct Awaiter
        {
            const Lifetime *lifetime;
            const Sender *sender;
            Signal signal;

            bool await_ready() const noexcept { return lifetime->isClosed(); }
            void await_suspend(std::coroutine_handle<> waiting) const
            {
                auto *link = new QObject;
                const auto resume = [link, waiting] {
                    delete link;
                    waiting.resume();
                };
                connect(sender, signal, link, resume);
                connect(lifetime, &Lifetime::closing, link, resume);
            }
            void await_resume() const noexcept {}
        };
        return Awaiter{this, sender, signal};
    }

signals:
    void closing();

private:
    bool m_closed = false;
    bool m_isInBackground = false;
};

using LifetimePtr = std::shared_ptr<Lifetime>;

[[nodiscard]] std::unexpected<Error> cancelled();

/// Fails as cancelled if `lifetime` closes first.
Task<> sleepFor(LifetimePtr lifetime, std::chrono::milliseconds duration);

} // namespace proofdeck
