#include "app/system/priority.h"

#include <tuple>
#include <unistd.h>
#include <utility>

namespace proofdeck {

void moveThreadToBackground()
{
    thread_local bool isMoved = false;
    // On Linux, each thread has a nice value of its own.
    if (!std::exchange(isMoved, true))
        std::ignore = nice(backgroundNiceness);
}

} // namespace proofdeck
