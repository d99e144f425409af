#include "app/forge/http/network.h"

#include "models/domain/target.h"

#include <QNetworkInformation>
#include <QNetworkProxyFactory>
#include <QNetworkReply>
#include <QSslConfiguration>

namespace proofdeck {

QUrl proxyFor(const QUrl &url)
{
    const QNetworkProxy proxy = QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(url)).value(0);
    if (proxy.hostName().isEmpty())
        return {};
    QUrl address;
    address.setScheme(proxy.type() == QNetworkProxy::Socks5Proxy ? u"socks5h"_s : u"http"_s);
    address.setHost(proxy.hostName());
    address.setPort(proxy.port());
    if (!proxy.user().isEmpty()) {
        address.setUserName(proxy.user(), QUrl::DecodedMode);
        address.setPassword(proxy.password(), QUrl::DecodedMode);
    }
    return address;
}

bool isConnectionMetered()
{
    return QNetworkInformation::loadBackendByName(u"networkmanager") && QNetworkInformation::instance()->isMetered();
}

QNetworkAccessManager &Network::managerFor(const QUrl &url)
{
    const auto load = [&](const QNetworkAccessManager &manager) {
        const auto isRunningThere = [&](const QNetworkReply *reply) {
            return reply->isRunning() && sameOrigin(reply->url(), url);
        };
        const qsizetype running = std::ranges::count_if(manager.findChildren<QNetworkReply *>(), isRunningThere);
        return running < connectionsPerManager ? 0 : running;
    };
    return *std::ranges::min_element(m_managers, {}, load);
}

void Network::connectAhead(const QUrl &url)
{
    if (m_connectedAhead.contains(url))
        return;
    m_connectedAhead.insert(url);
    for (int count = 0; count < connectionsPerManager; ++count) {
        if (url.scheme() == "https"_L1)
            m_managers.front().connectToHostEncrypted(url.host(), url.port(443));
        else
            m_managers.front().connectToHost(url.host(), url.port(80));
    }
}

void Network::addCertificates(const QString &path)
{
    constexpr qint64 largestBundle = 16 << 20;
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(largestBundle) : QByteArray();
    QList<QSslCertificate> trusted =
        QSslCertificate::fromData(bytes, bytes.contains("-----BEGIN") ? QSsl::Pem : QSsl::Der);
    if (trusted.isEmpty()) {
        m_certificates = failure(Error::Kind::Tls,
                                 file.isOpen() ? Tr::tr("%1 holds no certificate.").arg(path)
                                               : Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()),
                                 Tr::tr("Correct network.ca_file in config.yaml, and start Proofdeck again."));
        return;
    }
    trusted += QSslConfiguration::systemCaCertificates();
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setCaCertificates(trusted);
    QSslConfiguration::setDefaultConfiguration(configuration);
    QByteArray bundle;
    for (const QSslCertificate &certificate : std::as_const(trusted))
        bundle += certificate.toPem();
    m_certificates = bundle;
}

Result<> Network::checkBeforeConnecting(const QUrl &server)
{
    if (!m_certificates && server.scheme() == "https"_L1)
        return failure(m_certificates);
    if (const QString warning = plainHttpWarning(server); !warning.isEmpty() && !m_warnedOf.contains(server)) {
        m_warnedOf.insert(server);
        emit unencrypted(warning);
    }
    return {};
}

GitRemote Network::gitRemote(const QUrl &url, const QString &token)
{
    // Should this fail, git is left with the system's certificates and says what it makes of the server's.
    if (m_certificates && !m_certificates->isEmpty() && !m_certificateFile.isOpen() && m_certificateFile.open()) {
        m_certificateFile.write(*m_certificates);
        m_certificateFile.flush();
    }
    return {url, token, m_certificateFile.isOpen() ? m_certificateFile.fileName() : QString(),
            proxyFor(url).toString(QUrl::FullyEncoded), static_cast<int>(timeout(false) / std::chrono::seconds(1))};
}

} // namespace proofdeck
