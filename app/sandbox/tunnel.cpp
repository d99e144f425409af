#include "app/sandbox/tunnel.h"

#include "app/sandbox/logging.h"

#include <QNetworkProxy>
#include <QTimer>

namespace proofdeck {

namespace {

/// For each direction. It also bounds a request's head.
constexpr qint64 tunnelBufferSize = qint64(64) << 10;

/// The user's own proxy, if they need one to get out.
QNetworkProxy proxyFor(const Endpoint &destination)
{
    const QNetworkProxyQuery query(QUrl("https://"_L1 + destination.text()));
    return destination.isLoopback() ? QNetworkProxy(QNetworkProxy::NoProxy)
                                    : QNetworkProxyFactory::systemProxyForQuery(query).first();
}

/// As the server wants it. The connection then serves no other request, which might be meant for another host.
QByteArray withoutProxyParts(const QByteArray &method, const QUrl &url, QByteArrayList headers)
{
    headers.removeIf([](const QByteArray &header) {
        return header.trimmed().isEmpty() || header.toLower().startsWith("proxy-")
            || header.toLower().startsWith("connection:");
    });
    const QByteArray path = url.toEncoded(QUrl::RemoveScheme | QUrl::RemoveAuthority);
    headers.prepend(method + ' ' + (path.startsWith('/') ? "" : "/") + path + " HTTP/1.1\r");
    return headers.join('\n') + "\nConnection: close\r\n\r\n";
}

void copyWhatFits(QIODevice &from, QIODevice &to)
{
    if (from.isReadable() && to.isWritable() && to.bytesToWrite() < tunnelBufferSize && from.bytesAvailable() > 0)
        to.write(from.readAll());
}

} // namespace

Tunnel::Tunnel(QLocalSocket *inside, SandboxPolicy policy, std::optional<Endpoint> destination, QObject *parent)
    : QObject(parent)
    , m_inside(inside)
    , m_policy(std::move(policy))
    , m_isProxied(!destination)
{
    inside->setParent(this);
    inside->setReadBufferSize(tunnelBufferSize);
    m_outside.setReadBufferSize(tunnelBufferSize);
    for (const QIODevice *side : std::initializer_list<QIODevice *>{inside, &m_outside}) {
        connect(side, &QIODevice::readyRead, this, &Tunnel::pump);
        connect(side, &QIODevice::bytesWritten, this, &Tunnel::pump);
    }
    connect(&m_outside, &QTcpSocket::connected, this, &Tunnel::begin);
    // Queued, since a socket also signals while it is destroyed with us.
    connect(inside, &QLocalSocket::disconnected, this, &QObject::deleteLater, Qt::QueuedConnection);
    connect(
        &m_outside, &QTcpSocket::errorOccurred, this,
        [this] {
            if (!m_isOpen) {
                qCDebug(lcSandbox) << "a listed host cannot be reached:" << m_outside.error();
                fail("502 Bad Gateway", u"%1: %2"_s.arg(m_destination.text(), m_outside.errorString()));
                return;
            }
            if (m_outside.isReadable() && m_inside->isWritable())
                m_inside->write(m_outside.readAll());
            m_inside->disconnectFromServer();
        },
        Qt::QueuedConnection);
    if (destination)
        QTimer::singleShot(0, this, [this, wanted = *destination] { connectTo(wanted); });
}

void Tunnel::readRequest()
{
    const qsizetype headSize = m_inside->peek(tunnelBufferSize).indexOf("\r\n\r\n");
    if (headSize < 0 && m_inside->bytesAvailable() < tunnelBufferSize)
        return;
    const QByteArrayList lines = headSize < 0 ? QByteArrayList() : m_inside->read(headSize + 4).split('\n');
    const QByteArrayList words = lines.value(0).split(' ');
    const bool isConnect = words.first() == "CONNECT";
    const QUrl url = QUrl::fromEncoded(isConnect ? QByteArray("https://" + words.value(1)) : words.value(1));
    auto destination = Endpoint::parse(url.toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment));
    if (!destination || (!isConnect && url.scheme() != "http"_L1)) {
        fail("400 Bad Request", u"This is no request to a proxy."_s);
        return;
    }
    destination->port = static_cast<quint16>(url.port(isConnect ? 443 : 80));
    if (isConnect)
        m_greeting = "HTTP/1.1 200 Connection established\r\n\r\n";
    else
        m_request = withoutProxyParts(words.first(), url, lines.mid(1));
    connectTo(*destination);
}

void Tunnel::connectTo(const Endpoint &destination)
{
    m_destination = destination;
    // Before any lookup, since a name alone can carry a secret out.
    if (!m_policy.admits(destination)) {
        qCDebug(lcSandbox) << "refused a connection to a host that is not listed";
        emit refused(destination);
        fail("403 Forbidden", u"Proofdeck's sandbox does not allow %1."_s.arg(destination.text()));
        return;
    }
    m_outside.setProxy(proxyFor(destination));
    m_outside.connectToHost(destination.isLoopback() ? u"localhost"_s : destination.host, destination.port);
}

void Tunnel::begin()
{
    // Whoever controls a listed name could point it at this machine, or at a cloud's metadata service.
    const QHostAddress peer = m_outside.peerAddress();
    const bool isByName = !m_destination.isLoopback() && QHostAddress(m_destination.host).isNull();
    if (isByName && m_outside.proxy().type() == QNetworkProxy::NoProxy && (peer.isLoopback() || peer.isLinkLocal())) {
        m_outside.abort();
        fail("403 Forbidden", u"%1 leads to this machine. List it as localhost:PORT."_s.arg(m_destination.text()));
        return;
    }
    m_isOpen = true;
    m_outside.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    if (m_inside->isWritable())
        m_inside->write(m_greeting);
    m_outside.write(m_request);
    pump();
}

void Tunnel::pump()
{
    if (m_isOpen) {
        copyWhatFits(*m_inside, m_outside);
        copyWhatFits(m_outside, *m_inside);
    } else if (m_isProxied && m_destination.host.isEmpty() && m_inside->state() == QLocalSocket::ConnectedState) {
        readRequest();
    }
}

void Tunnel::fail(const QByteArray &status, const QString &explanation)
{
    if (m_inside->state() != QLocalSocket::ConnectedState)
        return;
    // What listens on a loopback port may speak anything, so only a refusal there is put into words.
    if (m_isProxied || !m_policy.admits(m_destination)) {
        const QByteArray body = explanation.toUtf8() + '\n';
        m_inside->write("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: "
                        + QByteArray::number(body.size()) + "\r\n\r\n" + body);
    }
    m_inside->disconnectFromServer();
}

} // namespace proofdeck
