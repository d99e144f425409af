#pragma once

#include "app/review/land/merge.h"

#include <QObject>

namespace proofdeck {

/// Sees the merges that are under way to their end, whichever tabs are open.
class MergeWaiter : public QObject
{
    Q_OBJECT

public:
    /// Soon takes up those from last time.
    explicit MergeWaiter(Services services);

    /// After a merge may have been planned, here or by another program.
    void refresh();

signals:
    void merged(const proofdeck::TopicRef &ref, const proofdeck::MergeOutcome &outcome);
    /// Also one that was given up or called off.
    void ended();

private:
    Services m_services;
    QSet<QString> m_pursued;
};

} // namespace proofdeck
