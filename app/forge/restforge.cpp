#include "app/forge/restforge.h"

#include "app/forge/forgejson.h"
#include "app/forge/httperrors.h"

namespace proofdeck {

namespace {

constexpr qsizetype largestImage = qsizetype(32) << 20;
constexpr int mostFound = 200;

/// Forges serve a repository's files as plain text or as bytes, so a web page is a proxy's, unless the file is one.
Task<QByteArray> fetchContent(RestApi api, HttpRequest request)
{
    const auto reply = co_await api.send(request);
    if (!reply)
        co_return failure(reply);
    const bool mayBePage = request.url.fileName().contains(".htm"_L1, Qt::CaseInsensitive);
    if (reply->headers.value("content-type").startsWith("text/html") && !mayBePage)
        co_return std::unexpected(errorForWebPage(request.url, true));
    co_return reply->body;
}

Task<QByteArray> fetchLasting(RestApi api, HttpRequest request)
{
    const DiskCache cache = api.client().connection().cache;
    if (auto kept = cache.get(request.url.toString()))
        co_return *kept;
    const auto content = co_await fetchContent(api, request);
    if (content)
        cache.put(request.url.toString(), [body = *content] { return body; });
    co_return content;
}

/// Forges answer 404 alike for a missing or private repository and a missing number.
Task<QJsonObject> fetchTopicJson(RestApi api, TopicRef ref)
{
    auto json = co_await api.object(pullRoute(ref));
    if (isMissing(json))
        json = co_await api.object(issueRoute(ref));
    if (json ? json->contains("number"_L1) : !isMissing(json))
        co_return json;

    const QString server = serverName(ref.repo.server);
    const auto repo = co_await api.object(repoRoute(ref.repo));
    if (repo)
        co_return failure(
            Error::Kind::NotFound,
            Tr::tr("%1 has no pull request or issue #%2.").arg(ref.repo.fullName(), QString::number(ref.number)),
            Tr::tr("Check the number in the link."));
    if (!isMissing(repo))
        co_return repo;
    if (!api.client().hasToken())
        co_return failure(Error::Kind::SignInNeeded,
                          Tr::tr("%1 is private, or does not exist on %2.").arg(ref.repo.fullName(), server),
                          Tr::tr("Sign in to see private repositories, or check the link."));
    co_return failure(Error::Kind::NotFound,
                      Tr::tr("%1 does not exist on %2, or is private and closed to your account or token.")
                          .arg(ref.repo.fullName(), server),
                      Tr::tr("Check the link, or ask an owner of the repository for access."));
}

Task<QHash<int, QDateTime>> fetchCommented(RestApi api, QStringList routes)
{
    QHash<int, QDateTime> latest;
    for (const QString &route : std::as_const(routes)) {
        const auto comments = co_await api.pagedList(route);
        if (!comments)
            co_return failure(comments);
        for (const QJsonObject &comment : *comments) {
            // Gitea leaves the one that does not apply empty.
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

Task<QHash<int, QDateTime>> RestForge::commentedSince(const RepoRef &repo, const QDateTime &since)
{
    const QString query = "/comments?since="_L1 + since.toUTC().toString(Qt::ISODate);
    QStringList routes{repoRoute(repo) + "/issues"_L1 + query};
    if (capabilities().listsLineEdits)
        routes.append(repoRoute(repo) + "/pulls"_L1 + query);
    return fetchCommented(m_api, routes);
}

Task<QList<ListedTopic>> RestForge::topics(const RepoRef &repo, const TopicQuery &query)
{
    const QString since = query.since.isValid() ? "&since="_L1 + query.since.toUTC().toString(Qt::ISODate) : QString();
    return readEach(
        m_api.pagedList(repoRoute(repo) + "/issues?state="_L1 + (query.onlyOpen ? "open"_L1 : "all"_L1) + since, {},
                        query.most),
        [repo](const QJsonObject &row) { return readListedTopic(row, repo); });
}

Task<QStringList> RestForge::repositoryOwners()
{
    // The latest first, on Gitea, Forgejo and GitHub. Gitea cannot sort them.
    const std::array orders{""_L1, "?order_by=recentupdate"_L1, "?sort=pushed"_L1};
    return readEach(m_api.pagedList(u"/user/repos"_s + orders[static_cast<size_t>(m_profile.kind)], {}, mostFound / 2),
                    [](const QJsonObject &repo) { return readUser(repo["owner"_L1]).login; });
}

Task<QStringList> RestForge::collaborators(const RepoRef &repo)
{
    const QString route = repoRoute(repo) + "/assignees"_L1;
    const bool isPaged = m_profile.kind == ServerProfile::Kind::GitHub;
    return readEach(isPaged ? m_api.pagedList(route, {}, mostFound)
                            : mapped(m_api.countedList(route), &CountedList::rows),
                    [](const QJsonObject &user) { return readUser(user).login; });
}

Task<QByteArray> RestForge::image(const RepoRef & /*repo*/, const QUrl &url)
{
    return fetchPicture(m_api, url);
}

Task<> RestForge::deletePendingReview(const TopicRef &ref, qint64 id)
{
    return deleteReview(ref, id);
}

Task<> RestForge::deleteReview(const TopicRef &ref, qint64 id)
{
    return m_api.removeAndCheck(pullRoute(ref) + "/reviews/"_L1 + QString::number(id));
}

Task<qint64> RestForge::postComment(const TopicRef &ref, const QString &body)
{
    return mapped(m_api.write("POST", issueRoute(ref) + "/comments"_L1, {{u"body"_s, body}}), idOf);
}

Task<QJsonObject> RestForge::topicJson(const TopicRef &ref) const
{
    return fetchTopicJson(m_api, ref);
}

Task<QByteArray> RestForge::bytes(const HttpRequest &request) const
{
    return fetchContent(m_api, request);
}

Task<QByteArray> RestForge::lastingBytes(const HttpRequest &request) const
{
    return fetchLasting(m_api, request);
}

Task<QList<ListedTopic>> RestForge::searchResults(const QString &route, const QString &member) const
{
    return readEach(
        m_api.pagedList(route, member, mostFound), [server = m_api.client().server()](const QJsonObject &row) {
            const QString name = row["repository_url"_L1].toString(row["repository"_L1]["full_name"_L1].toString());
            return readListedTopic(row, {server, name.section(u'/', -2, -2), name.section(u'/', -1)});
        });
}

Task<Topic> RestForge::postIssue(const RepoRef &repo, const QString &title, const QString &body,
                                 const QJsonArray &labels) const
{
    return mapped(m_api.write("POST", repoRoute(repo) + "/issues"_L1,
                              {{u"title"_s, title}, {u"body"_s, body}, {u"labels"_s, labels}}),
                  [repo](const QJsonObject &stored) { return readListedTopic(stored, repo).topic; });
}

Task<> RestForge::patchBody(const QString &route, const QString &body) const
{
    return withoutValue(m_api.write("PATCH", route, {{u"body"_s, body}}));
}

Task<QByteArray> fetchPicture(const RestApi &api, const QUrl &url)
{
    return mapped(
        api.send({.method = "GET", .url = url, .limit = largestImage, .accept = "image/*", .isPicture = true}),
        &HttpReply::body);
}

QString issueCommentRoute(const TopicRef &ref, const Comment &comment)
{
    return comment.kind == Comment::Kind::OpeningPost
        ? issueRoute(ref)
        : repoRoute(ref.repo) + "/issues/comments/"_L1 + QString::number(comment.forgeId);
}

std::unexpected<Error> storedOtherwise(const TopicRef &ref, const QJsonObject &stored, Verdict sent)
{
    return failure(Error::Kind::Server,
                   Tr::tr("%1 stored the review as “%2” and not as %3.")
                       .arg(serverName(ref.repo.server), stored["state"_L1].toString(), verdictName(sent)));
}

} // namespace proofdeck
