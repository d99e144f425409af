#pragma once

#include "models/domain/run.h"

#include <QJsonObject>

namespace proofdeck {

struct ToolParameter
{
    enum class Type { Text, Number, Names, Verdict, LineComments };

    QLatin1StringView name;
    Type type = Type::Text;
    QLatin1StringView meaning;
    bool isRequired = false;
};

/// One forge tool. Its listing, the check of its arguments and the rules in a seed all come from here.
struct Tool
{
    QLatin1StringView name;
    /// What it does and where it stops, addressed to the agent.
    QLatin1StringView rule;
    QList<ToolParameter> parameters;

    /// The others only propose, and nothing of that is published during the turn.
    [[nodiscard]] bool onlyReads() const
    {
        return name.startsWith("get_"_L1) || name.startsWith("list_"_L1) || name.startsWith("search_"_L1);
    }
};

[[nodiscard]] QList<Tool> toolsFor(const RunPolicy &policy);

/// As MCP lists it, with a JSON schema.
[[nodiscard]] QJsonObject toolListing(const Tool &tool);

/// The arguments without nulls, if the policy allows the call and they fit the tool's schema.
[[nodiscard]] Result<QJsonObject> checkToolCall(const RunPolicy &policy, const QString &name,
                                                const QJsonObject &arguments);

} // namespace proofdeck
