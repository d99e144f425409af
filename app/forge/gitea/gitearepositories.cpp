#include "app/forge/gitea/giteaforge.h"
#include "app/forge/gitea/giteapaging.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restrepositories.h"

#include <algorithm>

namespace proofdeck::gitea {

namespace {

bool grantsWriting(const QString &permission)
{
    return permission == "write"_L1 || permission == "admin"_L1 || permission == "owner"_L1;
}

/// Those who can be assigned are the writers, and in an organisation also the members of teams that only read.
Task<bool> isAssigneeAWriter(RestApi api, RepoRef repo, QString login)
{
    const auto teams = co_await fetchCountedRows(api, repoRoute(repo) + "/teams"_L1);
    // The server refuses with 405 if a person owns the repository. Any other refusal must not pass for that.
    if (!teams && teams.error().kind == Error::Kind::Refused) {
        const auto organisation = co_await api.object("/orgs/"_L1 + encodedPath(repo.owner));
        if (isMissing(organisation))
            co_return true;
        if (!organisation)
            co_return failure(organisation);
    }
    if (!teams)
        co_return failure(teams);
    const auto writes = [](const QJsonObject &team) {
        return grantsWriting(team["units_map"_L1]["repo.code"_L1].toString(team["permission"_L1].toString()));
    };
    if (std::ranges::all_of(*teams, writes))
        co_return true;
    bool mayOnlyRead = false;
    for (const QJsonObject &team : *teams) {
        const auto members = co_await api.pagedList(u"/teams/%1/members"_s.arg(idOf(team)));
        if (!members && !members.error().isDenial())
            co_return failure(members);
        const bool isMember =
            members && std::ranges::any_of(*members, [&](const QJsonObject &user) { return readUser(user).is(login); });
        if (isMember && writes(team))
            co_return true;
        mayOnlyRead = mayOnlyRead || (!writes(team) && (isMember || !members));
    }
    co_return !mayOnlyRead;
}

Task<bool> isWriterAmongAssignees(RestApi api, RepoRef repo, QString login)
{
    const auto assignees = co_await fetchCountedRows(api, repoRoute(repo) + "/assignees"_L1);
    if (!assignees)
        co_return failure(assignees);
    if (std::ranges::none_of(*assignees, [&](const QJsonObject &user) { return readUser(user).is(login); }))
        co_return false;
    co_return co_await isAssigneeAWriter(api, repo, login);
}

Task<bool> fetchWriteAccess(RestApi api, RepoRef repo, QString login)
{
    // Only an administrator may ask this about somebody else.
    const auto direct =
        co_await api.object(repoRoute(repo) + u"/collaborators/%1/permission"_s.arg(encodedPath(login)));
    if (direct)
        co_return grantsWriting(direct->value("permission"_L1).toString());
    if (!direct.error().isDenial())
        co_return failure(direct);

    const auto writes = co_await isWriterAmongAssignees(api, repo, login);
    if (!writes && writes.error().isDenial())
        co_return false;
    co_return writes;
}

class GiteaRepositories final : public RestRepositories
{
public:
    explicit GiteaRepositories(const Backend &backend)
        : RestRepositories(backend.api, backend.features.latestRepositoriesFirst)
    {
    }

    Task<QStringList> collaborators(const RepoRef &repo) const override
    {
        return readEach(fetchCountedRows(api(), repoRoute(repo) + "/assignees"_L1),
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
    return std::make_unique<GiteaRepositories>(backend);
}

} // namespace proofdeck::gitea
