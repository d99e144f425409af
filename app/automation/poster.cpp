#include "app/automation/poster.h"

#include "app/review/accounts.h"

namespace proofdeck {

bool hasAgentAccount(const Services &services, const QUrl &server)
{
    const auto accounts = listAccounts(services.as(Role::Agent));
    return accounts && std::ranges::count(*accounts, server, &Account::server) > 0;
}

Task<Poster> findPoster(Services services, RepoRef repo)
{
    services.role = hasAgentAccount(services, repo.server) ? Role::Agent : Role::User;
    const auto forge = co_await connectTo(services, repo.server);
    if (!forge)
        co_return failure(forge);
    auto user = (*forge)->hasToken() ? co_await (*forge)->viewer() : User();
    if (!user && services.role == Role::Agent)
        user.error().message.prepend(Tr::tr("The agent's account cannot be used. "));
    if (!user)
        co_return failure(user);
    co_return Poster{services, *forge, *user};
}

} // namespace proofdeck
