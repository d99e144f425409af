#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"

namespace proofdeck::gitea {

namespace {

Task<QList<Label>> fetchLabels(RestApi api, RepoRef repo)
{
    auto orgTask = readEach(api.pagedList("/orgs/"_L1 + encodedPath(repo.owner) + "/labels"_L1), readLabel);
    const auto own = co_await readEach(api.pagedList(repoRoute(repo) + "/labels"_L1), readLabel);
    const auto org = co_await orgTask;
    // A repository that a person owns has no organisation, and one may be closed to us. Only a fault is an error.
    if (!own || (!org && org.error().isDenial() && org.error().kind != Error::Kind::Refused))
        co_return own;
    if (!org)
        co_return org;
    co_return *own + *org;
}

class GiteaLabels final : public LabelsApi
{
public:
    explicit GiteaLabels(const Backend &backend) : m_api(backend.api) {}

    Task<QList<Label>> list(const RepoRef &repo) const override { return fetchLabels(m_api, repo); }

    Task<> setLabel(const TopicRef &ref, const Label &label, bool isApplied) const override
    {
        const QString route = issueRoute(ref) + "/labels"_L1;
        if (isApplied)
            return withoutValue(m_api.write("POST", route, {{u"labels"_s, QJsonArray{label.id}}}));
        return withoutValue(m_api.write("DELETE", route + u'/' + QString::number(label.id)));
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<LabelsApi> createLabels(const Backend &backend)
{
    return std::make_unique<GiteaLabels>(backend);
}

} // namespace proofdeck::gitea
