#pragma once

#include "app/system/task.h"

namespace proofdeck {

/// The operations of a forge on one subject. The tasks that they return need neither this nor the `Forge` to stay
/// alive, so an operation is never itself a coroutine: it hands copies to one.
class SubjectApi
{
public:
    SubjectApi() = default;
    virtual ~SubjectApi() = default;
    Q_DISABLE_COPY_MOVE(SubjectApi)
};

} // namespace proofdeck
