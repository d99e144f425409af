#pragma once

#include "app/forge/network.h"

#include <QNetworkReply>
#include <QUrl>

#include <functional>

namespace proofdeck {

using ByteSink = std::function<void(QByteArrayView)>;

struct HttpRequest
{
    QByteArray method;
    QUrl url;
    /// JSON
    QByteArray body;
    /// When set, gets a successful reply's body as it arrives, and `HttpReply::body` stays empty.
    ByteSink sink;
    /// The most bytes that are collected into `HttpReply::body`.
    qsizetype limit = qsizetype(256) << 20;

    [[nodiscard]] bool isRead() const { return method == "GET"; }
};

struct HttpReply
{
    int status = 0;
    QByteArray body;
    QUrl redirect;
    /// From `X-Total-Count`, or -1.
    int total = -1;
};

/// Talks to one server. The token goes only to addresses under that server's own, and no cookie is kept.
/// Reads are retried with backoff. A write is sent at most once, and fails as `OutcomeUnknown` without an answer.
class HttpClient : public QObject
{
    Q_OBJECT

public:
    HttpClient(NetworkPtr network, QUrl server, QString token);

    [[nodiscard]] const QUrl &server() const { return m_server; }
    [[nodiscard]] const QString &token() const { return m_token; }
    [[nodiscard]] bool hasToken() const { return !m_token.isEmpty(); }

    /// Ends the running reads from the event loop, and refuses new ones. Writes go on.
    void cancelReads();

    /// Any status but 2xx is an error.
    static Task<HttpReply> send(std::shared_ptr<HttpClient> client, HttpRequest request);

signals:
    void readsCancelled();

private:
    static Task<HttpReply> followRedirects(std::shared_ptr<HttpClient> client, HttpRequest request);
    static Task<HttpReply> exchange(std::shared_ptr<HttpClient> client, HttpRequest request);
    [[nodiscard]] QNetworkReply *start(const HttpRequest &request);
    [[nodiscard]] bool isCancelled(const HttpRequest &request) const;
    [[nodiscard]] bool getsToken(const QUrl &url) const;

    NetworkPtr m_network;
    QUrl m_server;
    QString m_token;
    bool m_readsCancelled = false;
};

} // namespace proofdeck
