#include "app/automation/poster.h"

#include "app/review/accounts.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

Task<Poster> findPoster(Services services, RepoRef repo)
{
    services.role = hasAccount(services.as(Role::Agent), repo.server) ? Role::Agent : Role::User;
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return failure(forge);
    auto user = (*forge)->hasToken() ? co_await (*forge)->viewer() : User();
    if (!user && services.role == Role::Agent)
        user.error().message.prepend(Tr::tr("The agent's account cannot be used. "));
    if (!user)
        co_return failure(user);
    co_return Poster{services, *forge, *user, user->is(loadSettings(services, repo).value_or(Settings()).agent)};
}

} // namespace proofdeck
