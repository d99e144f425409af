#include "app/desktop/openruns.h"

namespace proofdeck {

Result<LiveRunPtr> OpenRuns::open(qint64 id)
{
    if (LiveRunPtr held = m_runs.value(id).lock())
        return held;
    auto live = LiveRun::open(m_services, id);
    if (live)
        hold(*live);
    return live;
}

void OpenRuns::adopt(const LiveRunPtr &live)
{
    hold(live);
    emit started(live);
    emit stateChanged();
}

void OpenRuns::hold(const LiveRunPtr &live)
{
    m_runs.insert(live->run().id, live);
    connect(live.get(), &LiveRun::changed, this, [this, run = &live->run(), last = live->run().state]() mutable {
        if (std::exchange(last, run->state) != run->state)
            emit stateChanged();
    });
}

} // namespace proofdeck
