#include "app/forge/rest/resttopics.h"

#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restposts.h"

namespace proofdeck {

namespace {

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

} // namespace

Task<QList<ListedTopic>> RestTopics::list(const RepoRef &repo, const TopicQuery &query) const
{
    QString route = repoRoute(repo) + "/issues?state="_L1 + (query.onlyOpen ? "open"_L1 : "all"_L1);
    if (query.since.isValid())
        route += "&since="_L1 + query.since.toUTC().toString(Qt::ISODate);
    return readEach(m_api.pagedList(route, {}, query.most),
                    [repo](const QJsonObject &row) { return readListedTopic(row, repo); });
}

Task<Topic> RestTopics::createIssue(const RepoRef &repo, const QString &title, const QString &body,
                                    const QList<Label> &labels) const
{
    QJsonArray keys;
    for (const Label &label : labels)
        keys.append(labelKey(label));
    const QJsonObject issue{{u"title"_s, title}, {u"body"_s, body}, {u"labels"_s, keys}};
    return mapped(writePost(m_api, m_capabilities, "POST", repoRoute(repo) + "/issues"_L1, issue),
                  [repo](const QJsonObject &stored) { return readListedTopic(stored, repo).topic; });
}

Task<QJsonObject> RestTopics::topicJson(const TopicRef &ref) const
{
    return fetchTopicJson(m_api, ref);
}

} // namespace proofdeck
