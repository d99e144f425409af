#include "app/forge/rest/restrepositories.h"

#include "app/forge/rest/restjson.h"
#include "app/forge/rest/routes.h"

namespace proofdeck {

Task<QStringList> RestRepositories::owners() const
{
    constexpr int mostRepositories = 100;
    QString route = u"/user/repos"_s;
    if (!m_latestFirst.isEmpty())
        route = withQuery(route, m_latestFirst);
    return readEach(m_api.pagedList(route, {}, mostRepositories),
                    [](const QJsonObject &repo) { return readUser(repo["owner"_L1]).login; });
}

Task<QString> RestRepositories::defaultBranch(const RepoRef &repo) const
{
    return mapped(m_api.object(repoRoute(repo)),
                  [](const QJsonObject &json) { return json["default_branch"_L1].toString(); });
}

Task<GitRemote> RestRepositories::gitRemote(const RepoRef &repo) const
{
    return m_api.gitRemote(repo);
}

} // namespace proofdeck
