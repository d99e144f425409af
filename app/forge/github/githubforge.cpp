#include "app/forge/github/githubforge.h"

#include "app/forge/github/githubapp.h"

#include <functional>

namespace proofdeck::github {

ForgePtr createForge(const Connection &connection, const ServerProfile &profile)
{
    const QUrl root = apiRoot(connection.server);
    HttpDialect dialect = httpDialect(connection.server);
    if (isAppSecret(connection.secret)) {
        // A client of its own, which would otherwise own itself through its dialect.
        const RestApi forTokens(std::make_shared<HttpClient>(connection, dialect), root, paging);
        dialect.makeToken = std::bind_front(installationToken, forTokens);
    }
    const auto client = std::make_shared<HttpClient>(connection, dialect);
    const Backend backend{RestApi(client, root, paging), capabilitiesOf(connection.server)};
    Forge::Subjects subjects{.accounts = createAccounts(backend),
                             .checks = createChecks(backend),
                             .comments = createComments(backend),
                             .files = createFiles(backend),
                             .labels = createLabels(backend),
                             .merging = createMerging(backend),
                             .pulls = createPulls(backend),
                             .reactions = createReactions(backend),
                             .repositories = createRepositories(backend),
                             .reviews = createReviews(backend),
                             .search = createSearch(backend),
                             .topics = createTopics(backend)};
    return std::make_shared<Forge>(client, profile.text(), backend.capabilities, std::move(subjects));
}

} // namespace proofdeck::github
