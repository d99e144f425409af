#pragma once

#include "app/system/lifetime.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace proofdeck {

/// `work` must own all that it reads, since it goes on if `lifetime` closes first.
template<typename Work>
Task<std::invoke_result_t<Work>> runOnThreadPool(LifetimePtr lifetime, Work work)
{
    QFutureWatcher<std::invoke_result_t<Work>> watcher;
    watcher.setFuture(QtConcurrent::run(std::move(work)));
    co_await lifetime->until(&watcher, &QFutureWatcherBase::finished);
    if (lifetime->isClosed())
        co_return cancelled();
    co_return watcher.future().takeResult();
}

} // namespace proofdeck
