#pragma once

#include "app/system/clock.h"

#include <QPointer>

namespace proofdeck {

/// Stands still until it is moved.
class ManualClock : public Clock
{
public:
    [[nodiscard]] QDateTime now() const override { return m_now; }

    void after(std::chrono::milliseconds delay, QObject *receiver, std::function<void()> ring) override
    {
        m_alarms.append({m_now.addMSecs(delay.count()), receiver, std::move(ring)});
    }

    void advance(std::chrono::seconds time)
    {
        m_now = m_now.addSecs(time.count());
        for (const Alarm &alarm : std::exchange(m_alarms, {})) {
            if (alarm.receiver && alarm.due > m_now)
                m_alarms.append(alarm);
            else if (alarm.receiver)
                alarm.ring();
        }
    }

private:
    struct Alarm
    {
        QDateTime due;
        QPointer<QObject> receiver;
        std::function<void()> ring;
    };

    QDateTime m_now = QDateTime::currentDateTimeUtc();
    QList<Alarm> m_alarms;
};

} // namespace proofdeck
