#include "app/desktop/agent/programchoice.h"

#include "app/automation/run/offeredmodels.h"
#include "app/automation/run/runplan.h"
#include "app/automation/run/sandboxing.h"

namespace proofdeck {

void showPrograms(AgentPanel &panel, const Settings &settings)
{
    QStringList programs{settings.defaultProgram};
    for (const AgentSpec &program : settings.programs)
        programs.append(program.name);
    programs.removeDuplicates();
    programs.removeAll(QString());
    panel.showPrograms(programs, settings.defaultProgram);
}

void showChosenProgram(AgentPanel &panel, const Services &services, const Settings &settings, const AgentTask &task)
{
    if (const auto program = settings.program(panel.program()))
        panel.showProgram(*program, sandboxAccessText(services, *program, task), offeredModels(services, program->name),
                          taskRefusal(*program, task));
    else
        panel.showProgram(std::nullopt, {}, {}, {});
}

} // namespace proofdeck
