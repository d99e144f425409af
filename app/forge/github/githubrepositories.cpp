#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restrepositories.h"

namespace proofdeck::github {

namespace {

Task<bool> fetchWriteAccess(RestApi api, RepoRef repo, QString login)
{
    const auto reply =
        co_await api.object(repoRoute(repo) + "/collaborators/"_L1 + encodedValue(login) + "/permission"_L1);
    if (!reply && reply.error().isDenial())
        co_return false;
    if (!reply)
        co_return failure(reply);
    co_return reply->value("permission"_L1) == "admin"_L1 || reply->value("permission"_L1) == "write"_L1;
}

class GitHubRepositories final : public RestRepositories
{
public:
    explicit GitHubRepositories(const Backend &backend) : RestRepositories(backend.api, u"sort=pushed"_s) {}

    Task<QStringList> collaborators(const RepoRef &repo) const override
    {
        constexpr int mostCollaborators = 200;
        return readEach(api().pagedList(repoRoute(repo) + "/assignees"_L1, {}, mostCollaborators),
                        [](const QJsonObject &user) { return readUser(user).login; });
    }

    Task<bool> hasWriteAccess(const RepoRef &repo, const QString &login) const override
    {
        return fetchWriteAccess(api(), repo, login);
    }
};

} // namespace

std::unique_ptr<RepositoriesApi> createRepositories(const Backend &backend)
{
    return std::make_unique<GitHubRepositories>(backend);
}

} // namespace proofdeck::github
