#include "app/sandbox/gateway.h"
#include "tests/support/watchedrepo.h"

#include <QLocalSocket>
#include <QTcpServer>
#include <QTcpSocket>

using namespace proofdeck;

/// The proxy, against a loopback server of the test's own.
class TestGateway : public QObject
{
    Q_OBJECT

    QTcpServer m_server;
    QByteArray m_heard;
    /// Far more than any buffer on the way.
    const QByteArray m_answer = QByteArray(5'000'000, 'x') + "end";

    [[nodiscard]] QByteArray host() const { return "localhost:" + QByteArray::number(m_server.serverPort()); }

    static QByteArray exchange(const Gateway &gateway, const QByteArray &request)
    {
        QLocalSocket client;
        client.connectToServer(gateway.folder() + '/' + QString::number(gateway.proxyPort()));
        client.write(request);
        waitUntil([&] { return client.state() == QLocalSocket::UnconnectedState; });
        return client.readAll();
    }

private slots:
    void initTestCase()
    {
        QVERIFY(m_server.listen(QHostAddress::LocalHost));
        connect(&m_server, &QTcpServer::newConnection, this, [this] {
            QTcpSocket *socket = m_server.nextPendingConnection();
            m_heard.clear();
            connect(socket, &QIODevice::readyRead, this, [this, socket] {
                m_heard += socket->readAll();
                if (m_heard.endsWith("hello")) {
                    socket->write(m_answer);
                    socket->disconnectFromHost();
                }
            });
        });
    }

    void carriesAllOfAListedHostsAnswer()
    {
        Gateway gateway({.hosts = {{"localhost", m_server.serverPort()}}});
        VERIFY_OK(gateway.listen({}));
        QVERIFY(exchange(gateway, "CONNECT " + host() + " HTTP/1.1\r\n\r\n" + m_answer + "hello")
                == "HTTP/1.1 200 Connection established\r\n\r\n" + m_answer);
        QCOMPARE(m_heard.size(), m_answer.size() + 5);
        QVERIFY(
            exchange(gateway, "POST http://" + host() + "/a?b HTTP/1.1\r\nHost: h\r\nProxy-Connection: x\r\n\r\nhello")
            == m_answer);
        QCOMPARE(m_heard, "POST /a?b HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\nhello");
    }

    void refusesAndNamesAnyOther()
    {
        Gateway gateway({});
        QStringList refused;
        connect(&gateway, &Gateway::refused, this, [&](const Endpoint &host) { refused.append(host.text()); });
        VERIFY_OK(gateway.listen({}));
        for (const QByteArray &line : {QByteArray("CONNECT " + host()), "CONNECT a.invalid:443"_ba,
                                       "CONNECT a.invalid:22"_ba, "GET http://ok@b.invalid/"_ba})
            VERIFY_CONTAINS(QString(exchange(gateway, line + " HTTP/1.1\r\n\r\n")), "403 Forbidden");
        QCOMPARE(refused, (QStringList{host(), "a.invalid", "a.invalid:22", "b.invalid"}));
        for (const QByteArray &junk : {"GET / HTTP/1.1\r\n\r\n"_ba, "\r\n\r\n"_ba, QByteArray(65'536, 'x')})
            VERIFY_CONTAINS(QString(exchange(gateway, junk)), "400 Bad Request");
    }
};

PROOFDECK_TEST(TestGateway)
#include "tst_gateway.moc"
