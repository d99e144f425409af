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

} // namespace proofdeck
