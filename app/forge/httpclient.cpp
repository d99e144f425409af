#include "app/forge/httpclient.h"

#include "app/forge/httperrors.h"
#include "models/domain/target.h"

#include <QLocale>

namespace proofdeck {

namespace {

constexpr int readAttempts = 3;
constexpr int mostRedirects = 5;
constexpr int readSilenceMs = 60'000;
constexpr int writeSilenceMs = 180'000;

/// A body that cannot be rewound. Given any other, Qt sends a POST again by itself when the server closes the
/// connection without answering, and the forge stores it twice.
class OneShotBody : public QIODevice
{
public:
    explicit OneShotBody(QByteArray bytes) : m_bytes(std::move(bytes)) { QIODevice::open(ReadOnly | Unbuffered); }

    bool isSequential() const override { return true; }
    bool reset() override { return false; }
    qint64 bytesAvailable() const override { return m_bytes.size() - m_sent; }

protected:
    qint64 readData(char *data, qint64 maxSize) override
    {
        const qint64 size = std::min<qint64>(maxSize, m_bytes.size() - m_sent);
        std::copy_n(m_bytes.constData() + m_sent, size, data);
        m_sent += size;
        return size == 0 && maxSize > 0 ? -1 : size;
    }
    qint64 writeData(const char * /*data*/, qint64 /*size*/) override { return -1; }

private:
    QByteArray m_bytes;
    qint64 m_sent = 0;
};

int statusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

bool isSuccess(int status)
{
    return status >= 200 && status < 300;
}

bool isWebPage(const QNetworkReply &reply)
{
    return reply.rawHeader("Content-Type").startsWith("text/html");
}

} // namespace

HttpClient::HttpClient(NetworkPtr network, QUrl server, QString token)
    : m_network(std::move(network))
    , m_server(std::move(server))
    , m_token(std::move(token))
{
}

void HttpClient::cancelReads()
{
    m_readsCancelled = true;
    emit readsCancelled();
}

Task<HttpReply> HttpClient::send(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    // What a sink has seen cannot be taken back, so such a read is not repeated.
    bool hasSunk = false;
    if (request.sink) {
        request.sink = [&hasSunk, sink = std::move(request.sink)](QByteArrayView bytes) {
            hasSunk = true;
            sink(bytes);
        };
    }
    auto delay = client->m_network->firstRetryDelay();
    for (int attempt = 1;; ++attempt, delay *= 3) {
        auto reply = co_await followRedirects(client, request);
        const bool mayPass =
            !reply && (reply.error().kind == Error::Kind::Unreachable || reply.error().kind == Error::Kind::Server);
        if (!mayPass || !request.isRead() || hasSunk || attempt == readAttempts)
            co_return reply;
        if (const auto slept = co_await sleepFor(client->m_network, delay); !slept)
            co_return failure(slept);
    }
}

Task<HttpReply> HttpClient::followRedirects(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    const bool staysHome = sameOrigin(request.url, client->m_server);
    for (int hops = 0;; ++hops) {
        auto reply = co_await exchange(client, request);
        if (!reply || isSuccess(reply->status))
            co_return reply;
        if (reply->redirect.isEmpty())
            co_return std::unexpected(errorForStatus(request.url, *reply, client->hasToken()));

        // 302 and 303 may follow a write that was carried out; the others say that it was not.
        const bool repeatable = request.isRead() || (reply->status != 302 && reply->status != 303);
        const QUrl next = request.url.resolved(reply->redirect);
        const bool allowed = staysHome ? sameOrigin(next, client->m_server) : next.scheme().startsWith("http"_L1);
        if (!repeatable || !allowed || hops == mostRedirects)
            co_return std::unexpected(errorForRedirect(request.url, next, !repeatable));
        request.url = next;
    }
}

Task<HttpReply> HttpClient::exchange(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    if (client->isCancelled(request))
        co_return cancelled();
    const std::unique_ptr<QNetworkReply, QScopedPointerDeleteLater> reply(client->start(request));

    HttpReply result;
    const auto drain = [&] {
        const QByteArray bytes = reply->isOpen() ? reply->readAll() : QByteArray();
        if (!request.sink || !isSuccess(statusOf(*reply)) || isWebPage(*reply))
            result.body += bytes;
        else if (!bytes.isEmpty() && !client->isCancelled(request))
            request.sink(bytes);
        if (result.body.size() > request.limit)
            QMetaObject::invokeMethod(reply.get(), &QNetworkReply::abort, Qt::QueuedConnection);
    };
    const auto draining = connect(reply.get(), &QIODevice::readyRead, reply.get(), drain);
    co_await client->m_network->until(reply.get(), &QNetworkReply::finished);
    disconnect(draining);
    if (client->isCancelled(request))
        co_return cancelled();
    drain();

    if (result.body.size() > request.limit)
        co_return failure(
            Error::Kind::Refused,
            Tr::tr("%1 is larger than %2.").arg(request.url.fileName(), QLocale().formattedDataSize(request.limit, 0)));
    result.status = statusOf(*reply);
    if (result.status == 0 || (isSuccess(result.status) && reply->error() != QNetworkReply::NoError))
        co_return std::unexpected(errorForTransport(*reply, request.isRead()));
    if (request.sink && isSuccess(result.status) && isWebPage(*reply))
        co_return std::unexpected(errorForWebPage(request.url, request.isRead()));
    result.redirect = reply->attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
    if (reply->hasRawHeader("X-Total-Count"))
        result.total = reply->rawHeader("X-Total-Count").toInt();
    co_return result;
}

QNetworkReply *HttpClient::start(const HttpRequest &request)
{
    QNetworkRequest sent(request.url);
    sent.setHeader(QNetworkRequest::UserAgentHeader, QByteArray("Proofdeck/" PROOFDECK_VERSION));
    sent.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    sent.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    sent.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    if (getsToken(request.url))
        sent.setRawHeader("Authorization", "token " + m_token.toUtf8());

    if (request.isRead()) {
        sent.setTransferTimeout(readSilenceMs);
        QNetworkReply *reply = m_network->manager().get(sent);
        connect(this, &HttpClient::readsCancelled, reply, &QNetworkReply::abort, Qt::QueuedConnection);
        return reply;
    }
    sent.setTransferTimeout(writeSilenceMs);
    if (request.body.isEmpty())
        return m_network->manager().sendCustomRequest(sent, request.method);
    // Sending once is proven for HTTP/1.1 only.
    sent.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    sent.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    sent.setHeader(QNetworkRequest::ContentTypeHeader, QByteArray("application/json"));
    sent.setHeader(QNetworkRequest::ContentLengthHeader, request.body.size());
    auto *body = new OneShotBody(request.body);
    QNetworkReply *reply = m_network->manager().sendCustomRequest(sent, request.method, body);
    body->setParent(reply);
    return reply;
}

bool HttpClient::isCancelled(const HttpRequest &request) const
{
    return m_network->isClosed() || (m_readsCancelled && request.isRead());
}

bool HttpClient::getsToken(const QUrl &url) const
{
    // Whoever routes the request may resolve `..` before or after decoding it, or not at all.
    return hasToken() && sameOrigin(url, m_server) && !url.path().split(u'/').contains(".."_L1)
        && url.path(QUrl::FullyEncoded).startsWith(m_server.path(QUrl::FullyEncoded) + u'/');
}

} // namespace proofdeck
