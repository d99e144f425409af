#include "app/desktop/openruns.h"

namespace proofdeck {

Result<LiveRunPtr> OpenRuns::open(qint64 id)
{
    if (LiveRunPtr held = m_runs.value(id).lock())
        return held;
    auto live = LiveRun::open(m_services, id);
    if (live)
        m_runs.insert(id, *live);
    return live;
}

void OpenRuns::adopt(const LiveRunPtr &live)
{
    m_runs.insert(live->run().id, live);
    emit started(live);
}

} // namespace proofdeck
