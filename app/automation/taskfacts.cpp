#include "app/automation/taskfacts.h"

#include "app/review/account/accounts.h"
#include "app/review/checks/checkreport.h"
#include "app/review/send/relabel.h"

namespace proofdeck {

namespace {

QStringList lastLinesOf(const JobLog &log)
{
    constexpr int mostLines = 80;
    QStringList lines;
    for (const LogLine &line : log.lines(std::max(0, log.lineCount() - mostLines), mostLines)) {
        if (line.kind != LogLine::Kind::GroupEnd)
            lines.append(line.text);
    }
    return lines;
}

/// On a connection of its own, since a log that is too large cancels all its reads.
Task<CheckFailure> loadFailure(Services services, SnapshotPtr snapshot, Check check)
{
    const auto forge = co_await connectTo(services, snapshot->topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto report = co_await loadCheckReport(services, *forge, snapshot, check);
    if (!report)
        co_return failure(report);
    // The run can wait for a log that exists.
    if (!report->log && (report->log.error().isOutage() || report->log.error().kind == Error::Kind::Cancelled))
        co_return failure(report->log);
    co_return CheckFailure{check, report->findings,
                           report->log ? Result<QStringList>(lastLinesOf(**report->log)) : failure(report->log)};
}

} // namespace

Task<TaskFacts> loadTaskFacts(Services services, ForgePtr forge, SnapshotPtr snapshot, AgentTask task)
{
    constexpr qsizetype mostLogs = 8;
    TaskFacts facts;
    if (task.kind->prompt.takesRepositoryPrompt) {
        const auto config = co_await requireRepoConfig(forge, snapshot->topic.ref.repo);
        if (!config)
            co_return failure(config);
        facts.config = *config;
    }
    if (task.kind->subject != RunKind::Subject::Checks)
        co_return facts;
    const auto onBase = co_await failingOnBase(forge, snapshot->topic, snapshot->checks);
    if (!onBase)
        co_return failure(onBase);
    for (const Check &check : snapshot->checks) {
        if (check.state != Check::State::Failed)
            continue;
        Result<CheckFailure> failed =
            CheckFailure{check, {}, failure(Error::Kind::TooLarge, u"Only the first %1 are read."_s.arg(mostLogs))};
        if (facts.failures.size() < mostLogs)
            failed = co_await loadFailure(services, snapshot, check);
        if (!failed)
            co_return failure(failed);
        facts.failures.emplace_back(*failed).failsOnBase = onBase->contains(check.name);
    }
    co_return facts;
}

} // namespace proofdeck
