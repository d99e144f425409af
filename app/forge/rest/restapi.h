#pragma once

#include "app/forge/http/httpclient.h"
#include "app/forge/rest/routes.h"
#include "models/domain/topic.h"

#include <QJsonArray>
#include <QJsonObject>

#include <optional>

namespace proofdeck {

/// How a server pages its lists. Its backend supplies this.
struct Paging
{
    enum class End {
        /// The list is whole once it has as many rows as `X-Total-Count` says. The server may give shorter pages.
        TotalReached,
        /// A short page whose `Link` header names no next one is the last.
        NoNextLink,
    };

    QLatin1StringView sizeParameter;
    int size = 0;
    End end = End::TotalReached;
};

struct RestPage
{
    QList<QJsonObject> rows;
    /// Of the whole list, if the server says.
    std::optional<qsizetype> total;
    /// Empty if the server names none.
    QUrl next;
};

/// JSON over a forge's REST API. Cheap to copy, so that a task can own one.
/// Routes are percent-encoded, start with a slash and may carry a query.
class RestApi
{
public:
    RestApi(std::shared_ptr<HttpClient> client, const QUrl &root, Paging paging)
        : m_client(std::move(client))
        , m_root(root.toString(QUrl::FullyEncoded))
        , m_paging(paging)
    {
    }

    [[nodiscard]] HttpClient &client() const { return *m_client; }
    [[nodiscard]] QUrl url(const QString &route) const { return QUrl(m_root + route); }
    /// `route` with the query for one of its pages, counted from 1.
    [[nodiscard]] QString pageRoute(const QString &route, int number) const;
    /// For routes that concern a repository without naming it.
    [[nodiscard]] RestApi about(const RepoRef &repo) const;
    /// With a token other than the connection's.
    [[nodiscard]] RestApi withToken(const QString &token) const;

    Task<HttpReply> send(HttpRequest request) const;
    Task<GitRemote> gitRemote(const RepoRef &repo) const;
    Task<QJsonObject> object(const QString &route) const { return object({"GET", url(route)}); }
    Task<QJsonObject> object(const HttpRequest &request) const;
    /// What one request gives: a list, or the one object that some routes give in its place.
    Task<QList<QJsonObject>> unpagedList(const QString &route) const;
    /// With `member`, the rows are that member of an object.
    Task<RestPage> page(const QUrl &address, const QString &member = {}) const;
    /// Page after page. With `most`, no page is asked for once there are as many.
    Task<QList<QJsonObject>> pagedList(const QString &route, const QString &member = {}, int most = 0) const;
    Task<QJsonObject> write(const QByteArray &method, const QString &route, const QJsonObject &body = {}) const;
    /// For a route that may answer with no body.
    Task<> command(const QByteArray &method, const QString &route, const QJsonObject &body = {}) const;
    /// Posts it. False if the server answers that it had it already.
    Task<bool> create(const QString &route, const QJsonObject &body) const;
    /// Succeeds if it is gone already.
    Task<> remove(const QString &route, const QJsonObject &body = {}) const;
    /// Succeeds once reading `route` finds nothing, whatever the server said of the deletion.
    Task<> removeAndCheck(const QString &route) const;

private:
    std::shared_ptr<HttpClient> m_client;
    QString m_root;
    Paging m_paging;
    QString m_repository;
    QString m_token;
};

[[nodiscard]] QList<QJsonObject> objectsIn(const QJsonValue &array);

/// Fails for a page beyond the most that any list is read to.
[[nodiscard]] Result<> checkPageNumber(const QString &route, int page);

template<typename T>
[[nodiscard]] bool isMissing(const Result<T> &result)
{
    return !result && result.error().kind == Error::Kind::NotFound;
}

template<typename Read>
Task<QList<std::invoke_result_t<Read, QJsonObject>>> readEach(Task<QList<QJsonObject>> task, Read read)
{
    return mapped(std::move(task), [read](const QList<QJsonObject> &rows) {
        QList<std::invoke_result_t<Read, QJsonObject>> values;
        for (const QJsonObject &row : rows)
            values.append(read(row));
        return values;
    });
}

} // namespace proofdeck
