#pragma once

#include "app/automation/run/liverun.h"

namespace proofdeck {

/// The runs that this program holds, so that every page sees the same one as the task that works on it.
class OpenRuns : public QObject
{
    Q_OBJECT

public:
    /// What `stateChanged` is about.
    struct Standing
    {
        Run::State state = Run::State::Running;
        bool asksPermission = false;

        [[nodiscard]] static Standing of(const LiveRun &live)
        {
            return {live.run().state, !live.questions().isEmpty()};
        }
        bool operator==(const Standing &) const = default;
    };

    explicit OpenRuns(Services services) : m_services(std::move(services)) {}

    [[nodiscard]] Result<LiveRunPtr> open(qint64 id);
    void adopt(const LiveRunPtr &live);
    [[nodiscard]] bool asksPermission(qint64 id) const;

signals:
    void started(const proofdeck::LiveRunPtr &live);
    /// Of any of them, or whether it asks for permission.
    void stateChanged();

private:
    void hold(const LiveRunPtr &live);

    Services m_services;
    QHash<qint64, std::weak_ptr<LiveRun>> m_runs;
};

} // namespace proofdeck
