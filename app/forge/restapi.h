#pragma once

#include "app/forge/httpclient.h"
#include "models/domain/topic.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

inline constexpr int countedPageSize = 50;

struct CountedList
{
    QList<QJsonObject> rows;
    /// How many more the server counts.
    qsizetype hidden = 0;
};

/// JSON over a forge's REST API. Cheap to copy, so that a task can own one.
/// Routes are percent-encoded, start with a slash and may carry a query.
class RestApi
{
public:
    enum class Paging {
        /// By `limit` and `page`, with as many rows to a page as the server's settings allow.
        Counted,
        /// By `per_page` and the `Link` header.
        Linked,
    };

    RestApi(std::shared_ptr<HttpClient> client, const QUrl &root, Paging paging)
        : m_client(std::move(client))
        , m_root(root.toString(QUrl::FullyEncoded))
        , m_paging(paging)
    {
    }

    [[nodiscard]] HttpClient &client() const { return *m_client; }
    [[nodiscard]] QUrl url(const QString &route) const { return QUrl(m_root + route); }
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
    /// For a list from which Gitea drops the rows that the viewer may not see after paging and counting, so that a
    /// short or empty page is not the end.
    Task<CountedList> countedList(const QString &route) const;
    /// How many rows a server with `Paging::Counted` gives to a page when it is asked for `countedPageSize`.
    Task<int> pageSize() const;
    /// With `member`, the rows are that member of an object. With `most`, no page is asked for once there are as many.
    Task<QList<QJsonObject>> pagedList(const QString &route, const QString &member = {}, int most = 0) const;
    Task<QJsonObject> write(const QByteArray &method, const QString &route, const QJsonObject &body = {}) const;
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

[[nodiscard]] QString encodedPath(const QString &path);
/// For a value in a query, or one part of a path.
[[nodiscard]] QString encodedValue(const QString &value);
[[nodiscard]] QString repoRoute(const RepoRef &repo);
[[nodiscard]] QString pullRoute(const TopicRef &ref);
[[nodiscard]] QString issueRoute(const TopicRef &ref);
[[nodiscard]] QList<QJsonObject> objectsIn(const QJsonValue &array);

/// `route` with the query for one page of `Paging::Counted`.
[[nodiscard]] QString pageRoute(const QString &route, int page);
/// Fails for a page beyond the most that any list is read to.
[[nodiscard]] Result<> checkPageNumber(const QString &route, int page);
/// Keeps the first row of each id. A row that is added while a list is read pushes another onto two pages.
void removeRepeatedIds(QList<QJsonObject> &rows);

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
