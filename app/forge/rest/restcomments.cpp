#include "app/forge/rest/restcomments.h"

#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restposts.h"

namespace proofdeck {

namespace {

Task<QHash<int, QDateTime>> fetchCommented(RestApi api, QStringList routes)
{
    QHash<int, QDateTime> latest;
    for (const QString &route : std::as_const(routes)) {
        const auto comments = co_await api.pagedList(route);
        if (!comments)
            co_return failure(comments);
        for (const QJsonObject &comment : *comments) {
            // The one that does not apply may be empty.
            const QString issue = comment["issue_url"_L1].toString();
            const int number =
                (issue.isEmpty() ? comment["pull_request_url"_L1].toString() : issue).section(u'/', -1).toInt();
            const QDateTime updated = readTime(comment["updated_at"_L1]);
            latest.insert(number, std::max(updated, latest.value(number, updated)));
        }
    }
    latest.remove(0);
    co_return latest;
}

} // namespace

Task<QHash<int, QDateTime>> RestComments::commentedSince(const RepoRef &repo, const QDateTime &since) const
{
    const QString query = "/comments?since="_L1 + since.toUTC().toString(Qt::ISODate);
    QStringList routes{repoRoute(repo) + "/issues"_L1 + query};
    if (m_capabilities.listsLineEdits)
        routes.append(repoRoute(repo) + "/pulls"_L1 + query);
    return fetchCommented(m_api, routes);
}

Task<qint64> RestComments::postComment(const TopicRef &ref, const QString &body) const
{
    return mapped(writePost(m_api, m_capabilities, "POST", issueRoute(ref) + "/comments"_L1, {{u"body"_s, body}}),
                  idOf);
}

Task<> RestComments::replaceBody(const QByteArray &method, const QString &route, const QString &body) const
{
    return withoutValue(writePost(m_api, m_capabilities, method, route, {{u"body"_s, body}}));
}

} // namespace proofdeck
