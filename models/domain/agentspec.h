#pragma once

#include "models/domain/sandboxpolicy.h"

#include <QMap>
#include <QStringList>

namespace proofdeck {

inline constexpr QLatin1StringView seedPlaceholder("{seed}");
inline constexpr QLatin1StringView toolConfigPlaceholder("{mcp_config}");

/// What an agent keeps in the home folder, by paths below that.
struct AgentFiles
{
    /// It may read them. What it changes is lost.
    QStringList settings;
    /// The same, except that a token which it renews is kept.
    QStringList signIns;
    /// Folders. Each conversation gets its own, apart from the user's.
    QStringList conversations;
    /// By folder, the variable that moves it elsewhere.
    QMap<QString, QString> relocations;
    /// Set in a sandbox, each to one of these paths.
    QMap<QString, QString> variables;
    /// JSON files of which it gets only these keys.
    QMap<QString, QStringList> excerpts;

    bool operator==(const AgentFiles &) const = default;
};

/// For an agent that uses a key in its environment only once it is told to.
struct KeySignIn
{
    /// For the protocol's `authenticate`.
    QString method;
    /// One of these must be set.
    QStringList variables;

    bool operator==(const KeySignIn &) const = default;
};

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
    /// Those of the user's variables that it gets. A name may hold `*`.
    QStringList passedVariables;
    SandboxPolicy sandbox;
    /// Empty leaves the choice to the agent.
    QString model;
    AgentFiles files;
    KeySignIn keySignIn;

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
    /// `detail` is an `editPreview`.
    bool isEdit = false;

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
