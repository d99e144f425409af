#include "app/forge/http/httpclient.h"

#include "app/forge/http/httperrors.h"
#include "app/forge/http/httplog.h"
#include "app/forge/http/ratelimiter.h"
#include "models/domain/target.h"

#include <QCache>
#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QLocale>
#include <QTimer>

namespace proofdeck {

namespace {

constexpr int readAttempts = 3;
constexpr int mostRedirects = 5;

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

/// Replies with an ETag. Asking whether one still holds costs nothing of a rate limit.
struct ReplyCache : QCache<QString, HttpReply>
{
    ReplyCache() : QCache(qsizetype(16) << 20) {}
};

int statusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

bool isSuccess(int status)
{
    return status >= 200 && status < 300;
}

bool isTransient(const Error &error)
{
    return error.kind == Error::Kind::Unreachable || error.kind == Error::Kind::Server;
}

bool isWebPage(const QNetworkReply &reply)
{
    return reply.rawHeader("Content-Type").startsWith("text/html");
}

/// A fast server can be many megabytes ahead. False if some may be left.
bool feedForAFrame(QNetworkReply &reply, const ByteSink &sink)
{
    // New memory for all of them would take longer than the sink.
    constexpr qint64 sliceSize = 512 << 10;
    for (const QDeadlineTimer frame(std::chrono::milliseconds(12)); !frame.hasExpired();) {
        const QByteArray bytes = reply.read(sliceSize);
        if (bytes.isEmpty())
            return true;
        sink(bytes);
    }
    return false;
}

} // namespace

HttpClient::HttpClient(Connection connection, HttpDialect dialect)
    : m_connection(std::move(connection))
    , m_dialect(std::move(dialect))
    , m_identity(server().toString() + u' '
                 + QString::fromLatin1(
                     QCryptographicHash::hash(m_connection.secret.toUtf8(), QCryptographicHash::Sha256).toHex()))
{
    if (m_dialect.baseUrl.isEmpty())
        m_dialect.baseUrl = server();
}

void HttpClient::cancelReads()
{
    m_readsCancelled = true;
    emit readsCancelled();
}

Task<HttpReply> HttpClient::send(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    // What a sink has seen cannot be taken back, so such a read is not repeated.
    bool hasStreamed = false;
    if (request.sink) {
        request.sink = [&hasStreamed, sink = std::move(request.sink)](QByteArrayView bytes) {
            hasStreamed = true;
            sink(bytes);
        };
    }
    auto delay = client->m_connection.network->firstRetryDelay();
    for (int attempt = 1;; ++attempt, delay *= 3) {
        auto reply = co_await sendWithToken(client, request);
        if (reply || !isTransient(reply.error()))
            co_return reply;
        if (!request.isRead() || hasStreamed || attempt == readAttempts)
            co_return reply;
        logRetry(request, attempt + 1, "the server failed or did not answer");
        if (const auto slept = co_await sleepFor(client->m_connection.network, delay); !slept)
            co_return failure(slept);
    }
}

Task<QString> HttpClient::tokenFor(std::shared_ptr<HttpClient> client, QString repository, QString refused)
{
    if (!client->m_dialect.makeToken)
        co_return QString(client->m_connection.secret);
    co_return co_await client->m_dialect.makeToken(repository, refused);
}

Task<HttpReply> HttpClient::sendWithToken(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    if (!request.token.isEmpty())
        co_return co_await followRedirects(client, request);

    const auto token = co_await tokenFor(client, request.repository);
    if (!token)
        co_return failure(token);
    request.token = *token;
    auto reply = co_await followRedirects(client, request);
    if (reply || reply.error().kind != Error::Kind::SignInNeeded || !client->m_dialect.makeToken)
        co_return reply;

    const auto renewed = co_await tokenFor(client, request.repository, *token);
    if (!renewed)
        co_return failure(renewed);
    request.token = *renewed;
    logRetry(request, 2, "the token was refused");
    co_return co_await followRedirects(client, request);
}

Task<HttpReply> HttpClient::followRedirects(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    const bool mustKeepOrigin =
        !request.isPicture && !request.isDownload && sameOrigin(request.url, client->m_dialect.baseUrl);
    for (int hops = 0;; ++hops) {
        auto reply = co_await withinRateLimit(client, request);
        if (!reply || isSuccess(reply->status))
            co_return reply;
        // The error quotes the server, and goes into logs.
        if (!request.token.isEmpty())
            reply->body.replace(request.token.toUtf8(), "[token]");
        if (reply->redirect.isEmpty())
            co_return std::unexpected(errorForStatus(request.url, *reply, client->hasToken(), client->m_dialect));

        // 302 and 303 may follow a write that was carried out; the others say that it was not.
        const bool repeatable = request.isRead() || (reply->status != 302 && reply->status != 303);
        const QUrl next = request.url.resolved(reply->redirect);
        const bool allowed =
            mustKeepOrigin ? sameOrigin(next, client->m_dialect.baseUrl) : next.scheme().startsWith("http"_L1);
        if (!repeatable || !allowed || hops == mostRedirects)
            co_return std::unexpected(errorForRedirect(request.url, next, !repeatable));
        request.url = next;
    }
}

Task<HttpReply> HttpClient::withinRateLimit(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    if (!client->isUnderBaseUrl(request.url))
        co_return co_await exchange(client, request);
    const HttpDialect &dialect = client->m_dialect;
    const QString limitName = dialect.separateRateLimits.match(request.url.path()).captured(1);
    const auto limiter = client->m_connection.network->shared<RateLimiter>(client->m_identity + limitName);
    for (int attempt = 1;; ++attempt) {
        const auto permit = co_await RateLimiter::acquire(limiter, client->m_connection, dialect.pausesBetweenWrites,
                                                          !request.isRead());
        if (!permit)
            co_return failure(permit);
        auto reply = co_await exchange(client, request);
        if (!reply || !limiter->learnFrom(*reply, dialect))
            co_return reply;
        if (attempt == readAttempts)
            co_return limiter->refusal(client->m_connection);
        logRetry(request, attempt + 1, "of the rate limit");
    }
}

Task<HttpReply> HttpClient::exchange(std::shared_ptr<HttpClient> client, HttpRequest request)
{
    if (client->isCancelled(request))
        co_return cancelled();
    const auto cache = client->m_connection.network->shared<ReplyCache>();
    const bool isCacheable = request.method == "GET" && !request.sink && client->isUnderBaseUrl(request.url);
    const QString cacheKey = client->m_identity + QString::fromLatin1(request.accept) + request.url.toString();
    HttpReply remembered = isCacheable && cache->contains(cacheKey) ? *cache->object(cacheKey) : HttpReply();
    const std::unique_ptr<QNetworkReply, QScopedPointerDeleteLater> reply(
        client->start(request, remembered.headers.value("etag")));

    HttpReply result;
    QTimer rest;
    rest.setSingleShot(true);
    const ByteSink feed = [&](QByteArrayView bytes) {
        if (!client->isCancelled(request))
            request.sink(bytes);
    };
    // The read buffer has no limit, because with one Qt 6.4 never finishes a long reply that is compressed.
    const auto drain = [&] {
        if (!reply->isOpen() || rest.isActive())
            return;
        if (!request.sink || !isSuccess(statusOf(*reply)) || isWebPage(*reply))
            result.body += reply->readAll();
        else if (!feedForAFrame(*reply, feed))
            rest.start(0);
        if (result.body.size() > request.limit)
            QMetaObject::invokeMethod(reply.get(), &QNetworkReply::abort, Qt::QueuedConnection);
    };
    connect(reply.get(), &QIODevice::readyRead, &rest, drain);
    rest.callOnTimeout(drain);
    co_await client->m_connection.network->until(reply.get(), &QNetworkReply::finished);
    logReply(request, *reply);
    if (!client->isCancelled(request))
        drain();
    while (rest.isActive() && !client->isCancelled(request))
        co_await client->m_connection.network->until(&rest, &QTimer::timeout);
    if (client->isCancelled(request))
        co_return cancelled();

    if (result.body.size() > request.limit)
        co_return failure(
            Error::Kind::TooLarge,
            Tr::tr("%1 is larger than %2.").arg(request.url.fileName(), QLocale().formattedDataSize(request.limit, 0)));
    result.status = statusOf(*reply);
    // Qt gives this error to a successful reply that it will not decompress.
    if (isSuccess(result.status) && reply->error() == QNetworkReply::UnknownContentError)
        co_return std::unexpected(errorForDecompression(request));
    if (result.status == 0 || (isSuccess(result.status) && reply->error() != QNetworkReply::NoError))
        co_return std::unexpected(errorForTransport(*reply, request.isRead()));
    if (request.sink && isSuccess(result.status) && isWebPage(*reply))
        co_return std::unexpected(errorForWebPage(request.url, request.isRead()));
    result.redirect = reply->attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
    for (const auto &[name, value] : reply->rawHeaderPairs())
        result.headers.insert(name.toLower(), value);
    client->noteOmissionIn(request, result);
    if (result.status == 304 && remembered.status != 0) {
        remembered.headers.insert(result.headers);
        co_return remembered;
    }
    if (isCacheable && result.status == 200 && result.headers.contains("etag")
        && result.body.size() < cache->maxCost() / 8)
        cache->insert(cacheKey, new HttpReply(result), result.body.size() + 1024);
    co_return result;
}

QNetworkReply *HttpClient::start(const HttpRequest &request, const QByteArray &etag)
{
    QNetworkRequest sent(request.url);
    sent.setHeader(QNetworkRequest::UserAgentHeader, QByteArray("Proofdeck/" PROOFDECK_VERSION));
    sent.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    sent.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    sent.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    // Qt's HTTP/2 never answers the requests that are in flight when a server retires its connection with GOAWAY, and
    // sending a write only once is proven for HTTP/1.1 alone.
    sent.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // By default Qt takes whatever compresses well for a bomb from 10 MiB on, as a diff of generated files does.
    sent.setDecompressedSafetyCheckThreshold(request.limit);
    if (isUnderBaseUrl(request.url)) {
        for (const auto &[name, value] : m_dialect.headers.asKeyValueRange())
            sent.setRawHeader(name, value);
    }
    const bool isOwnPicture = request.isPicture && !m_dialect.picturePaths.isEmpty()
        && sameOrigin(request.url, server())
        && request.url.path().contains(QRegularExpression(QRegularExpression::anchoredPattern(m_dialect.picturePaths)));
    // Only a JWT, which has dots, must be a bearer.
    if (!request.token.isEmpty() && (isUnderBaseUrl(request.url) || isOwnPicture))
        sent.setRawHeader("Authorization",
                          (request.token.count(u'.') == 2 ? "Bearer " : "token ") + request.token.toUtf8());
    if (!request.accept.isEmpty())
        sent.setRawHeader("Accept", request.accept);
    if (!etag.isEmpty())
        sent.setRawHeader("If-None-Match", etag);
    if (!request.body.isEmpty())
        sent.setHeader(QNetworkRequest::ContentTypeHeader, QByteArray("application/json"));

    QNetworkAccessManager &manager = m_connection.network->managerFor(request.url);
    sent.setTransferTimeout(static_cast<int>(m_connection.network->timeout(request.isRead()).count()));
    if (request.isRead()) {
        QNetworkReply *reply = request.isQuery ? manager.post(sent, request.body) : manager.get(sent);
        connect(this, &HttpClient::readsCancelled, reply, &QNetworkReply::abort, Qt::QueuedConnection);
        return reply;
    }

    if (request.body.isEmpty())
        return manager.sendCustomRequest(sent, request.method);
    sent.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    sent.setHeader(QNetworkRequest::ContentLengthHeader, request.body.size());
    auto *body = new OneShotBody(request.body);
    QNetworkReply *reply = manager.sendCustomRequest(sent, request.method, body);
    body->setParent(reply);
    return reply;
}

void HttpClient::noteOmissionIn(const HttpRequest &request, const HttpReply &reply)
{
    if (!m_dialect.findOmission || !isUnderBaseUrl(request.url))
        return;
    if (const auto omission = m_dialect.findOmission(reply))
        noteOmission(*omission);
}

bool HttpClient::isCancelled(const HttpRequest &request) const
{
    return m_connection.network->isClosed() || (m_readsCancelled && request.isRead());
}

bool HttpClient::isUnderBaseUrl(const QUrl &url) const
{
    // Whoever routes the request may resolve `..` before or after decoding it, or not at all.
    return sameOrigin(url, m_dialect.baseUrl) && !url.path().split(u'/').contains(".."_L1)
        && url.path(QUrl::FullyEncoded).startsWith(m_dialect.baseUrl.path(QUrl::FullyEncoded) + u'/');
}

} // namespace proofdeck
