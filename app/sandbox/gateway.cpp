#include "app/sandbox/gateway.h"

#include "app/sandbox/tunnel.h"
#include "app/system/childprocess.h"

#include <QLocalServer>

namespace proofdeck {

Gateway::Gateway(SandboxPolicy policy) : m_policy(std::move(policy)), m_folder(socketFolderTemplate()) {}

Result<> Gateway::listen(const QList<quint16> &suspectedPorts)
{
    QList<quint16> loopbackPorts = suspectedPorts;
    for (const Endpoint &listed : std::as_const(m_policy.hosts)) {
        if (listed.isLoopback())
            loopbackPorts.append(listed.port);
    }
    for (const quint16 port : std::as_const(loopbackPorts)) {
        if (auto served = m_ports.contains(port) ? Result<>() : serve(port, Endpoint{u"localhost"_s, port}); !served)
            return served;
    }
    // Below the ports that Linux hands out, and none that a project's own server is likely to want.
    quint16 proxyPort = 31'280;
    while (m_ports.contains(proxyPort))
        ++proxyPort;
    return serve(proxyPort, std::nullopt);
}

Result<> Gateway::serve(quint16 port, const std::optional<Endpoint> &destination)
{
    // Each takes two of our file descriptors.
    constexpr qsizetype mostTunnels = 200;
    auto *server = new QLocalServer(this);
    if (!m_folder.isValid() || !server->listen(m_folder.filePath(QString::number(port))))
        return failure(Error::Kind::Storage,
                       Tr::tr("Cannot open a socket for the sandbox: %1.")
                           .arg(m_folder.isValid() ? server->errorString() : m_folder.errorString()));
    m_ports.append(port);
    connect(server, &QLocalServer::newConnection, this, [this, server, destination] {
        while (QLocalSocket *socket = server->nextPendingConnection()) {
            if (children().size() - m_ports.size() >= mostTunnels) {
                delete socket;
                continue;
            }
            connect(new Tunnel(socket, m_policy, destination, this), &Tunnel::refused, this, [this](Endpoint host) {
                if (!host.isLoopback() && (host.port == 80 || host.port == 443))
                    host.port = 0;
                emit refused(host);
            });
        }
    });
    return {};
}

} // namespace proofdeck
