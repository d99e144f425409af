#pragma once

#include "models/domain/text.h"

#include <QList>

namespace proofdeck {

struct PlanStep
{
    enum class State { Pending, InProgress, Completed };

    QString text;
    State state = State::Pending;

    bool operator==(const PlanStep &) const = default;
};

/// What an agent last said about its own work. Most agents leave some of it out.
struct AgentReport
{
    QList<PlanStep> plan;
    QString model;
    qint64 tokens = 0;
    double cost = 0;
    /// Such as `USD`. Empty if no cost was reported.
    QString currency;

    /// “12,400 tokens · 0.31 USD”. Empty if neither was reported.
    [[nodiscard]] QString usageText() const;
    /// A line for each step, with a mark for its state.
    [[nodiscard]] QString planText() const;
    bool operator==(const AgentReport &) const = default;
};

/// The same in the Agent Client Protocol, in JSON and in the store.
inline constexpr std::array planStateNames{"pending"_L1, "in_progress"_L1, "completed"_L1};

} // namespace proofdeck
