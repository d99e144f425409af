#include "app/automation/run/runplan.h"
#include "app/automation/run/sandboxing.h"
#include "app/automation/taskfacts.h"
#include "app/cli/command.h"
#include "app/cli/taskoptions.h"
#include "app/review/send/relabel.h"
#include "app/system/console.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

Task<> printSeed(Services services, QString target, AgentTask task, QString agent, QString instruction, bool json)
{
    const auto loaded = co_await loadRuleContextForSeed(services, target);
    if (!loaded)
        co_return failure(loaded);
    const ReviewSnapshot &snapshot = *loaded->ruleContext.snapshot;
    const auto program = loaded->ruleContext.settings.program(agent);
    if (!program && !agent.isEmpty())
        co_return failure(program);
    const auto facts = co_await loadTaskFacts(services, loaded->forge, loaded->ruleContext.snapshot, task);
    if (!facts)
        co_return failure(facts);
    SeedRequest request = loaded->ruleContext.seedRequest(task, *facts, agent);
    request.instruction = instruction;
    const auto seed = buildSeed(snapshot, request);
    if (!seed)
        co_return failure(seed);
    if (task.kind->prompt.takesRepositoryPrompt && facts->config.source == RepoConfig::Source::Fallback)
        console::warn(facts->config.origin());

    const QString reach = program ? sandboxAccessText(services, *program, task) : QString();
    const QString refusal = program ? taskRefusal(*program, task) : QString();
    for (const QString &note : {refusal, reach}) {
        if (!json && !note.isEmpty())
            console::warn(note);
    }

    QJsonArray tools;
    for (const Tool &tool : seed->tools)
        tools.append(tool.name);
    if (json)
        console::printJson(QJsonDocument(QJsonObject{{u"seed"_s, seed->text},
                                                     {u"cuts"_s, QJsonArray::fromStringList(seed->cuts)},
                                                     {u"tools"_s, tools},
                                                     {u"reach"_s, reach},
                                                     {u"refusal"_s, refusal}}));
    else
        console::printExactly(seed->text);
    co_return Result<>();
}

CommandJob prepareSeed(const Arguments &arguments)
{
    const QString target = arguments.words({Tr::tr("target")}).first();
    return [=, task = readAgentTask(arguments), agent = arguments.optional(u"agent"_s).value_or(QString()),
            instruction = arguments.optional(u"instruction"_s).value_or(QString()), json = arguments.has(u"json"_s)](
               const Services &services) { return printSeed(services, target, task, agent, instruction, json); };
}

} // namespace

Command seedCommand()
{
    return {u"seed"_s,
            Tr::tr("Print the seed: the exact prompt that the agent would get."),
            {u"TARGET %1 [--agent NAME] [--instruction T]"_s.arg(agentTaskUsage())},
            {u"'acme/parser#7' --comment 412"_s, u"'acme/parser#7' --review --instruction 'Look at the locking.'"_s},
            agentTaskOptions(),
            prepareSeed};
}

} // namespace proofdeck
