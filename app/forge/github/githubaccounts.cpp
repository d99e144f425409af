#include "app/forge/github/githubapp.h"
#include "app/forge/github/githubforge.h"
#include "app/forge/github/githubgraphql.h"
#include "app/forge/rest/restjson.h"

namespace proofdeck::github {

namespace {

Task<QString> fetchAppLogin(RestApi api)
{
    const auto app = asApp(api);
    if (!app)
        co_return failure(app);
    const auto about = co_await app->object(u"/app"_s);
    if (!about && about.error().kind == Error::Kind::SignInNeeded)
        co_return failure(Error::Kind::SignInNeeded,
                          Tr::tr("%1 does not accept the app's id and key.").arg(serverName(api.client().server())),
                          Tr::tr("Check both, and this machine's clock."));
    if (!about)
        co_return failure(about);
    co_return about->value("slug"_L1).toString() + "[bot]"_L1;
}

/// With the private address that GitHub links commits by.
Task<User> fetchIdentity(RestApi api)
{
    const QString domain = "@users.noreply."_L1 + api.client().server().host();
    const auto userNamed = [domain](const QString &login) { return User{login, {}, login + domain}; };
    if (isAppSecret(api.client().connection().secret))
        co_return co_await mapped(fetchAppLogin(api), userNamed);

    const auto json = co_await api.object(u"/user"_s);
    if (!json && json.error().kind == Error::Kind::Forbidden)
        co_return co_await mapped(fetchViewerLogin(api), userNamed);
    if (!json)
        co_return failure(json);
    User user = readUser(*json);
    user.email = QString::number(idOf(*json)) + u'+' + user.login + domain;
    co_return user;
}

Task<User> checkScopes(RestApi api)
{
    if (isAppSecret(api.client().connection().secret))
        co_return co_await fetchIdentity(api);
    // Only a classic token tells its scopes. A fine-grained one is refused where it lacks a permission.
    const auto reply = co_await api.send({"GET", api.url(u"/user"_s)});
    if (reply && reply->headers.contains("x-oauth-scopes")
        && !reply->headers.value("x-oauth-scopes").contains("public_repo")
        && !reply->headers.value("x-oauth-scopes").replace(" ", "").split(',').contains("repo"))
        co_return failure(Error::Kind::SignInNeeded, Tr::tr("The token lacks the scope repo."),
                          Tr::tr("Create one that has it."));
    co_return co_await fetchIdentity(api);
}

class GitHubAccounts final : public AccountsApi
{
public:
    explicit GitHubAccounts(const Backend &backend) : m_api(backend.api) {}

    TokenGuide tokenGuide() const override
    {
        return {QUrl(m_api.client().server().toString() + "/settings/tokens/new?scopes=repo&description=Proofdeck"_L1),
                Tr::tr("Settings › Developer settings"),
                {u"repo"_s}};
    }

    Task<User> viewer() const override { return fetchIdentity(m_api); }
    Task<User> checkToken() const override { return checkScopes(m_api); }
    Task<User> committer() const override { return fetchIdentity(m_api); }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<AccountsApi> createAccounts(const Backend &backend)
{
    return std::make_unique<GitHubAccounts>(backend);
}

} // namespace proofdeck::github
