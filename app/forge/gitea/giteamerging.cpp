#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/routes.h"

namespace proofdeck::gitea {

namespace {

Task<MergeRules> fetchGiteaRules(RestApi api, RepoRef repo, QString base)
{
    // In the order of `MergeMethod`.
    static constexpr std::array switches{"allow_merge_commits"_L1, "allow_squash_merge"_L1, "allow_rebase"_L1,
                                         "allow_rebase_explicit"_L1, "allow_fast_forward_only_merge"_L1};
    auto branchTask = api.object(branchRoute(repo, base));
    const auto settings = co_await api.object(repoRoute(repo));
    const auto branch = co_await branchTask;
    if (!settings || !branch)
        co_return failure(settings ? branch : settings);

    MergeRules rules{.mayMerge = branch->value("user_can_merge"_L1).toBool(),
                     .deletesBranch = settings->value("default_delete_branch_after_merge"_L1).toBool(),
                     .requiredApprovals = branch->value("required_approvals"_L1).toInt()};
    if (branch->value("enable_status_check"_L1).toBool())
        rules.requiredChecks = branch->value("status_check_contexts"_L1).toVariant().toStringList();
    for (size_t at = 0; at < switches.size(); ++at) {
        const bool isDefault = settings->value("default_merge_style"_L1) == mergeMethodNames.at(at);
        if (settings->value(switches.at(at)).toBool())
            rules.methods.insert(isDefault ? 0 : rules.methods.size(), static_cast<MergeMethod>(at));
    }
    co_return rules;
}

/// After a push to either branch, the server refuses until it has tried the merge for itself.
Task<> mergeWhenChecked(RestApi api, TopicRef ref, MergeRequest request)
{
    constexpr int mostAttempts = 20;
    QJsonObject body{{u"Do"_s, nameIn(mergeMethodNames, request.method)},
                     {u"head_commit_id"_s, request.head},
                     {u"delete_branch_after_merge"_s, false}};
    if (!request.message.isEmpty()) {
        body.insert(u"MergeTitleField"_s, request.message.section(u'\n', 0, 0));
        body.insert(u"MergeMessageField"_s, request.message.section(u'\n', 1).trimmed());
    }
    const NetworkPtr network = api.client().connection().network;
    for (int attempt = 1;; ++attempt) {
        const auto merged = co_await api.command("POST", pullRoute(ref) + "/merge"_L1, body);
        if (merged || attempt == mostAttempts || merged.error().kind != Error::Kind::Refused
            || !merged.error().message.contains("try again later"_L1))
            co_return merged;
        if (const auto slept = co_await sleepFor(network, std::chrono::milliseconds(500)); !slept)
            co_return merged;
    }
}

class GiteaMerging final : public MergingApi
{
public:
    explicit GiteaMerging(const Backend &backend) : m_api(backend.api) {}

    Task<MergeRules> rules(const RepoRef &repo, const QString &base) const override
    {
        return fetchGiteaRules(m_api, repo, base);
    }

    Task<> merge(const TopicRef &ref, const MergeRequest &request) const override
    {
        return mergeWhenChecked(m_api, ref, request);
    }

    Task<> updateBranch(const TopicRef &ref, const QString & /*head*/) const override
    {
        return withoutValue(m_api.send({"POST", m_api.url(pullRoute(ref) + "/update?style=merge"_L1)}));
    }

    Task<Branch> branch(const RepoRef &repo, const QString &name) const override
    {
        return mapped(m_api.object(branchRoute(repo, name)), [](const QJsonObject &json) {
            return Branch{json["commit"_L1]["id"_L1].toString(), json["protected"_L1].toBool()};
        });
    }

    Task<> deleteBranch(const RepoRef &repo, const QString &name) const override
    {
        return m_api.removeAndCheck(branchRoute(repo, name));
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<MergingApi> createMerging(const Backend &backend)
{
    return std::make_unique<GiteaMerging>(backend);
}

} // namespace proofdeck::gitea
