#include "app/forge/http/httperrors.h"

#include "app/forge/http/network.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>

#include <algorithm>
#include <array>

namespace proofdeck {

QString hostOf(const QUrl &url)
{
    return url.adjusted(QUrl::RemoveUserInfo).authority();
}

QString withReason(const QString &sentence, const QString &reason)
{
    return reason.isEmpty() ? sentence + u'.' : Tr::tr("%1: “%2”.").arg(sentence, reason);
}

QString reasonIn(const QByteArray &body)
{
    const QJsonDocument json = QJsonDocument::fromJson(body);
    QStringList parts{json["message"_L1].toString()};
    // The details come as strings or as objects.
    for (const QJsonValue detail : json["errors"_L1].toArray())
        parts.append(detail.toString(detail["message"_L1].toString()));
    parts.removeAll(QString());
    return parts.join(": "_L1).simplified().left(300);
}

Error errorForStatus(const QUrl &url, const HttpReply &reply, bool hasToken, const HttpDialect &dialect)
{
    const QString host = hostOf(url);
    const QString reason = reasonIn(reply.body);
    const QString status = QString::number(reply.status);
    if (reply.status == 401 && hasToken)
        return {Error::Kind::SignInNeeded,
                Tr::tr("%1 does not accept the token: it is mistyped, expired or revoked.").arg(host),
                Tr::tr("Create a new token, and sign in again.")};
    if (dialect.explainFailure) {
        if (const auto explained = dialect.explainFailure(url, reply, hasToken))
            return *explained;
    }
    if ((reply.status == 401 || reply.status == 403) && !hasToken)
        return {Error::Kind::SignInNeeded, Tr::tr("%1 allows this only to people who are signed in.").arg(host),
                Tr::tr("Sign in with a token.")};
    if (reply.status == 403)
        return {Error::Kind::Forbidden, withReason(Tr::tr("%1 does not allow you to do this").arg(host), reason),
                Tr::tr("Ask an owner of the repository for access.")};
    if (reply.status == 404 || reply.status == 410)
        return {Error::Kind::NotFound, Tr::tr("%1 has nothing at %2.").arg(host, url.path()),
                Tr::tr("It may have been deleted; refresh to see.")};
    if (reply.status == 429)
        return {Error::Kind::Server, Tr::tr("%1 is getting too many requests (HTTP 429).").arg(host),
                Tr::tr("Wait a minute and try again.")};
    if (reply.status >= 500)
        return {Error::Kind::Server, withReason(Tr::tr("%1 failed with HTTP %2").arg(host, status), reason),
                Tr::tr("Try again; if it lasts, tell whoever runs the server.")};
    return {Error::Kind::Refused, withReason(Tr::tr("%1 refused with HTTP %2").arg(host, status), reason)};
}

Error errorForTransport(const QNetworkReply &reply, bool isRead)
{
    const QString host = hostOf(reply.url());
    const QString checkServer = Tr::tr("Check that the server is running and that you are online, then try again.");
    constexpr std::array firstHopErrors{QNetworkReply::ConnectionRefusedError, QNetworkReply::HostNotFoundError,
                                        QNetworkReply::ProxyConnectionRefusedError, QNetworkReply::ProxyNotFoundError,
                                        QNetworkReply::ProxyAuthenticationRequiredError};
    if (const QUrl proxy = proxyFor(reply.url());
        !proxy.isEmpty() && std::ranges::count(firstHopErrors, reply.error()) > 0)
        return {
            Error::Kind::Unreachable,
            withReason(Tr::tr("Cannot reach %1 through the proxy %2").arg(host, hostOf(proxy)), reply.errorString()),
            Tr::tr("Check the desktop's proxy settings, and the variables https_proxy and no_proxy.")};
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return {Error::Kind::Unreachable, Tr::tr("Cannot reach %1: it refused the connection.").arg(host), checkServer};
    case QNetworkReply::HostNotFoundError:
        return {Error::Kind::Unreachable, Tr::tr("Cannot reach %1: no host has that name.").arg(host),
                Tr::tr("Check the address, and that you are online.")};
    case QNetworkReply::SslHandshakeFailedError:
        return {Error::Kind::Tls,
                withReason(Tr::tr("Cannot make a secure connection to %1").arg(host), reply.errorString()),
                Tr::tr("Check that the server speaks HTTPS. If its certificate is from a private authority, name that "
                       "authority's file as network.ca_file in config.yaml.")};
    default:
        break;
    }
    if (reply.error() == QNetworkReply::OperationCanceledError || reply.error() == QNetworkReply::TimeoutError)
        return {isRead ? Error::Kind::Unreachable : Error::Kind::OutcomeUnknown,
                Tr::tr("%1 did not answer in time.").arg(host), checkServer};
    if (!isRead)
        return {Error::Kind::OutcomeUnknown, Tr::tr("The connection to %1 ended before it answered.").arg(host)};
    return {Error::Kind::Unreachable, withReason(Tr::tr("The connection to %1 failed").arg(host), reply.errorString()),
            checkServer};
}

Error errorForRedirect(const QUrl &from, const QUrl &to, bool mayHaveActed)
{
    return {mayHaveActed ? Error::Kind::OutcomeUnknown : Error::Kind::Refused,
            Tr::tr("%1 redirects to %2, which Proofdeck does not follow.")
                .arg(hostOf(from), to.toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery)),
            Tr::tr("If the server has moved, use its new address.")};
}

Error errorForDecompression(const HttpRequest &request)
{
    return {request.isRead() ? Error::Kind::TooLarge : Error::Kind::OutcomeUnknown,
            Tr::tr("%1 is larger than %2 when unpacked, or is damaged.")
                .arg(request.url.fileName(), QLocale().formattedDataSize(request.limit, 0))};
}

Error errorForWebPage(const QUrl &url, bool isRead)
{
    return {isRead ? Error::Kind::Refused : Error::Kind::OutcomeUnknown,
            Tr::tr("%1 answered with a web page where a forge's API was expected.").arg(hostOf(url)),
            Tr::tr("Check the address, and whether a proxy wants you to log in.")};
}

} // namespace proofdeck
