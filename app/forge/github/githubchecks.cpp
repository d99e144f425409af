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

/// A job has the id of its check run.
QString jobRoute(const RepoRef &repo, const Check &check)
{
    return repoRoute(repo) + u"/actions/jobs/%1"_s.arg(check.id);
}

Task<> fetchJobLog(RestApi api, RepoRef repo, QString commit, Check check, ByteSink sink)
{
    const QString advice = Tr::tr("Open the job's page in the browser.");
    const auto job = co_await api.object(jobRoute(repo, check));
    if (!job && !isMissing(job))
        co_return failure(job);
    if (!job || job->value("head_sha"_L1) != commit)
        co_return failure(Error::Kind::NotFound, Tr::tr("GitHub has no such job on %1.").arg(shortCommit(commit)),
                          advice);
    const auto sent = co_await api.send(
        {.method = "GET", .url = api.url(jobRoute(repo, check) + "/logs"_L1), .sink = sink, .isDownload = true});
    if (!isMissing(sent))
        co_return sent ? Result<>() : failure(sent);
    co_return failure(Error::Kind::NotFound,
                      job->value("status"_L1) == "completed"_L1
                          ? Tr::tr("The job's log has expired.")
                          : Tr::tr("GitHub's API gives a job's log once the job has ended."),
                      advice);
}

QList<Finding> readAnnotations(const QList<QJsonObject> &rows)
{
    QList<Finding> findings;
    for (const QJsonObject &row : rows) {
        const QJsonValue level = row["annotation_level"_L1];
        if (level == "failure"_L1 || level == "warning"_L1)
            findings.append({level == "failure"_L1 ? Finding::Severity::Error : Finding::Severity::Warning,
                             row["path"_L1].toString(), row["start_line"_L1].toInt(), row["message"_L1].toString()});
    }
    return findings;
}

class GitHubChecks final : public ChecksApi
{
public:
    explicit GitHubChecks(const Backend &backend) : m_api(backend.api) {}

    Task<QList<Check>> list(const RepoRef &repo, const QString &commit) const override
    {
        return fetchChecks(m_api, repo, commit);
    }

    Task<> log(const RepoRef &repo, const QString &commit, const Check &check, ByteSink sink) const override
    {
        return fetchJobLog(m_api, repo, commit, check, std::move(sink));
    }

    Task<QList<Finding>> annotations(const RepoRef &repo, const Check &check) const override
    {
        constexpr int mostAnnotations = 1000;
        if (!check.hasAnnotations)
            return readyTask<QList<Finding>>(QList<Finding>());
        return mapped(
            m_api.pagedList(repoRoute(repo) + u"/check-runs/%1/annotations"_s.arg(check.id), {}, mostAnnotations),
            readAnnotations);
    }

    Task<> rerun(const RepoRef &repo, const Check &check) const override
    {
        return m_api.command("POST", jobRoute(repo, check) + "/rerun"_L1);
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
