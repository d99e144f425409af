#include "app/forge/github/githubmergebase.h"

#include "app/forge/rest/restjson.h"

namespace proofdeck::github {

Task<Topic> readPullWithMergeBase(RestApi api, TopicRef ref, QJsonObject json)
{
    Topic topic = readTopic(json, ref);
    if (!topic.pull)
        co_return topic;
    const QString range = json.value("base"_L1)["sha"_L1].toString() + "..."_L1 + topic.revision().head;
    const auto known = api.client().connection().network->shared<QString>("merge base "_L1 + range);
    if (known->isEmpty()) {
        // Only the first page lists the files, with all their patches.
        const auto comparison =
            co_await api.object(repoRoute(ref.repo) + "/compare/"_L1 + range + "?per_page=1&page=2"_L1);
        // Without it, only the old side of a file cannot be read.
        if (!comparison && comparison.error().kind != Error::Kind::TooLarge
            && comparison.error().kind != Error::Kind::NotFound)
            co_return failure(comparison);
        *known = QJsonValue(comparison.value_or(QJsonObject()))["merge_base_commit"_L1]["sha"_L1].toString();
    }
    topic.pull->revision.mergeBase = *known;
    co_return topic;
}

} // namespace proofdeck::github
