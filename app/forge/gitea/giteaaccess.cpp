#include "app/forge/gitea/giteaaccess.h"

#include "app/forge/gitea/giteajson.h"

namespace proofdeck::gitea {

namespace {

struct ScopeProbe
{
    const char *scope;
    const char *method;
    const char *route;
    const char *body = "";
};

// No route lists a token's scopes, but they are checked before the route's subject is looked up. No account can be
// named "-", so each of these gets 404 with the scope and 403 without it, and changes nothing.
constexpr std::array scopeProbes{
    ScopeProbe{"write:repository", "POST", "/repos/-/-/pulls/0/reviews", "{}"},
    ScopeProbe{"write:issue", "POST", "/repos/-/-/issues/0/comments", R"({"body":""})"},
    ScopeProbe{"read:user", "GET", "/user"},
    ScopeProbe{"read:organization", "GET", "/orgs/-/labels"},
};

bool grantsWriting(const QString &permission)
{
    return permission == "write"_L1 || permission == "admin"_L1 || permission == "owner"_L1;
}

/// Those who can be assigned are the writers, and in an organisation also the members of teams that only read.
Task<bool> isAssigneeAWriter(RestApi api, RepoRef repo, QString login)
{
    const auto teams = co_await mapped(api.countedList(repoRoute(repo) + "/teams"_L1), &CountedList::rows);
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

} // namespace

QStringList neededScopes()
{
    QStringList scopes;
    for (const ScopeProbe &probe : scopeProbes)
        scopes.append(QString::fromLatin1(probe.scope));
    return scopes;
}

Task<User> fetchViewer(RestApi api)
{
    const auto user = co_await api.object(u"/user"_s);
    if (!user)
        co_return failure(user);
    co_return readUser(*user);
}

Task<User> fetchCommitter(RestApi api)
{
    const auto json = co_await api.object(u"/user"_s);
    const auto settings = json ? co_await api.object(u"/user/settings"_s) : json;
    if (!settings)
        co_return failure(settings);
    User user = readUser(*json);
    user.email = json->value("email"_L1).toString();
    if (user.email.isEmpty() || settings->value("hide_email"_L1).toBool())
        user.email = user.login.toLower() + "@noreply."_L1 + api.client().server().host();
    co_return user;
}

Task<bool> hasWriteAccess(RestApi api, RepoRef repo, QString login)
{
    // Only an administrator may ask this about somebody else.
    const auto direct =
        co_await api.object(repoRoute(repo) + u"/collaborators/%1/permission"_s.arg(encodedPath(login)));
    if (direct || !direct.error().isDenial())
        co_return direct ? Result<bool>(grantsWriting(direct->value("permission"_L1).toString())) : failure(direct);
    const auto assignees = co_await mapped(api.countedList(repoRoute(repo) + "/assignees"_L1), &CountedList::rows);
    if (assignees
        && std::ranges::none_of(*assignees, [&](const QJsonObject &user) { return readUser(user).is(login); }))
        co_return false;
    const auto writes = assignees ? co_await isAssigneeAWriter(api, repo, login) : failure(assignees);
    co_return writes || !writes.error().isDenial() ? writes : false;
}

Task<User> checkToken(RestApi api)
{
    // A token that is not valid at all must not pass for one that lacks every scope.
    if (const auto version = co_await api.object(u"/version"_s); !version)
        co_return failure(version);

    QStringList missing;
    for (const ScopeProbe &probe : scopeProbes) {
        const auto reply = co_await api.send({probe.method, api.url(QString::fromLatin1(probe.route)), probe.body});
        if (!reply && reply.error().kind == Error::Kind::SignInNeeded)
            missing.append(QString::fromLatin1(probe.scope));
        else if (!reply && reply.error().kind != Error::Kind::NotFound)
            co_return failure(reply);
    }
    if (!missing.isEmpty())
        co_return failure(Error::Kind::SignInNeeded, Tr::tr("The token lacks %1.").arg(missing.join(", "_L1)),
                          Tr::tr("Create one with all of %1.").arg(neededScopes().join(", "_L1)));
    co_return co_await fetchViewer(api);
}

} // namespace proofdeck::gitea
