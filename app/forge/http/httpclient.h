#pragma once

#include "app/forge/http/httpdialect.h"
#include "app/forge/http/network.h"

#include <QMap>
#include <QNetworkReply>
#include <QUrl>

namespace proofdeck {

/// Talks to one server, and keeps no cookie. Reads are retried with backoff, and repeated with their ETag. A write is
/// sent again only after a refusal for its rate or its token, and fails as `OutcomeUnknown` without an answer.
class HttpClient : public QObject
{
    Q_OBJECT

public:
    HttpClient(Connection connection, HttpDialect dialect);

    [[nodiscard]] const Connection &connection() const { return m_connection; }
    [[nodiscard]] const QUrl &server() const { return m_connection.server; }
    [[nodiscard]] bool hasToken() const { return !m_connection.secret.isEmpty(); }

    /// What the server has left out of its replies so far.
    [[nodiscard]] QList<Error> omissions() const { return m_omissions.values(); }
    void noteOmission(const Error &omission) { m_omissions.insert(omission.message, omission); }
    void connectAhead() { m_connection.network->connectAhead(m_dialect.baseUrl); }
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
    void noteOmissionIn(const HttpRequest &request, const HttpReply &reply);
    [[nodiscard]] bool isCancelled(const HttpRequest &request) const;
    [[nodiscard]] bool isUnderBaseUrl(const QUrl &url) const;

    Connection m_connection;
    HttpDialect m_dialect;
    /// Tells accounts apart in what connections share.
    QString m_identity;
    bool m_readsCancelled = false;
    QMap<QString, Error> m_omissions;
};

} // namespace proofdeck
