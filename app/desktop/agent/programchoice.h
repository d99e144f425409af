#pragma once

#include "app/review/services.h"
#include "models/rules/settings.h"
#include "views/agent/agentpanel.h"

namespace proofdeck {

// Fills in the part of a seed's panel that says who would run it.

void showPrograms(AgentPanel &panel, const Settings &settings);
/// What the one that is chosen there can reach, its models, and why it cannot take on `task`.
void showChosenProgram(AgentPanel &panel, const Services &services, const Settings &settings, const AgentTask &task);

} // namespace proofdeck
