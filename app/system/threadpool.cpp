#include "app/system/threadpool.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <mutex>

namespace proofdeck {

void finishThreadPoolBeforeExit()
{
    static std::once_flag added;
    std::call_once(added, qAddPostRoutine, [] { QThreadPool::globalInstance()->waitForDone(); });
}

} // namespace proofdeck
