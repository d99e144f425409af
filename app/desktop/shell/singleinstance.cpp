#include "app/desktop/shell/singleinstance.h"

#include "models/domain/fingerprint.h"

#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLocalSocket>
#include <QStandardPaths>

namespace proofdeck {

namespace {

/// A window that is silent for so long is taken to hang, and the launch opens its own.
constexpr int patienceMs = 10'000;

/// The running window has another working folder.
QString withAbsolutePath(const QString &text)
{
    const auto target = parseTarget(text, {});
    const auto *patch = target ? std::get_if<PatchFile>(&*target) : nullptr;
    return patch ? QUrl::fromLocalFile(patch->absolutePath()).toString(QUrl::FullyEncoded) : text;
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
    QLocalSocket socket;
    socket.connectToServer(m_path);
    if (socket.waitForConnected(patienceMs)) {
        QJsonArray absolute;
        for (const QString &target : targets)
            absolute.append(withAbsolutePath(target));
        socket.write(QJsonDocument(absolute).toJson(QJsonDocument::Compact) + '\n');
        if (socket.waitForReadyRead(patienceMs))
            return true;
    }
    QLocalServer::removeServer(m_path);
    m_server.listen(m_path);
    return false;
}

void SingleInstance::receive(QLocalSocket *socket)
{
    if (!socket->canReadLine())
        return;
    const QStringList targets = QJsonDocument::fromJson(socket->readLine()).toVariant().toStringList();
    socket->write("\n");
    socket->disconnectFromServer();
    emit received(targets);
}

} // namespace proofdeck
