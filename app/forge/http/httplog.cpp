#include "app/forge/http/httplog.h"

namespace proofdeck {

Q_LOGGING_CATEGORY(lcHttp, "proofdeck.http", QtWarningMsg)

namespace {

QByteArray methodAndAddress(const HttpRequest &request)
{
    return request.method + ' '
        + request.url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment).toEncoded();
}

} // namespace

void logReply(const HttpRequest &request, const QNetworkReply &reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    // Not `errorString`, which can quote the whole address.
    if (status == 0)
        qCDebug(lcHttp).noquote() << methodAndAddress(request) << "got no reply:" << reply.error();
    else
        qCDebug(lcHttp).noquote() << methodAndAddress(request) << status;
}

void logRetry(const HttpRequest &request, int attempt, const char *reason)
{
    qCDebug(lcHttp).noquote() << methodAndAddress(request) << "attempt" << attempt << "because" << reason;
}

} // namespace proofdeck
