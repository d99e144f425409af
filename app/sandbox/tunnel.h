#pragma once

#include "models/domain/sandboxpolicy.h"

#include <QLocalSocket>
#include <QTcpSocket>

namespace proofdeck {

/// One connection out of a sandbox. It deletes itself when that is over.
class Tunnel : public QObject
{
    Q_OBJECT

public:
    /// Takes `inside`. Without a `destination`, it expects a request to an HTTP proxy, which names one.
    Tunnel(QLocalSocket *inside, SandboxPolicy policy, std::optional<Endpoint> destination, QObject *parent);

signals:
    void refused(const proofdeck::Endpoint &destination);

private:
    void readRequest();
    void connectTo(const Endpoint &destination);
    void begin();
    void pump();
    void fail(const QByteArray &status, const QString &explanation);

    QLocalSocket *m_inside;
    QTcpSocket m_outside;
    SandboxPolicy m_policy;
    Endpoint m_destination;
    bool m_isProxied;
    bool m_isOpen = false;
    /// What each side gets first.
    QByteArray m_greeting;
    QByteArray m_request;
};

} // namespace proofdeck
