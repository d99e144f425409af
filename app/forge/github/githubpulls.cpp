#include "app/forge/github/githubdiff.h"
#include "app/forge/github/githubforge.h"
#include "app/forge/github/githubgraphql.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restpulls.h"

#include <QJsonArray>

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

QStringList readRequestedReviewers(const QJsonObject &pull)
{
    QStringList names = readLogins(pull["requested_reviewers"_L1]);
    for (const QJsonObject &team : objectsIn(pull["requested_teams"_L1]))
        names.append(u'/' + team["slug"_L1].toString());
    return names;
}

Task<> editGitHubPull(RestApi api, Topic topic, PullEdit edit)
{
    const auto assignees = [](const QStringList &logins) {
        return QJsonObject{{u"assignees"_s, QJsonArray::fromStringList(logins)}};
    };
    const QString assigneesRoute = issueRoute(topic.ref) + "/assignees"_L1;
    Result<> done = co_await editPullFields(api, topic.ref, edit);
    if (done && edit.isDraft && edit.isDraft != topic.pull->isDraft)
        done = co_await setPullDraft(api, topic.ref, *edit.isDraft);
    if (done && !edit.addAssignees.isEmpty())
        done = co_await api.command("POST", assigneesRoute, assignees(edit.addAssignees));
    if (done && !edit.removeAssignees.isEmpty())
        done = co_await api.command("DELETE", assigneesRoute, assignees(edit.removeAssignees));
    if (done)
        done = co_await editReviewers(api, topic.ref, edit);
    co_return done;
}

class GitHubPulls final : public RestPulls
{
public:
    explicit GitHubPulls(const Backend &backend) : RestPulls(backend.api, u"base"_s) {}

    Task<QList<Commit>> commits(const TopicRef &ref) const override { return fetchPullCommits(api(), ref); }
    Task<QStringList> requestedReviewers(const TopicRef &ref) const override
    {
        return mapped(api().object(pullRoute(ref)), readRequestedReviewers);
    }

    Task<> edit(const Topic &topic, const PullEdit &edit) const override { return editGitHubPull(api(), topic, edit); }

    Task<int> diff(const TopicRef &ref, ByteSink sink) const override { return fetchDiff(api(), ref, std::move(sink)); }

    Task<> plainDiff(const TopicRef &ref, ByteSink sink) const override
    {
        return fetchPlainDiff(api(), ref, std::move(sink));
    }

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
