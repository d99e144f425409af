#include "app/forge/github/githubaccess.h"

#include "app/forge/forgejson.h"
#include "app/forge/github/githubapp.h"
#include "app/forge/github/githubgraph.h"

namespace proofdeck::github {
namespace {

Task<QString> fetchAppLogin(RestApi api)
{
    const auto app = asApp(api);
    const auto about = app ? co_await app->object(u"/app"_s) : failure(app);
    if (!about && about.error().kind == Error::Kind::SignInNeeded)
        co_return failure(Error::Kind::SignInNeeded,
                          Tr::tr("%1 does not accept the app's id and key.").arg(serverName(api.client().server())),
                          Tr::tr("Check both, and this machine's clock."));
    co_return about ? Result<QString>(about->value("slug"_L1).toString() + "[bot]"_L1) : failure(about);
}

} // namespace

Task<User> fetchIdentity(RestApi api)
{
    const QString domain = "@users.noreply."_L1 + api.client().server().host();
    const bool isApp = isAppSecret(api.client().connection().secret);
    if (!isApp) {
        const auto json = co_await api.object(u"/user"_s);
        if (json) {
            User user = readUser(*json);
            user.email = QString::number(idOf(*json)) + u'+' + user.login + domain;
            co_return user;
        }
        if (json.error().kind != Error::Kind::Forbidden)
            co_return failure(json);
    }
    const auto login = co_await (isApp ? fetchAppLogin(api) : fetchViewerLogin(api));
    co_return login ? Result<User>(User{*login, {}, *login + domain}) : failure(login);
}

Task<User> checkToken(RestApi api)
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

Task<bool> hasWriteAccess(RestApi api, RepoRef repo, QString login)
{
    const auto reply =
        co_await api.object(repoRoute(repo) + "/collaborators/"_L1 + encodedValue(login) + "/permission"_L1);
    if (!reply)
        co_return reply.error().isDenial() ? Result<bool>(false) : failure(reply);
    co_return reply->value("permission"_L1) == "admin"_L1 || reply->value("permission"_L1) == "write"_L1;
}

} // namespace proofdeck::github
