#include "app/cli/taskoptions.h"

#include <limits>

namespace proofdeck {

QStringList runKindOptionNames()
{
    QStringList names;
    for (const RunKind *kind : runkinds::onTopics())
        names.append(kind->name);
    return names;
}

QList<QCommandLineOption> agentTaskOptions()
{
    QList<QCommandLineOption> options;
    for (const RunKind *kind : runkinds::onTopics())
        options.append({kind->name, kind->texts.help, kind->isAboutComment() ? u"ID"_s : QString()});
    options.append({u"agent"_s, Tr::tr("Use this agent from the settings, instead of the default one."), u"NAME"_s});
    options.append({u"instruction"_s, Tr::tr("Add your own instruction to the agent's prompt."), u"T"_s});
    return options;
}

QString agentTaskUsage()
{
    QStringList choices;
    for (const RunKind *kind : runkinds::onTopics())
        choices.append((kind->isAboutComment() ? u"--%1 ID"_s : u"--%1"_s).arg(kind->name));
    return choices.join(" | "_L1);
}

AgentTask readAgentTask(const Arguments &arguments)
{
    const QStringList names = runKindOptionNames();
    const QString choice = arguments.oneOf(names);
    AgentTask task{runkinds::onTopics().at(names.indexOf(choice))};
    if (task.kind->isAboutComment())
        task.commentId = arguments.number(choice, 0, std::numeric_limits<qint64>::max());
    return task;
}

} // namespace proofdeck
