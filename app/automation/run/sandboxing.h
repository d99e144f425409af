#pragma once

#include "app/automation/run/liverun.h"
#include "app/git/worktree.h"
#include "app/sandbox/sandbox.h"

// Between a run and the sandboxes of its programs.

namespace proofdeck {

/// For a program that works on `folder/worktree`.
[[nodiscard]] Result<SandboxPlan> planSandbox(const Services &services, const AgentSpec &program,
                                              const QString &folder);

/// Each host that the sandbox refuses is noted in the run, once.
Task<SandboxPtr> openSandboxFor(LiveRunPtr live, SandboxPlan plan);

/// `worktree` with the sandbox in which our own git looks at what the agent did to its repository.
Task<Worktree> withEnclosedGit(Worktree worktree, SandboxPlan plan);

/// For a preview: what `agent` can reach, and which of the user's variables it gets.
[[nodiscard]] QString sandboxAccessText(const Services &services, AgentSpec agent, const AgentTask &task = {});

/// Says what to change in the settings, if the sandbox may be why `agent` failed.
[[nodiscard]] Error withSandboxAdvice(Error error, const AgentSpec &agent, const QStringList &refusedHosts);

} // namespace proofdeck
