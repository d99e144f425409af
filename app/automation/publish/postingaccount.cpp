#include "app/automation/publish/postingaccount.h"

#include "app/review/account/accounts.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

Task<PostingAccount> findPostingAccount(Services services, RepoRef repo)
{
    services.role = hasAccount(services.as(Role::Agent), repo.server) ? Role::Agent : Role::User;
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return failure(forge);
    Result<User> user;
    if ((*forge)->hasToken())
        user = co_await (*forge)->accounts().viewer();
    if (!user && services.role == Role::Agent)
        user.error().message.prepend(Tr::tr("The agent's account cannot be used. "));
    if (!user)
        co_return failure(user);
    const auto settings = loadSettings(services, repo);
    if (!settings)
        co_return failure(settings);
    co_return PostingAccount{services, *forge, *user, user->is(settings->agent)};
}

} // namespace proofdeck
