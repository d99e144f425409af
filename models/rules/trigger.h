#pragma once

#include "models/domain/forecast.h"
#include "models/domain/verdict.h"

#include <span>

namespace proofdeck {

/// All that the rules ask about a comment besides its text.
struct TriggerContext
{
    QString agent;
    QString author;
    /// Who opened the pull request or issue.
    QString opener;
    bool isPull = false;
    /// The author of the entry just before it: in its thread if it is on a line, else in the conversation.
    QString previousAuthor;
    /// The agent's own words in each of its earlier entries, through `foldWords`.
    std::span<const QString> agentWords;
};

/// For a new comment. The first matching rule wins.
[[nodiscard]] Forecast detectTrigger(const QString &body, const TriggerContext &context);

/// For an edit, which wakes the agent only by adding a mention.
[[nodiscard]] Forecast detectEditTrigger(const QString &before, const QString &body, const TriggerContext &context);

/// For a summary or a comment that is submitted with that verdict. An approval wakes the agent only by a mention.
[[nodiscard]] Forecast withinReview(const Forecast &forecast, Verdict verdict);

} // namespace proofdeck
