#pragma once

#include "app/forge/httpclient.h"
#include "models/domain/target.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

/// JSON over Gitea's `/api/v1`. Cheap to copy, so that a task can own one.
/// Routes are percent-encoded, start with a slash and may carry a query.
class GiteaApi
{
public:
    explicit GiteaApi(std::shared_ptr<HttpClient> client) : m_client(std::move(client)) {}

    [[nodiscard]] HttpClient &client() const { return *m_client; }
    [[nodiscard]] QUrl url(const QString &route) const;

    Task<HttpReply> send(HttpRequest request) const { return HttpClient::send(m_client, std::move(request)); }
    Task<QJsonObject> object(const QString &route) const;
    /// A list that Gitea gives whole when no page is asked for. Asking would hide rows: it drops the ones that the
    /// viewer may not see after paging, so a short or empty page is not the end.
    Task<QList<QJsonObject>> wholeList(const QString &route) const;
    /// A list that only comes in pages, each holding as many rows as the server's settings allow.
    /// With `member`, the rows are that member of an object.
    Task<QList<QJsonObject>> pagedList(const QString &route, const QString &member = {}) const;
    Task<QJsonObject> write(const QByteArray &method, const QString &route, const QJsonObject &body = {}) const;

private:
    std::shared_ptr<HttpClient> m_client;
};

[[nodiscard]] QString encodedPath(const QString &path);
[[nodiscard]] QString repoRoute(const RepoRef &repo);
[[nodiscard]] QString pullRoute(const TopicRef &ref);
[[nodiscard]] QString issueRoute(const TopicRef &ref);

} // namespace proofdeck
