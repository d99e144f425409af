#pragma once

#include "app/automation/publish/postingaccount.h"
#include "app/automation/rulecontext.h"

namespace proofdeck {

/// All that one turn runs on, frozen: what was previewed is what runs.
struct RunPlan
{
    SnapshotPtr snapshot;
    AgentTask task;
    const RunPolicy *policy = runpolicies::conversation();
    /// Byte for byte what the agent gets.
    QString seed;
    QList<OpenThread> threads;
    /// For a question, its words, which the seed holds too.
    QString question;
    /// The comment may have been meant for someone else.
    bool isSoft = false;
    AgentSpec agent;
    Settings settings;
    /// A person answers the agent's questions, and sees what it proposes before that is published.
    bool isAttended = true;
    /// A person agreed to run the agent on a branch that is not trusted.
    bool isBranchAccepted = false;
    /// As in `Run`. Without a memory, its kind says which conversation it has.
    QString trigger;
    QString memory;
    /// Somebody who is not known to have write access wrote on the topic.
    bool hasOutsiders = false;
    /// The watcher starts it.
    bool isUnattended = false;
    /// Chosen for this run, over the one in the settings. May be empty.
    QString model;
    /// What the turn that it replaces had changed.
    StoredChanges startsFrom;
    /// Set by `checkOnThisMachine`, so that a later check need not start bubblewrap again.
    bool isSandboxProbed = false;
};

/// A plan with what it took requests to find out.
struct CheckedPlan
{
    RunPlan plan;
    /// The user's connection, or the agent's where there is no other. Null for a checkout, which has no poster either.
    ForgePtr forge;
    PostingAccount poster;
    bool isBranchTrusted = true;
};

/// Empty if `agent` can take on `task`.
[[nodiscard]] QString taskRefusal(const AgentSpec &agent, const AgentTask &task);

/// With the seed that `request` gives, for the agent of that name or the default one. Makes no request.
[[nodiscard]] Result<RunPlan> planRun(const RuleContext &ruleContext, const SeedRequest &request,
                                      const QString &agentName = {});

/// The same for a seed that is made already.
[[nodiscard]] Result<RunPlan> planPrivateRun(const SnapshotPtr &snapshot, const Settings &settings,
                                             const AgentTask &task, const Seed &seed, const QString &agentName = {});

/// The plan with its agent's full path and its model. Fails as `NoAgent` without the program, and as `NoSandbox` if it
/// needs one and cannot have it. Makes no request.
Task<RunPlan> checkOnThisMachine(Services services, RunPlan plan);

/// Does that too. Fails as `HeadMoved` or `Conflict` if the head or the
/// comment is no longer what was previewed, and as `NeedsConsent` for a branch that is neither trusted nor accepted.
Task<CheckedPlan> checkPlan(Services services, RunPlan plan);

} // namespace proofdeck
