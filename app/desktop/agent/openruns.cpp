#include "app/desktop/agent/openruns.h"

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

bool OpenRuns::asksPermission(qint64 id) const
{
    const LiveRunPtr live = m_runs.value(id).lock();
    return live && !live->questions().isEmpty();
}

void OpenRuns::hold(const LiveRunPtr &live)
{
    m_runs.insert(live->run().id, live);
    const auto standing = [held = live.get()] { return Standing::of(*held); };
    connect(live.get(), &LiveRun::changed, this, [this, standing, last = standing()]() mutable {
        if (std::exchange(last, standing()) != standing())
            emit stateChanged();
    });
}

} // namespace proofdeck
