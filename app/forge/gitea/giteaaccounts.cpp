#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"

#include <array>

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
    if (!json)
        co_return failure(json);
    const auto settings = co_await api.object(u"/user/settings"_s);
    if (!settings)
        co_return failure(settings);
    User user = readUser(*json);
    user.email = json->value("email"_L1).toString();
    if (user.email.isEmpty() || settings->value("hide_email"_L1).toBool())
        user.email = user.login.toLower() + "@noreply."_L1 + api.client().server().host();
    co_return user;
}

Task<User> checkScopes(RestApi api)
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

class GiteaAccounts final : public AccountsApi
{
public:
    explicit GiteaAccounts(const Backend &backend) : m_api(backend.api) {}

    TokenGuide tokenGuide() const override
    {
        return {QUrl(m_api.client().server().toString() + "/user/settings/applications"_L1),
                Tr::tr("Settings › Applications"), neededScopes()};
    }

    Task<User> viewer() const override { return fetchViewer(m_api); }
    Task<User> checkToken() const override { return checkScopes(m_api); }
    Task<User> committer() const override { return fetchCommitter(m_api); }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<AccountsApi> createAccounts(const Backend &backend)
{
    return std::make_unique<GiteaAccounts>(backend);
}

} // namespace proofdeck::gitea
