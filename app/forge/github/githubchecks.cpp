#include "app/forge/github/githubforge.h"
#include "app/forge/github/githubjson.h"

namespace proofdeck::github {

namespace {

Task<QList<Check>> fetchChecks(RestApi api, RepoRef repo, QString commit)
{
    const QString route = repoRoute(repo) + "/commits/"_L1 + commit;
    auto runsTask = readEach(api.pagedList(route + "/check-runs"_L1, u"check_runs"_s), readCheckRun);
    const auto statuses =
        co_await readEach(api.pagedList(route + "/status"_L1, u"statuses"_s),
                          [repo](const QJsonObject &row) { return readStatus(row, "state"_L1, repo.server); });
    if (!statuses)
        co_return statuses;
    const auto runs = co_await runsTask;
    // A fine-grained token may be allowed the statuses alone.
    if (!runs && runs.error().kind == Error::Kind::Forbidden)
        co_return *statuses
            + QList{Check{Tr::tr("Check runs"), Tr::tr("Your token may not read these."), Check::State::Warning}};
    if (!runs)
        co_return runs;
    co_return *runs + *statuses;
}

class GitHubChecks final : public ChecksApi
{
public:
    explicit GitHubChecks(const Backend &backend) : m_api(backend.api) {}

    Task<QList<Check>> list(const RepoRef &repo, const QString &commit) const override
    {
        return fetchChecks(m_api, repo, commit);
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<ChecksApi> createChecks(const Backend &backend)
{
    return std::make_unique<GitHubChecks>(backend);
}

} // namespace proofdeck::github
