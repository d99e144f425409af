#include "app/system/freememory.h"

#include <QThreadPool>

#include <malloc.h>

namespace proofdeck {

void keepLittleFreeMemory()
{
#ifdef __GLIBC__
    constexpr int largeBlock = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, largeBlock);
    mallopt(M_TRIM_THRESHOLD, largeBlock);
#endif
}

void returnFreeMemory()
{
#ifdef __GLIBC__
    QThreadPool::globalInstance()->start([] { malloc_trim(0); });
#endif
}

} // namespace proofdeck
