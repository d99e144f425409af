#include "app/system/freememory.h"

#include <QThreadPool>

#include <malloc.h>

namespace proofdeck {

void returnFreeMemory()
{
#ifdef __GLIBC__
    QThreadPool::globalInstance()->start([] { malloc_trim(0); });
#endif
}

} // namespace proofdeck
