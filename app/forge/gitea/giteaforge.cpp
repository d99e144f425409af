#include "app/forge/gitea/giteaforge.h"

namespace proofdeck::gitea {

ForgePtr createForge(const Connection &connection, const ServerProfile &profile)
{
    const auto client = std::make_shared<HttpClient>(connection, HttpDialect{.explainFailure = explainFailure});
    const RestApi api(client, QUrl(connection.server.toString() + "/api/v1"_L1), paging);
    const Backend backend{api, capabilitiesOf(profile), featuresOf(profile)};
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

} // namespace proofdeck::gitea
