#pragma once

#include "models/domain/result.h"
#include "models/domain/sandboxpolicy.h"

#include <QTemporaryDir>

namespace proofdeck {

/// A sandbox's only way to the network: an HTTP proxy for the listed hosts, and a socket for each listed loopback port.
/// The helper inside forwards to these sockets.
class Gateway : public QObject
{
    Q_OBJECT

public:
    explicit Gateway(SandboxPolicy policy);

    /// `suspectedPorts` are loopback ports that are not listed, and where an attempt should be noticed.
    Result<> listen(const QList<quint16> &suspectedPorts);

    /// It holds a socket for each of `ports`, named by the number.
    [[nodiscard]] QString folder() const { return m_folder.path(); }
    /// The loopback ports to forward inside.
    [[nodiscard]] const QList<quint16> &ports() const { return m_ports; }
    /// One of those.
    [[nodiscard]] quint16 proxyPort() const { return m_ports.last(); }

signals:
    /// As it would have to be listed.
    void refused(const proofdeck::Endpoint &host);

private:
    Result<> serve(quint16 port, const std::optional<Endpoint> &destination);

    SandboxPolicy m_policy;
    QTemporaryDir m_folder;
    QList<quint16> m_ports;
};

} // namespace proofdeck
