#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restjson.h"

namespace proofdeck::github {

namespace {

class GitHubLabels final : public LabelsApi
{
public:
    explicit GitHubLabels(const Backend &backend) : m_api(backend.api) {}

    Task<QList<Label>> list(const RepoRef &repo) const override
    {
        return readEach(m_api.pagedList(repoRoute(repo) + "/labels"_L1), readLabel);
    }

    Task<> setLabel(const TopicRef &ref, const Label &label, bool isApplied) const override
    {
        const QString route = issueRoute(ref) + "/labels"_L1;
        if (isApplied)
            return withoutValue(m_api.write("POST", route, {{u"labels"_s, QJsonArray{label.name}}}));
        return m_api.remove(route + u'/' + encodedValue(label.name));
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<LabelsApi> createLabels(const Backend &backend)
{
    return std::make_unique<GitHubLabels>(backend);
}

} // namespace proofdeck::github
