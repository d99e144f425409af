#include "app/forge/httperrors.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>
#include <QRegularExpression>

namespace proofdeck {

namespace {

QString hostOf(const QUrl &url)
{
    return url.adjusted(QUrl::RemoveUserInfo).authority();
}

/// `sentence`, followed by the server's own words if it gave any.
QString withReason(const QString &sentence, const QString &reason)
{
    return reason.isEmpty() ? sentence + u'.' : Tr::tr("%1: “%2”.").arg(sentence, reason);
}

/// GitHub puts the cause of a refusal in `errors`, as strings or as objects.
QString reasonIn(const QByteArray &body)
{
    const QJsonDocument json = QJsonDocument::fromJson(body);
    QStringList parts{json["message"_L1].toString()};
    for (const QJsonValue detail : json["errors"_L1].toArray())
        parts.append(detail.toString(detail["message"_L1].toString()));
    parts.removeAll(QString());
    return parts.join(": "_L1).simplified().left(300);
}

Error errorForForbidden(const QString &host, const QString &reason, bool hasToken)
{
    if (!hasToken)
        return {Error::Kind::SignInNeeded, Tr::tr("%1 allows this only to people who are signed in.").arg(host),
                Tr::tr("Sign in with a token.")};
    static const QRegularExpression scope(uR"(scope.*?\[((?:read|write):\w+))"_s);
    if (const auto missing = scope.match(reason); missing.hasMatch())
        return {Error::Kind::SignInNeeded,
                Tr::tr("Your token for %1 lacks the scope %2.").arg(host, missing.captured(1)),
                Tr::tr("Create a token that has it, and sign in again.")};
    return {Error::Kind::Forbidden, withReason(Tr::tr("%1 does not allow you to do this").arg(host), reason),
            Tr::tr("Ask an owner of the repository for access.")};
}

/// `header` reads `required; url=ADDRESS`.
Error errorForSingleSignOn(const QString &host, const QByteArray &header)
{
    const QUrl page(QString::fromLatin1(header).section("url="_L1, 1).trimmed());
    return {Error::Kind::Forbidden,
            Tr::tr("This organisation on %1 uses single sign-on, and your token is not authorised for it.").arg(host),
            page.scheme().startsWith("http"_L1)
                ? Tr::tr("Authorise it at %1 and try again.").arg(page.toString(QUrl::FullyEncoded))
                : Tr::tr("Authorise it in the settings of your tokens, and try again.")};
}

} // namespace

Error errorForStatus(const QUrl &url, const HttpReply &reply, bool hasToken)
{
    const QString host = hostOf(url);
    const QString reason = reasonIn(reply.body);
    const QString status = QString::number(reply.status);
    if (reply.status == 401 && hasToken)
        return {Error::Kind::SignInNeeded,
                Tr::tr("%1 does not accept the token: it is mistyped, expired or revoked.").arg(host),
                Tr::tr("Create a new token, and sign in again.")};
    if (const QByteArray signOn = reply.headers.value("x-github-sso"); signOn.startsWith("required"))
        return errorForSingleSignOn(host, signOn);
    if (reply.status == 401 || reply.status == 403)
        return errorForForbidden(host, reason, hasToken);
    if (reply.status == 404 || reply.status == 410)
        return {Error::Kind::NotFound, Tr::tr("%1 has nothing at %2.").arg(host, url.path()),
                Tr::tr("It may have been deleted; refresh to see.")};
    if (reply.status == 406
        || (reply.status == 422 && (reply.body.contains("too_large") || reply.body.contains("not_available"))))
        return {Error::Kind::TooLarge, withReason(Tr::tr("%1 will not make this answer").arg(host), reason)};
    if (reply.status == 429)
        return {Error::Kind::Server, Tr::tr("%1 is getting too many requests (HTTP 429).").arg(host),
                Tr::tr("Wait a minute and try again.")};
    if (reply.status >= 500)
        return {Error::Kind::Server, withReason(Tr::tr("%1 failed with HTTP %2").arg(host, status), reason),
                Tr::tr("Try again; if it lasts, tell whoever runs the server.")};
    return {Error::Kind::Refused, withReason(Tr::tr("%1 refused with HTTP %2").arg(host, status), reason)};
}

Error errorForPartialResults(const QUrl &server)
{
    return {Error::Kind::Forbidden,
            Tr::tr("%1 left out organisations that use single sign-on, because your token is not authorised for them.")
                .arg(hostOf(server)),
            Tr::tr("Authorise it under “Configure SSO” at %1.").arg(server.toString() + "/settings/tokens"_L1)};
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

Error errorForPacking(const HttpRequest &request)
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
