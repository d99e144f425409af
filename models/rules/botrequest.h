#pragma once

#include "models/rules/repoconfig.h"
#include "models/rules/seed.h"

namespace proofdeck {

/// How to hand a task to a bot that runs on the server. It builds its own prompt, so no seed goes along.
struct BotRequest
{
    /// A trigger label to add. If it is empty, `text` is posted.
    QString label;
    QString text;
    /// The thread to post in. Without one, the conversation.
    std::optional<qint64> threadId;
};

/// A label cannot carry an instruction, and starts nothing if it is on already or excluded; a mention is used then.
/// Fails if a mention is needed and there is no agent.
[[nodiscard]] Result<BotRequest> planBotRequest(const ReviewSnapshot &snapshot, const RepoConfig &config,
                                                const SeedRequest &request);

} // namespace proofdeck
