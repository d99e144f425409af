#include "app/forge/gitea/giteajobs.h"

#include "app/forge/rest/restjson.h"
#include "app/forge/rest/routes.h"

#include <QRegularExpression>

namespace proofdeck::gitea {

namespace {

/// The lists are newest first.
constexpr int mostTasksRead = 500;

struct JobPage
{
    /// Gitea 1.25 numbers runs within their repository and jobs within their run. Later versions give their ids.
    qint64 run = 0;
    qint64 job = 0;

    bool operator==(const JobPage &) const = default;
};

/// It goes by the path alone, since a server behind a proxy may know itself by another address.
std::optional<JobPage> readJobPage(const RepoRef &repo, const QUrl &url)
{
    static const QRegularExpression page(uR"(/([^/]+/[^/]+)/actions/runs/(\d{1,15})/jobs/(\d{1,15})\z)"_s);
    const auto match = page.match(url.path());
    if (match.capturedView(1).compare(repo.fullName(), Qt::CaseInsensitive) != 0)
        return std::nullopt;
    return JobPage{match.capturedView(2).toLongLong(), match.capturedView(3).toLongLong()};
}

struct JobSearch
{
    RestApi api;
    RepoRef repo;
    QString commit;
    JobPage page;

    [[nodiscard]] QString route(const QString &below) const { return repoRoute(repo) + "/actions/"_L1 + below; }
    [[nodiscard]] std::optional<JobPage> pageOf(const QJsonObject &job) const
    {
        return readJobPage(repo, QUrl(job["html_url"_L1].toString()));
    }
};

/// Gives 0 if the server denies that list, or it lacks the job. Anybody who can set a status can point it at any job,
/// and after pushes in quick succession Gitea itself links a head to the run of the one before.
Task<qint64> findJobAmong(JobSearch search, QString route)
{
    for (qsizetype number = 1, read = 0; read < mostTasksRead; ++number) {
        const auto jobs = co_await search.api.page(search.api.url(search.api.pageRoute(route, int(number))), u"jobs"_s);
        if (!jobs && !jobs.error().isDenial())
            co_return failure(jobs);
        if (!jobs || jobs->rows.isEmpty())
            break;
        for (const QJsonObject &job : jobs->rows) {
            if (search.pageOf(job) == search.page && job["head_sha"_L1] == search.commit)
                co_return idOf(job);
        }
        read += jobs->rows.size();
        if (read >= jobs->total.value_or(mostTasksRead))
            break;
    }
    co_return 0;
}

/// The ids of the tasks of the page's run on that commit. Any reader may list them.
Task<QList<qint64>> findTasks(JobSearch search)
{
    QList<qint64> tasks;
    for (qsizetype number = 1, read = 0; read < mostTasksRead && tasks.isEmpty(); ++number) {
        const QUrl address = search.api.url(search.api.pageRoute(search.route(u"tasks"_s), int(number)));
        const auto listed = co_await search.api.page(address, u"workflow_runs"_s);
        if (!listed && !listed.error().isDenial())
            co_return failure(listed);
        if (!listed || listed->rows.isEmpty())
            break;
        for (const QJsonObject &task : listed->rows) {
            if (task["run_number"_L1].toInteger() == search.page.run && task["head_sha"_L1] == search.commit)
                tasks.append(idOf(task));
        }
        read += listed->rows.size();
    }
    co_return tasks;
}

/// Only the owner may list jobs, but any reader may ask for one by its id. Jobs and tasks are numbered separately, yet
/// nearly in step, and one job of the run leads to all of them.
Task<qint64> findJobNear(JobSearch search, QList<qint64> tasks)
{
    constexpr int farthest = 12;
    QList<qint64> guesses = tasks.mid(0, 1);
    if (search.page.job > 0)
        guesses.append(search.page.job);
    for (int distance = 1; distance <= farthest && !tasks.isEmpty(); ++distance)
        guesses << tasks.first() + distance << tasks.first() - distance;
    guesses.removeIf([](qint64 id) { return id <= 0; });

    for (const qint64 id : std::as_const(guesses)) {
        const auto job = co_await search.api.object(search.route(u"jobs/%1"_s.arg(id)));
        if (!job && !job.error().isDenial() && job.error().kind != Error::Kind::Server)
            co_return failure(job);
        if (job && search.pageOf(*job).value_or(JobPage()).run == search.page.run)
            co_return co_await findJobAmong(search,
                                            search.route(u"runs/%1/jobs"_s.arg(job->value("run_id"_L1).toInteger())));
    }
    co_return 0;
}

std::unexpected<Error> noLog(const QString &reason)
{
    return failure(Error::Kind::NotFound, reason, Tr::tr("Open the job's page in the browser."));
}

} // namespace

bool isJobPage(const RepoRef &repo, const QUrl &url)
{
    return sameOrigin(url, repo.server) && readJobPage(repo, url);
}

Task<> fetchJobLog(RestApi api, RepoRef repo, QString commit, QUrl page, ByteSink sink, Features features)
{
    const JobSearch search{api, repo, commit, readJobPage(repo, page).value_or(JobPage())};
    const auto known = api.client().connection().network->shared<qint64>("job "_L1 + commit + page.toString());
    Result<qint64> id = *known;
    Result<QList<qint64>> tasks;
    if (*id == 0) {
        tasks = co_await findTasks(search);
        if (!tasks)
            co_return failure(tasks);
    }
    if (*id == 0 && features.hasJobRoutes)
        id = co_await findJobNear(search, *tasks);
    if (id && *id == 0 && features.hasJobRoutes)
        id = co_await findJobAmong(search, search.route(u"jobs"_s));
    if (!id)
        co_return failure(id);
    *known = *id;
    if (*id == 0 && tasks->isEmpty())
        co_return noLog(Tr::tr("The server lists no such job on %1. It has not started, or it ran on another commit.")
                            .arg(shortCommit(commit)));

    // The web's own route takes no token, so it serves only public repositories.
    const QUrl address = *id != 0
        ? api.url(search.route(u"jobs/%1/logs"_s.arg(*id)))
        : QUrl(page.toString(QUrl::FullyEncoded | QUrl::RemoveQuery | QUrl::RemoveFragment) + "/logs"_L1);
    const auto sent = co_await api.send({.method = "GET", .url = address, .sink = sink, .isDownload = true});
    // Gitea fails for a job that has written nothing.
    if (!sent && sent.error().kind == Error::Kind::Server)
        co_return failure(Error::Kind::Server, sent.error().message, Tr::tr("The job may have written nothing yet."));
    if (sent || !sent.error().isDenial())
        co_return sent ? Result<>() : failure(sent);
    co_return noLog(*id != 0
                        ? Tr::tr("The job has not started, or its log has expired.")
                        : Tr::tr("%1 does not give you this job's log through its API.").arg(serverName(repo.server)));
}

} // namespace proofdeck::gitea
