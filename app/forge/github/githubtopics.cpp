#include "app/forge/github/githubforge.h"
#include "app/forge/github/githubmergebase.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/resttopics.h"

namespace proofdeck::github {

namespace {

/// An issue does not hold its repository's id, and names another repository once it has been moved there by itself.
Task<Topic> withRepository(RestApi api, Topic issue)
{
    const auto repo = co_await api.object(repoRoute(issue.ref.repo));
    if (!repo)
        co_return failure(repo);
    issue.repoId = idOf(*repo);
    issue.currentRepo = {issue.ref.repo.server, readUser(repo->value("owner"_L1)).login,
                         repo->value("name"_L1).toString()};
    co_return issue;
}

Task<Topic> completeTopic(RestApi api, TopicRef ref, Task<QJsonObject> fetching)
{
    const auto json = co_await fetching;
    if (!json)
        co_return failure(json);
    if (json->contains("head"_L1))
        co_return co_await readPullWithMergeBase(api, ref, *json);
    co_return co_await withRepository(api, readTopic(*json, ref));
}

class GitHubTopics final : public RestTopics
{
public:
    explicit GitHubTopics(const Backend &backend) : RestTopics(backend.api, backend.capabilities) {}

    Task<Topic> topic(const TopicRef &ref) const override { return completeTopic(api(), ref, topicJson(ref)); }

protected:
    QJsonValue labelKey(const Label &label) const override { return label.name; }
};

} // namespace

std::unique_ptr<TopicsApi> createTopics(const Backend &backend)
{
    return std::make_unique<GitHubTopics>(backend);
}

} // namespace proofdeck::github
