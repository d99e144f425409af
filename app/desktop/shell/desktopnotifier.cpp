#include "app/desktop/shell/desktopnotifier.h"

#include "models/domain/text.h"

#include <QDBusConnection>
#include <QDBusPendingReply>

namespace proofdeck {

void DesktopNotifier::show(const QString &title, const QString &text)
{
    const QString service = u"org.freedesktop.Notifications"_s;
    const QString path = u"/org/freedesktop/Notifications"_s;
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (!std::exchange(m_isListening, true))
        bus.connect(service, path, service, u"ActionInvoked"_s, this, SLOT(noteAction(uint, QString)));
    QDBusMessage call = QDBusMessage::createMethodCall(service, path, service, u"Notify"_s);
    // The service may read the text as markup, and it is other people's.
    call << u"Proofdeck"_s << m_lastId << u"proofdeck"_s << title << text.toHtmlEscaped()
         << QStringList{u"default"_s, tr("Show the queue")} << QVariantMap{{u"desktop-entry"_s, u"proofdeck"_s}} << -1;
    auto *pending = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    connect(pending, &QDBusPendingCallWatcher::finished, this, [this, pending] {
        if (const QDBusPendingReply<uint> reply = *pending; reply.isValid())
            m_lastId = reply.value();
        pending->deleteLater();
    });
}

void DesktopNotifier::noteAction(uint id, const QString & /*action*/)
{
    if (id == m_lastId)
        emit clicked();
}

} // namespace proofdeck
