#include "app/desktop/land/mergewaiter.h"

#include <QTimer>

namespace proofdeck {

MergeWaiter::MergeWaiter(Services services) : m_services(std::move(services))
{
    QTimer::singleShot(0, this, &MergeWaiter::refresh);
}

void MergeWaiter::refresh()
{
    // The inbox shows an error of the store.
    for (const TopicRef &ref : mergesUnderWay(m_services).value_or(QList<TopicRef>())) {
        if (m_pursued.contains(ref.key()))
            continue;
        m_pursued.insert(ref.key());
        whenDone(pursueMerge(m_services, ref), this, [this, ref](const Result<MergeOutcome> &outcome) {
            m_pursued.remove(ref.key());
            if (outcome)
                emit merged(ref, *outcome);
            emit ended();
        });
    }
}

} // namespace proofdeck
