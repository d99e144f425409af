#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>

namespace proofdeck {

/// Computes on another thread. Only the result that was asked for last arrives, and none after this is gone.
template<typename T>
class LatestWork
{
public:
    /// It must own all that it reads, and may ask its argument whether anybody still waits.
    using Work = std::function<T(const std::function<bool()> &isAbandoned)>;

    LatestWork() = default;
    ~LatestWork() { abandon(); }
    Q_DISABLE_COPY_MOVE(LatestWork)

    void start(Work work, std::function<void(T)> done)
    {
        abandon();
        m_watcher = std::make_unique<QFutureWatcher<T>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(),
                         [this, done = std::move(done)] {
                             auto *finished = m_watcher.release();
                             finished->deleteLater();
                             done(finished->future().takeResult());
                         });
        m_watcher->setFuture(QtConcurrent::run([work = std::move(work)](QPromise<T> &promise) {
            promise.addResult(work([&] { return promise.isCanceled(); }));
        }));
    }

    void abandon()
    {
        if (const auto watcher = std::exchange(m_watcher, nullptr))
            watcher->cancel();
    }

    [[nodiscard]] bool isRunning() const { return m_watcher != nullptr; }

private:
    std::unique_ptr<QFutureWatcher<T>> m_watcher;
};

} // namespace proofdeck
