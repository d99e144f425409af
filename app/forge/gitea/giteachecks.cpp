#include "app/forge/gitea/giteaforge.h"
#include "app/forge/gitea/giteajobs.h"
#include "app/forge/rest/restjson.h"

namespace proofdeck::gitea {

namespace {

class GiteaChecks final : public ChecksApi
{
public:
    explicit GiteaChecks(const Backend &backend) : m_api(backend.api), m_features(backend.features) {}

    Task<QList<Check>> list(const RepoRef &repo, const QString &commit) const override
    {
        return readEach(m_api.pagedList(repoRoute(repo) + "/commits/"_L1 + commit + "/status"_L1, u"statuses"_s),
                        [repo](const QJsonObject &row) {
                            Check check = readStatus(row, "status"_L1, repo.server);
                            check.isJob = isJobPage(repo, check.url);
                            return check;
                        });
    }

    Task<> log(const RepoRef &repo, const QString &commit, const Check &check, ByteSink sink) const override
    {
        return fetchJobLog(m_api, repo, commit, check.url, std::move(sink), m_features);
    }

    Task<QList<Finding>> annotations(const RepoRef & /*repo*/, const Check & /*check*/) const override
    {
        return readyTask<QList<Finding>>(QList<Finding>());
    }

    Task<> rerun(const RepoRef &repo, const Check & /*check*/) const override
    {
        return readyTask<void>(failure(Error::Kind::Refused,
                                       Tr::tr("The API of %1 cannot run a job again.").arg(serverName(repo.server)),
                                       Tr::tr("Do it on the job's page.")));
    }

private:
    RestApi m_api;
    Features m_features;
};

} // namespace

std::unique_ptr<ChecksApi> createChecks(const Backend &backend)
{
    return std::make_unique<GiteaChecks>(backend);
}

} // namespace proofdeck::gitea
