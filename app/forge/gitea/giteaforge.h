#pragma once

#include "app/forge/forge.h"
#include "app/forge/gitea/giteadialect.h"
#include "app/forge/rest/restapi.h"

// The backend for Gitea and Forgejo.

namespace proofdeck::gitea {

[[nodiscard]] ForgePtr createForge(const Connection &connection, const ServerProfile &profile);

/// What each subject is made from.
struct Backend
{
    RestApi api;
    Capabilities capabilities;
    Features features;
};

// Each is in the file that is named after its subject.
[[nodiscard]] std::unique_ptr<AccountsApi> createAccounts(const Backend &backend);
[[nodiscard]] std::unique_ptr<ChecksApi> createChecks(const Backend &backend);
[[nodiscard]] std::unique_ptr<CommentsApi> createComments(const Backend &backend);
[[nodiscard]] std::unique_ptr<FilesApi> createFiles(const Backend &backend);
[[nodiscard]] std::unique_ptr<LabelsApi> createLabels(const Backend &backend);
[[nodiscard]] std::unique_ptr<MergingApi> createMerging(const Backend &backend);
[[nodiscard]] std::unique_ptr<PullsApi> createPulls(const Backend &backend);
[[nodiscard]] std::unique_ptr<ReactionsApi> createReactions(const Backend &backend);
[[nodiscard]] std::unique_ptr<RepositoriesApi> createRepositories(const Backend &backend);
[[nodiscard]] std::unique_ptr<ReviewsApi> createReviews(const Backend &backend);
[[nodiscard]] std::unique_ptr<SearchApi> createSearch(const Backend &backend);
[[nodiscard]] std::unique_ptr<TopicsApi> createTopics(const Backend &backend);

} // namespace proofdeck::gitea
