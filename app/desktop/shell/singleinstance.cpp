#include "app/desktop/shell/singleinstance.h"

#include "models/domain/fingerprint.h"

#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalSocket>
#include <QStandardPaths>

namespace proofdeck {

namespace {

/// A window that is silent for so long is taken to hang, and the launch opens its own.
constexpr int patienceMs = 10'000;

QByteArray messageOf(const QStringList &targets, bool waits)
{
    const QJsonObject message{{u"targets"_s, QJsonArray::fromStringList(targets)}, {u"waits"_s, waits}};
    return QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n';
}

} // namespace

SingleInstance::SingleInstance(const Services &services)
{
    const QString identity =
        fingerprintOf({services.folders.data, services.environmentServer.toString(), services.environmentToken,
                       services.environmentAgentToken, qEnvironmentVariable("DISPLAY"),
                       qEnvironmentVariable("WAYLAND_DISPLAY"), QGuiApplication::platformName()});
    // Qt gives only a folder that is the user's alone.
    if (const QString folder = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation); !folder.isEmpty())
        m_path = folder + "/proofdeck-"_L1 + identity.left(16);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *socket = m_server.nextPendingConnection()) {
            connect(socket, &QLocalSocket::disconnected, socket, &QObject::deleteLater);
            connect(socket, &QLocalSocket::readyRead, this, [this, socket] { receive(socket); });
        }
    });
}

bool SingleInstance::handOver(const QStringList &targets)
{
    if (m_path.isEmpty())
        return false;
    if (QLocalSocket socket; send(socket, targets, false))
        return true;
    QLocalServer::removeServer(m_path);
    m_server.listen(m_path);
    return false;
}

bool SingleInstance::handOverAndWait(QLocalSocket &socket, const QString &target) const
{
    return send(socket, {target}, true);
}

bool SingleInstance::send(QLocalSocket &socket, const QStringList &targets, bool waits) const
{
    socket.connectToServer(m_path);
    if (!socket.waitForConnected(patienceMs))
        return false;
    socket.write(messageOf(targets, waits));
    if (socket.waitForReadyRead(patienceMs))
        return true;
    socket.abort();
    return false;
}

void SingleInstance::receive(QLocalSocket *socket)
{
    if (!socket->canReadLine())
        return;
    const QJsonDocument message = QJsonDocument::fromJson(socket->readLine());
    const QStringList targets = message["targets"_L1].toVariant().toStringList();
    socket->write("\n");
    socket->flush();
    if (message["waits"_L1].toBool()) {
        emit awaited(targets.value(0), socket);
        return;
    }
    socket->disconnectFromServer();
    emit received(targets);
}

} // namespace proofdeck
