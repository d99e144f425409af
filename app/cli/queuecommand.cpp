#include "app/automation/watch/queue.h"
#include "app/cli/command.h"
#include "app/system/console.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

void printJob(const Job &job)
{
    console::print(
        QStringList{QString::number(job.id), job.ref.label(),
                    job.wake.reasonText() + (job.wake.reason ? QString() : u" (%1)"_s.arg(job.wake.task.kind->name)),
                    job.wake.request.author.login, jobStateText(job.state)}
            .join("  "_L1));
    for (const QString &detail : {job.wake.request.body.simplified().left(120), job.note.simplified()}) {
        if (!detail.isEmpty())
            console::print("    "_L1 + detail);
    }
}

Task<> printQueue(Services services, bool json)
{
    const auto jobs = listJobs(services);
    if (!jobs)
        co_return failure(jobs);
    QJsonArray list;
    for (const Job &job : *jobs)
        list.append(jobJson(job));
    if (json)
        console::printJson(QJsonDocument(list));
    else if (jobs->isEmpty())
        console::print(Tr::tr("The queue is empty."));
    else
        std::ranges::for_each(*jobs, printJob);
    co_return Result<>();
}

Task<> changeJob(Services services, qint64 id, bool retries, bool json)
{
    const auto job = retries ? retryJob(services, id) : cancelJob(services, id);
    if (job && json)
        console::printJson(QJsonDocument(jobJson(*job)));
    else if (job)
        printJob(*job);
    co_return job ? Result<>() : failure(job);
}

CommandJob prepareQueue(const Arguments &arguments)
{
    std::ignore = arguments.words({});
    const bool json = arguments.has(u"json"_s);
    if (!arguments.has(u"cancel"_s) && !arguments.has(u"retry"_s))
        return [json](const Services &services) { return printQueue(services, json); };
    const QString choice = arguments.oneOf({u"cancel"_s, u"retry"_s});
    return [=, id = arguments.number(choice, 1, std::numeric_limits<qint64>::max())](const Services &services) {
        return changeJob(services, id, choice == "retry"_L1, json);
    };
}

} // namespace

Command queueCommand()
{
    return {u"queue"_s,
            Tr::tr("List the agent's jobs in watched repositories, or cancel or retry one. “run --job” starts one that "
                   "waits."),
            {u"[--cancel JOB | --retry JOB]"_s},
            {u"--json"_s, u"--retry 12"_s},
            {{u"cancel"_s, Tr::tr("Dismiss a job that waits, or cancel one that is queued or running."), u"JOB"_s},
             {u"retry"_s, Tr::tr("Put a failed, cancelled or dismissed job back."), u"JOB"_s}},
            prepareQueue};
}

} // namespace proofdeck
