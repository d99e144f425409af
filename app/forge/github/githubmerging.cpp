#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/routes.h"

namespace proofdeck::github {

namespace {

/// Only an administrator may read how many approvals a branch needs. The pull request says whether it is blocked.
Task<MergeRules> fetchGitHubRules(RestApi api, RepoRef repo, QString base)
{
    // In the order of `MergeMethod`.
    static constexpr std::array switches{"allow_merge_commit"_L1, "allow_squash_merge"_L1, "allow_rebase_merge"_L1};
    auto branchTask = api.object(branchRoute(repo, base));
    const auto settings = co_await api.object(repoRoute(repo));
    const auto branch = co_await branchTask;
    if (!settings || !branch)
        co_return failure(settings ? branch : settings);

    // An app's token is told no permissions, and not every token the settings. The server then decides.
    MergeRules rules{
        .mayMerge = settings->value("permissions"_L1)["push"_L1].toBool(true),
        .deletesBranch = settings->value("delete_branch_on_merge"_L1).toBool(),
        .requiredChecks =
            branch->value("protection"_L1)["required_status_checks"_L1]["contexts"_L1].toVariant().toStringList()};
    for (size_t at = 0; at < switches.size(); ++at) {
        if (settings->value(switches.at(at)).toBool(true))
            rules.methods.append(static_cast<MergeMethod>(at));
    }
    co_return rules;
}

class GitHubMerging final : public MergingApi
{
public:
    explicit GitHubMerging(const Backend &backend) : m_api(backend.api) {}

    Task<MergeRules> rules(const RepoRef &repo, const QString &base) const override
    {
        return fetchGitHubRules(m_api, repo, base);
    }

    Task<> merge(const TopicRef &ref, const MergeRequest &request) const override
    {
        QJsonObject body{{u"merge_method"_s, nameIn(mergeMethodNames, request.method)}, {u"sha"_s, request.head}};
        if (!request.message.isEmpty()) {
            body.insert(u"commit_title"_s, request.message.section(u'\n', 0, 0));
            body.insert(u"commit_message"_s, request.message.section(u'\n', 1).trimmed());
        }
        return m_api.command("PUT", pullRoute(ref) + "/merge"_L1, body);
    }

    Task<> updateBranch(const TopicRef &ref, const QString &head) const override
    {
        return m_api.command("PUT", pullRoute(ref) + "/update-branch"_L1, {{u"expected_head_sha"_s, head}});
    }

    Task<Branch> branch(const RepoRef &repo, const QString &name) const override
    {
        return mapped(m_api.object(branchRoute(repo, name)), [](const QJsonObject &json) {
            return Branch{json["commit"_L1]["sha"_L1].toString(), json["protected"_L1].toBool()};
        });
    }

    Task<> deleteBranch(const RepoRef &repo, const QString &name) const override
    {
        return m_api.remove(repoRoute(repo) + "/git/refs/heads/"_L1 + encodedPath(name));
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<MergingApi> createMerging(const Backend &backend)
{
    return std::make_unique<GitHubMerging>(backend);
}

} // namespace proofdeck::github
