#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/review/relabel.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

Task<> printSeed(Services services, QString target, AgentTask task, QString instruction, bool json)
{
    const auto briefed = co_await loadBriefing(services, target);
    if (!briefed)
        co_return failure(briefed);
    const PullSnapshot &snapshot = *briefed->briefing.snapshot;
    const RepoConfig config = co_await loadRepoConfig(briefed->forge, snapshot.topic.ref.repo);
    SeedRequest request = briefed->briefing.seedRequest(task, config);
    request.instruction = instruction;
    const auto seed = buildSeed(snapshot, request);
    if (!seed)
        co_return failure(seed);
    if (task.kind == AgentTask::Kind::Triage && config.source == RepoConfig::Source::Fallback)
        console::warn(config.origin());

    QJsonArray tools;
    for (const Tool &tool : toolsFor(seed->kind))
        tools.append(tool.name);
    if (json)
        console::printJson(QJsonDocument(QJsonObject{
            {u"seed"_s, seed->text}, {u"cuts"_s, QJsonArray::fromStringList(seed->cuts)}, {u"tools"_s, tools}}));
    else
        console::printExactly(seed->text);
    co_return Result<>();
}

Job prepareSeed(const Arguments &arguments)
{
    const QString target = arguments.words({Tr::tr("target")}).first();
    const QStringList choices{u"comment"_s, u"review"_s, u"triage"_s};
    if (std::ranges::count_if(choices, [&](const QString &option) { return arguments.has(option); }) != 1)
        throw UsageError{Tr::tr("Give one of --comment, --review and --triage.")};
    AgentTask task{arguments.has(u"review"_s) ? AgentTask::Kind::Review : AgentTask::Kind::Triage};
    if (arguments.has(u"comment"_s))
        task = {AgentTask::Kind::Comment, arguments.number(u"comment"_s, 0, std::numeric_limits<qint64>::max())};
    return [=, instruction = arguments.optional(u"instruction"_s).value_or(QString()), json = arguments.has(u"json"_s)](
               const Services &services) { return printSeed(services, target, task, instruction, json); };
}

} // namespace

Command seedCommand()
{
    return {u"seed"_s,
            Tr::tr("Print the exact prompt that the agent would get."),
            {u"TARGET --comment ID | --review | --triage [--instruction T]"_s},
            {u"'acme/parser#7' --comment 412"_s, u"'acme/parser#7' --review --instruction 'Look at the locking.'"_s},
            {{u"comment"_s, Tr::tr("Answer this comment. 0 is the opening post."), u"ID"_s},
             {u"review"_s, Tr::tr("Review the pull request.")},
             {u"triage"_s, Tr::tr("Triage the issue.")},
             {u"instruction"_s, Tr::tr("Add words of your own."), u"T"_s}},
            prepareSeed};
}

} // namespace proofdeck
