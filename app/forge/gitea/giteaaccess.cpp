#include "app/forge/gitea/giteaaccess.h"

#include "app/forge/gitea/giteajson.h"

namespace proofdeck::gitea {

namespace {

struct ScopeProbe
{
    const char *scope;
    const char *method;
    const char *route;
};

// No route lists a token's scopes, but they are checked before the route's subject is looked up. No account can be
// named "-", so each of these gets 404 with the scope and 403 without it, and changes nothing.
constexpr std::array scopeProbes{
    ScopeProbe{"write:repository", "POST", "/repos/-/-/pulls/0/reviews"},
    ScopeProbe{"write:issue", "POST", "/repos/-/-/issues/0/comments"},
    ScopeProbe{"read:user", "GET", "/user"},
    ScopeProbe{"read:organization", "GET", "/orgs/-/labels"},
};

Task<> requireGitea(GiteaApi api)
{
    const auto version = co_await api.object(u"/version"_s);
    if (!version && version.error().kind != Error::Kind::NotFound)
        co_return failure(version);
    if (version && version->contains("version"_L1))
        co_return Result<>();
    co_return failure(Error::Kind::BadInput,
                      Tr::tr("%1 is not a Gitea or Forgejo server.").arg(serverName(api.client().server())),
                      Tr::tr("Check the address, including any folder that the server lives under."));
}

} // namespace

QStringList neededScopes()
{
    QStringList scopes;
    for (const ScopeProbe &probe : scopeProbes)
        scopes.append(QString::fromLatin1(probe.scope));
    return scopes;
}

Task<User> fetchViewer(GiteaApi api)
{
    const auto user = co_await api.object(u"/user"_s);
    if (!user)
        co_return failure(user);
    co_return readUser(*user);
}

Task<User> checkToken(GiteaApi api)
{
    // This also turns away a token that is not valid at all.
    if (const auto isGitea = co_await requireGitea(api); !isGitea)
        co_return failure(isGitea);

    QStringList missing;
    for (const ScopeProbe &probe : scopeProbes) {
        const auto reply = co_await api.send({probe.method, api.url(QString::fromLatin1(probe.route))});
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

QCoro::Task<Error> explainMissingTopic(GiteaApi api, TopicRef ref)
{
    const QString server = serverName(ref.repo.server);
    const auto repo = co_await api.object(repoRoute(ref.repo));
    if (repo)
        co_return Error{
            Error::Kind::NotFound,
            Tr::tr("%1 has no pull request or issue #%2.").arg(ref.repo.fullName(), QString::number(ref.number)),
            Tr::tr("Check the number in the link.")};
    if (repo.error().kind != Error::Kind::NotFound)
        co_return repo.error();
    if (const auto isGitea = co_await requireGitea(api); !isGitea)
        co_return isGitea.error();
    if (!api.client().hasToken())
        co_return Error{Error::Kind::SignInNeeded,
                        Tr::tr("%1 is private, or does not exist on %2.").arg(ref.repo.fullName(), server),
                        Tr::tr("Sign in to see private repositories, or check the link.")};
    co_return Error{Error::Kind::NotFound,
                    Tr::tr("%1 does not exist on %2, or is private and closed to your account or token.")
                        .arg(ref.repo.fullName(), server),
                    Tr::tr("Check the link, or ask an owner of the repository for access.")};
}

} // namespace proofdeck::gitea
