#pragma once

#include "app/forge/network.h"

#include <QNetworkReply>
#include <QUrl>

#include <functional>

namespace proofdeck {

class RateGate;

using ByteSink = std::function<void(QByteArrayView)>;

struct HttpRequest
{
    QByteArray method;
    QUrl url;
    /// JSON
    QByteArray body;
    /// When set, gets a successful reply's body as it arrives, and `HttpReply::body` stays empty.
    ByteSink sink;
    /// The most bytes that are collected into `HttpReply::body`. A sink gets more, unless they come packed like a bomb.
    qsizetype limit = qsizetype(256) << 20;
    /// In place of the dialect's.
    QByteArray accept;
    /// A POST that changes nothing.
    bool isQuery = false;
    /// May be redirected to another origin, which gets no token.
    bool isPicture = false;
    /// `owner/name`, for a token that holds for one repository only.
    QString repository;
    /// In place of the connection's own.
    QString token;

    [[nodiscard]] bool isRead() const { return method == "GET" || isQuery; }
};

struct HttpReply
{
    int status = 0;
    QByteArray body;
    QUrl redirect;
    /// By their names in lower case.
    QHash<QByteArray, QByteArray> headers;
};

/// How one kind of server wants to be spoken to.
struct HttpDialect
{
    /// The token goes only to addresses under this one. By default the server's own.
    QUrl home;
    QHash<QByteArray, QByteArray> headers;
    /// Paths on the server itself, if that is not `home`, whose pictures take the token too.
    QString picturePaths;
    /// It wants a pause between writes.
    bool isPaced = false;
    /// Makes a short-lived token for a repository, and another if `refused` is the one that it made last.
    std::function<Task<QString>(const QString &repository, const QString &refused)> makeToken;
};

/// Talks to one server, and keeps no cookie. Reads are retried with backoff, and repeated with their ETag. A write is
/// sent again only after a refusal for its rate or its token, and fails as `OutcomeUnknown` without an answer.
class HttpClient : public QObject
{
    Q_OBJECT

public:
    explicit HttpClient(Connection connection, HttpDialect dialect = {});

    [[nodiscard]] const Connection &connection() const { return m_connection; }
    [[nodiscard]] const QUrl &server() const { return m_connection.server; }
    [[nodiscard]] bool hasToken() const { return !m_connection.secret.isEmpty(); }

    /// What the server has left out of its replies so far.
    [[nodiscard]] QList<Error> omissions() const { return m_omissions.values(); }
    void noteOmission(const Error &omission) { m_omissions.insert(omission.message, omission); }
    /// Ends the running reads from the event loop, and refuses new ones. Writes go on.
    void cancelReads();

    /// Any status but 2xx is an error.
    static Task<HttpReply> send(std::shared_ptr<HttpClient> client, HttpRequest request);
    static Task<QString> tokenFor(std::shared_ptr<HttpClient> client, QString repository, QString refused = {});

signals:
    void readsCancelled();

private:
    static Task<HttpReply> sendWithToken(std::shared_ptr<HttpClient> client, HttpRequest request);
    static Task<HttpReply> followRedirects(std::shared_ptr<HttpClient> client, HttpRequest request);
    static Task<HttpReply> withinRateLimit(std::shared_ptr<HttpClient> client, HttpRequest request);
    static Task<HttpReply> exchange(std::shared_ptr<HttpClient> client, HttpRequest request);
    [[nodiscard]] QNetworkReply *start(const HttpRequest &request, const QByteArray &etag);
    [[nodiscard]] bool isCancelled(const HttpRequest &request) const;
    [[nodiscard]] bool isHome(const QUrl &url) const;

    Connection m_connection;
    HttpDialect m_dialect;
    /// Tells accounts apart in what connections share.
    QString m_identity;
    bool m_readsCancelled = false;
    QMap<QString, Error> m_omissions;
};

} // namespace proofdeck
