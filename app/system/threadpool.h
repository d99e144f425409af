#pragma once

#include "app/system/lifetime.h"
#include "app/system/priority.h"

#include <QFutureWatcher>
#include <QPromise>
#include <QtConcurrentRun>

namespace proofdeck {

/// For work that calls `moveThreadToBackground`. The global pool also paints, so its threads must not.
[[nodiscard]] QThreadPool *backgroundThreadPool();

/// `work` must own all that it reads, since it goes on if `lifetime` closes first.
template<typename Work>
Task<std::invoke_result_t<Work>> runOnThreadPool(LifetimePtr lifetime, Work work)
{
    QFutureWatcher<std::invoke_result_t<Work>> watcher;
    const bool isInBackground = lifetime->isInBackground();
    QThreadPool *pool = isInBackground ? backgroundThreadPool() : QThreadPool::globalInstance();
    watcher.setFuture(QtConcurrent::run(pool, [isInBackground, work = std::move(work)]() mutable {
        if (isInBackground)
            moveThreadToBackground();
        return work();
    }));
    co_await lifetime->until(&watcher, &QFutureWatcherBase::finished);
    if (lifetime->isClosed())
        co_return cancelled();
    co_return watcher.future().takeResult();
}

/// Has the application wait for the thread pools while it can still deliver events. Qt waits only afterwards, when a
/// thread's event loop would never end.
void finishThreadPoolBeforeExit();

/// Runs a task in an event loop of its own. `make` must own all that it reads. It gets a lifetime of that thread, which
/// closes after `lifetime`.
template<typename Make>
std::invoke_result_t<Make, LifetimePtr> runTaskOnThreadPool(LifetimePtr lifetime, Make make)
{
    finishThreadPoolBeforeExit();
    // Its destruction finishes it.
    QPromise<void> waiting;
    waiting.start();
    const auto work = [make, waited = waiting.future()] {
        const auto inner = std::make_shared<Lifetime>();
        QFutureWatcher<void> watcher;
        QObject::connect(&watcher, &QFutureWatcherBase::finished, inner.get(), &Lifetime::close);
        watcher.setFuture(waited);
        return QCoro::waitFor(make(inner));
    };
    auto ended = co_await runOnThreadPool(lifetime, work);
    if (!ended)
        co_return failure(ended);
    co_return std::move(*ended);
}

} // namespace proofdeck
