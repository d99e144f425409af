#include "app/review/local/remoterepository.h"

#include "app/review/account/accounts.h"
#include "models/rules/settings.h"

namespace proofdeck {

std::optional<RepoRef> repositoryOfRemote(const Services &services, const QString &address)
{
    if (address.startsWith("https://"_L1) || address.startsWith("http://"_L1))
        return parseRepository(QUrl(address).toString(QUrl::RemoveUserInfo));

    static const QRegularExpression ssh(
        uR"(\A(?:ssh://)?(?:[^@/]+@)?([^:/]+)(?::\d+/|[:/])(?:.*/)?([^/]+/[^/]+)/?\z)"_s);
    const auto match = ssh.match(address);
    for (const Account &account : listAccounts(services).value_or(QList<Account>())) {
        if (match.hasMatch() && account.server.host() == match.captured(1).toLower())
            return parseRepository(account.server.toString() + u'/' + match.captured(2));
    }
    return std::nullopt;
}

Task<std::optional<Topic>> findPullRequestOf(Services services, SnapshotPtr snapshot)
{
    const RepoRef repo = snapshot->topic.ref.repo;
    const QString branch = snapshot->topic.pull->headBranch;
    if (branch.isEmpty() || repo.server.isEmpty() || !hasAccount(services, repo.server))
        co_return std::optional<Topic>();
    const auto forge = co_await connectTo(services.inBackground(), repo.server);
    if (!forge)
        co_return failure(forge);
    const auto pulls = co_await (*forge)->pulls().openPulls(repo);
    if (!pulls)
        co_return failure(pulls);
    for (const Topic &topic : *pulls) {
        if (topic.pull && !topic.pull->isFromFork && topic.pull->headRef == branch)
            co_return std::optional(topic);
    }
    co_return std::optional<Topic>();
}

} // namespace proofdeck
