#include "app/cli/command.h"
#include "app/cli/runoutput.h"
#include "app/review/account/ownership.h"
#include "app/review/resolvetarget.h"
#include "app/system/console.h"
#include "models/diff/patchfile.h"
#include "models/domain/runjson.h"

namespace proofdeck {

namespace {

Task<> printRun(Services services, qint64 id, bool json)
{
    const auto live = co_await openRun(services, id);
    if (!live)
        co_return failure(live);
    const Run &run = (*live)->run();
    if (json) {
        QJsonObject whole = runJson(run);
        whole.insert(u"transcript"_s, transcriptJson(run.transcript));
        whole.insert(u"patch"_s, patchText(run.patch));
        whole.insert(u"unfinished_patch"_s, patchText(run.unfinished.patch));
        console::printJson(QJsonDocument(whole));
    } else {
        QStringList parts{runLine(run),          transcriptText(run.transcript),
                          run.report.planText(), usageLine(run),
                          proposalsText(run),    unfinishedText(run),
                          run.problem,           refusalsText(run)};
        parts.removeAll(QString());
        console::print(parts.join("\n\n"_L1));
    }
    co_return Result<>();
}

Task<> printRuns(Services services, QString target, bool json)
{
    if (const auto known = co_await identifyViewer(services); !known)
        co_return known;
    const auto review = target.isEmpty() ? ReviewId() : resolveTarget(services, target);
    const auto runs =
        review ? listRuns(services, target.isEmpty() ? std::nullopt : std::optional(*review)) : failure(review);
    if (!runs)
        co_return failure(runs);
    QJsonArray list;
    for (const Run &run : *runs) {
        list.append(runJson(run));
        if (!json)
            console::print(runLine(run));
    }
    if (json)
        console::printJson(QJsonDocument(list));
    else if (runs->isEmpty())
        console::print(Tr::tr("No runs yet."));
    co_return Result<>();
}

CommandJob prepareRuns(const Arguments &arguments)
{
    const bool json = arguments.has(u"json"_s);
    const QString target = arguments.words({}, arguments.has(u"id"_s) ? 0 : 1).value(0);
    if (arguments.has(u"id"_s))
        return [json, id = arguments.number(u"id"_s, 1, std::numeric_limits<qint64>::max())](const Services &services) {
            return printRun(services, id, json);
        };
    return [=](const Services &services) { return printRuns(services, target, json); };
}

} // namespace

Command runsCommand()
{
    return {u"runs"_s,
            Tr::tr("List the agent's runs, or print one with its prompt, transcript and outcome."),
            {u"[TARGET]"_s, u"--id RUN"_s},
            {u"'acme/parser#7'"_s, u"--id 12 --json"_s},
            {{u"id"_s, Tr::tr("Print all of this run."), u"RUN"_s}},
            prepareRuns};
}

} // namespace proofdeck
