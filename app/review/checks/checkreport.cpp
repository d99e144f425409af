#include "app/review/checks/checkreport.h"

#include "app/code/search.h"
#include "app/review/account/accounts.h"
#include "app/review/checks/logfile.h"
#include "app/review/checks/testedmerge.h"
#include "app/review/land/editpull.h"
#include "app/review/land/landingload.h"
#include "app/review/load/readingclone.h"
#include "app/system/threadpool.h"

#include <QLocale>
#include <QRegularExpression>

namespace proofdeck {

namespace {

Task<QStringList> filesOfHead(Services services, Topic topic)
{
    const QStringList commits{topic.revision().head};
    const auto clone = co_await codeOfTopic(services, topic).open(services.network, commits);
    if (!clone)
        co_return failure(clone);
    co_return co_await listFiles(*clone, commits.first());
}

/// Gitea adds the event to a job's name, and that is another on the base.
QString nameWithoutEvent(const Check &check)
{
    static const QRegularExpression event(uR"( \((?:push|pull_request\w*)\)\z)"_s);
    return QString(check.name).remove(event);
}

/// The runner makes an annotation of what it recognises in the log, in words of its own.
QList<Finding> mergedFindings(QList<Finding> logged, const QList<Finding> &annotations, const RunnerPaths &paths)
{
    const qsizetype loggedCount = logged.size();
    for (Finding annotation : annotations) {
        annotation.path = paths.find(annotation.path);
        const auto isSame = [&](const Finding &other) {
            return other.path == annotation.path && other.line == annotation.line
                && (other.message.contains(annotation.message) || annotation.message.contains(other.message));
        };
        if (!annotation.path.isEmpty() && annotation.line > 0
            && std::none_of(logged.begin(), logged.begin() + loggedCount, isSame))
            logged.append(annotation);
    }
    return logged;
}

} // namespace

Task<JobLogPtr> loadJobLog(Services services, ForgePtr forge, Topic topic, Check check, qint64 limit)
{
    if (!check.isJob)
        co_return failure(Error::Kind::NotFound,
                          Tr::tr("%1 is not a job of the server's own CI, so it has no log here.").arg(check.name),
                          check.url.isEmpty() ? QString() : Tr::tr("Open its page in the browser."));
    const auto file = LogFile::create(services.folders.cache);
    if (!file)
        co_return failure(file);
    const auto stored = std::make_shared<Result<>>();
    const auto sink = [file = *file, stored, forge, limit](QByteArrayView bytes) {
        if (*stored && file->size() + bytes.size() > limit)
            *stored = failure(Error::Kind::TooLarge,
                              Tr::tr("The log is larger than %1.").arg(QLocale().formattedDataSize(limit, 0)),
                              Tr::tr("Open the job's page in the browser."));
        else if (*stored)
            *stored = file->append(bytes);
        if (!*stored)
            forge->cancelReads();
    };
    const auto fetched = co_await forge->checks().log(topic.ref.repo, topic.revision().head, check, sink);
    if (!*stored || !fetched)
        co_return failure(*stored ? fetched : *stored);
    co_return co_await runOnThreadPool(services.network, [file = *file] {
        return std::make_shared<const JobLog>(std::bind_front(&LogFile::read, file), file->size());
    });
}

Task<CheckReport> loadCheckReport(Services services, ForgePtr forge, SnapshotPtr snapshot, Check check, qint64 limit,
                                  std::function<void(const JobLogPtr &)> logArrived)
{
    const Topic topic = snapshot->topic;
    const auto annotations = co_await forge->checks().annotations(topic.ref.repo, check);
    CheckReport report{.log = co_await loadJobLog(services, forge, topic, check, limit)};
    if (!annotations)
        report.problem = annotations.error();
    const QList<LoggedFinding> logged = report.log ? (*report.log)->findings() : QList<LoggedFinding>();
    if (logged.isEmpty() && annotations.value_or(QList<Finding>()).isEmpty())
        co_return report;

    if (report.log && logArrived)
        logArrived(*report.log);
    const auto files = co_await filesOfHead(services, topic);
    if (!files)
        report.problem = {files.error().kind,
                          Tr::tr("Only findings in changed files are known. %1").arg(files.error().message)};
    const RunnerPaths paths(topic.repoForGit(), files.value_or(pathsOf(snapshot->diff.files())));
    QList<Finding> found = mergedFindings(paths.place(logged), annotations.value_or(QList<Finding>()), paths);
    if (check.isJob && snapshot->capabilities.runsJobsOnMerges && !found.isEmpty()) {
        const auto atHead = co_await findingsAtHead(services, forge, topic, report.log.value_or(nullptr), found);
        found = atHead.findings;
        if (atHead.problem)
            report.problem = *atHead.problem;
    }
    for (const Finding::Severity severity : {Finding::Severity::Error, Finding::Severity::Warning}) {
        for (const Finding &finding : found) {
            // What a job that passed has logged as an error was expected.
            const bool wasExpected =
                check.state == Check::State::Passed && finding.logLine && severity == Finding::Severity::Error;
            if (finding.severity == severity && !wasExpected)
                report.findings.append(
                    {severity, finding.path, finding.line, finding.message, check.name, finding.logLine, check.key()});
        }
    }
    co_return report;
}

Task<QStringList> failingOnBase(ForgePtr forge, Topic topic, QList<Check> checks)
{
    checks.removeIf([](const Check &check) { return check.state != Check::State::Failed; });
    if (checks.isEmpty() || topic.state != Topic::State::Open)
        co_return QStringList();
    const auto current = co_await withCurrentBase(forge, topic);
    if (!current)
        co_return failure(current);
    const auto onBase = co_await forge->checks().list(topic.ref.repo, current->pull->baseTip);
    if (!onBase)
        co_return failure(onBase);
    QStringList names;
    for (const Check &check : std::as_const(checks)) {
        if (std::ranges::any_of(*onBase, [&](const Check &other) {
                return other.state == Check::State::Failed && nameWithoutEvent(other) == nameWithoutEvent(check);
            }))
            names.append(check.name);
    }
    co_return names;
}

Task<QList<Check>> rerunCheck(Services services, Topic topic, Check check)
{
    if (!check.isJob)
        co_return failure(Error::Kind::Refused, Tr::tr("%1 is not a job of the server's own CI.").arg(check.name),
                          Tr::tr("Run it again on its own page."));
    if (check.state == Check::State::Pending)
        co_return failure(Error::Kind::Refused, Tr::tr("%1 has not ended yet.").arg(check.name));
    const auto forge = co_await connectSignedIn(services, topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto sent = co_await (*forge)->checks().rerun(topic.ref.repo, check);
    if (!sent && !mayHaveActed(sent.error()))
        co_return failure(sent);
    const auto checks = co_await (*forge)->checks().list(topic.ref.repo, topic.revision().head);
    co_return sent || (checks && !checks->contains(check)) ? checks : failure(sent);
}

} // namespace proofdeck
