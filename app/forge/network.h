#pragma once

#include "app/forge/task.h"

#include <QNetworkAccessManager>

#include <chrono>
#include <coroutine>

namespace proofdeck {

/// The program's connections and timers. Every wait goes through here, so that `close` can end them all.
class Network : public QObject
{
    Q_OBJECT

public:
    explicit Network(std::chrono::milliseconds firstRetryDelay = std::chrono::milliseconds(250));

    [[nodiscard]] QNetworkAccessManager &manager() { return m_manager; }
    [[nodiscard]] std::chrono::milliseconds firstRetryDelay() const { return m_firstRetryDelay; }

    /// Wakes every waiting task. Each then fails as cancelled and frees what it holds.
    void close();
    [[nodiscard]] bool isClosed() const { return m_closed; }

    /// Awaitable: resumes on `signal`, or when the network closes.
    template<typename Sender, typename Signal>
    [[nodiscard]] auto until(const Sender *sender, Signal signal) const
    {
        struct Awaiter
        {
            const Network *network;
            const Sender *sender;
            Signal signal;

            bool await_ready() const noexcept { return network->isClosed(); }
            void await_suspend(std::coroutine_handle<> waiting) const
            {
                auto *link = new QObject;
                const auto resume = [link, waiting] {
                    delete link;
                    waiting.resume();
                };
                connect(sender, signal, link, resume);
                connect(network, &Network::closing, link, resume);
            }
            void await_resume() const noexcept {}
        };
        return Awaiter{this, sender, signal};
    }

signals:
    void closing();

private:
    QNetworkAccessManager m_manager;
    std::chrono::milliseconds m_firstRetryDelay;
    bool m_closed = false;
};

using NetworkPtr = std::shared_ptr<Network>;

[[nodiscard]] std::unexpected<Error> cancelled();

/// Fails as cancelled if the network closes first.
Task<> sleepFor(NetworkPtr network, std::chrono::milliseconds duration);

} // namespace proofdeck
