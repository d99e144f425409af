#include "app/system/threadpool.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <mutex>

namespace proofdeck {

QThreadPool *backgroundThreadPool()
{
    static QThreadPool pool;
    finishThreadPoolBeforeExit();
    return &pool;
}

void finishThreadPoolBeforeExit()
{
    static std::once_flag added;
    std::call_once(added, qAddPostRoutine, [] {
        QThreadPool::globalInstance()->waitForDone();
        backgroundThreadPool()->waitForDone();
    });
}

} // namespace proofdeck
