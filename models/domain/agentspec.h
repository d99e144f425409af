#pragma once

#include "models/domain/text.h"

#include <QMap>
#include <QStringList>

namespace proofdeck {

inline constexpr QLatin1StringView seedPlaceholder("{seed}");
inline constexpr QLatin1StringView toolConfigPlaceholder("{mcp_config}");

/// A program that can be run as the agent.
struct AgentSpec
{
    enum class Speech {
        /// The Agent Client Protocol.
        Acp,
        /// It takes a prompt, prints its answer and ends.
        Text,
        /// The same in Cursor's `stream-json`.
        StreamJson,
    };

    QString name;
    Speech speech = Speech::Acp;
    QStringList command;
    /// Added to its environment.
    QMap<QString, QString> environment;

    [[nodiscard]] bool hasArgument(QLatin1StringView placeholder) const
    {
        return command.join(u' ').contains(placeholder);
    }
    [[nodiscard]] bool takesTools() const { return speech == Speech::Acp || hasArgument(toolConfigPlaceholder); }
    bool operator==(const AgentSpec &) const = default;
};

/// The agent waits until one of the options is chosen.
struct PermissionRequest
{
    struct Option
    {
        QString id;
        QString name;
        bool allows = false;
        bool isForGood = false;
    };

    int id = 0;
    QString title;
    QString detail;
    QList<Option> options;

    /// The id of the option that answers this request alone. Empty if the agent offers none.
    [[nodiscard]] QString once(bool allows) const
    {
        for (const Option &option : options) {
            if (option.allows == allows && !option.isForGood)
                return option.id;
        }
        return {};
    }
};

} // namespace proofdeck
