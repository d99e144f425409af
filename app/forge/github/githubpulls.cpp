#include "app/forge/github/githubdiff.h"
#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restpulls.h"

namespace proofdeck::github {

namespace {

Task<QList<Commit>> fetchPullCommits(RestApi api, TopicRef ref)
{
    constexpr qsizetype mostListed = 250;
    const auto listed = co_await readEach(api.pagedList(pullRoute(ref) + "/commits"_L1), readCommit);
    if (!listed || listed->size() < mostListed)
        co_return listed;
    // A comparison can be paged to its end.
    const auto pull = co_await api.object(pullRoute(ref));
    if (!pull)
        co_return failure(pull);
    const QString range =
        pull->value("base"_L1)["sha"_L1].toString() + "..."_L1 + pull->value("head"_L1)["sha"_L1].toString();
    co_return co_await readEach(api.pagedList(repoRoute(ref.repo) + "/compare/"_L1 + range, u"commits"_s), readCommit);
}

Task<QString> fetchHead(RestApi api, TopicRef ref)
{
    const auto pull = co_await api.object(pullRoute(ref));
    if (isMissing(pull))
        co_return QString();
    if (!pull)
        co_return failure(pull);
    co_return pull->value("head"_L1)["sha"_L1].toString();
}

class GitHubPulls final : public RestPulls
{
public:
    explicit GitHubPulls(const Backend &backend) : RestPulls(backend.api) {}

    Task<QList<Commit>> commits(const TopicRef &ref) const override { return fetchPullCommits(api(), ref); }
    Task<int> diff(const TopicRef &ref, ByteSink sink) const override { return fetchDiff(api(), ref, std::move(sink)); }

    Task<QString> diffHead(const TopicRef &ref, const QString & /*awaited*/) const override
    {
        return fetchHead(api(), ref);
    }
};

} // namespace

std::unique_ptr<PullsApi> createPulls(const Backend &backend)
{
    return std::make_unique<GitHubPulls>(backend);
}

} // namespace proofdeck::github
