#pragma once

#include "app/automation/publish/postingaccount.h"
#include "models/checks/joblog.h"
#include "models/diff/snapshot.h"
#include "models/domain/run.h"

#include <QJsonObject>

namespace proofdeck {

/// What the tools of one turn work on. They read from the forge, and only ever write to `proposals`.
struct ToolContext
{
    /// The user's connection, or the agent's where there is no other. Null for a checkout.
    ForgePtr forge;
    PostingAccount poster;
    /// Who would submit a review: the person at the window, or else the poster.
    User reviewer;
    /// The head that the agent was shown.
    SnapshotPtr snapshot;
    const RunPolicy *policy = nullptr;
    /// Starts with those of earlier turns.
    QList<Proposal> proposals;
    bool hasProposed = false;
    /// It proposed a comment or a review.
    bool hasSpoken = false;
    /// An agent reads a log in many calls.
    Check lastLoggedCheck;
    JobLogPtr lastLog;
};

using ToolContextPtr = std::shared_ptr<ToolContext>;

/// Enforces the policy. Both the answer and an error are addressed to the agent.
Task<QString> callTool(ToolContextPtr context, QString name, QJsonObject arguments);

} // namespace proofdeck
