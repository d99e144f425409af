#pragma once

#include "models/domain/agentspec.h"

namespace proofdeck {

/// An agent that needs no entry in the settings: its name is enough.
struct AgentPreset
{
    QString title;
    AgentSpec spec;
};

[[nodiscard]] QList<AgentPreset> agentPresets();

/// With the hosts, files and variables of the preset that has its name or its program, if there is one. Without a
/// command it gets the preset's too.
[[nodiscard]] AgentSpec withPreset(AgentSpec spec);

} // namespace proofdeck
