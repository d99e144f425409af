#pragma once

#include <QObject>

class QDBusPendingCallWatcher;

namespace proofdeck {

/// Notifications through the desktop's own service. Without one, nothing shows.
class DesktopNotifier : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    /// Replaces the one before.
    void show(const QString &title, const QString &text);

signals:
    void clicked();

private slots:
    void noteAction(uint id, const QString &action);

private:
    uint m_lastId = 0;
    bool m_isListening = false;
};

} // namespace proofdeck
