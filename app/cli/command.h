#pragma once

#include "app/automation/rulecontext.h"
#include "app/automation/run/liverun.h"
#include "app/review/load/open.h"

#include <QCommandLineParser>

namespace proofdeck {

/// The parsed words after a command's name. Each reader throws `UsageError` for what it cannot take.
class Arguments
{
public:
    explicit Arguments(const QCommandLineParser &parser) : m_parser(parser) {}

    /// The words that are not options: one for each of `names`, and at most `spare` more.
    [[nodiscard]] QStringList words(const QStringList &names, qsizetype spare = 0) const;
    [[nodiscard]] bool has(const QString &option) const { return m_parser.isSet(option); }
    [[nodiscard]] QString required(const QString &option) const;
    [[nodiscard]] std::optional<QString> optional(const QString &option) const;
    /// Which of them is given; exactly one must be.
    [[nodiscard]] QString oneOf(const QStringList &options) const;
    /// For an option that may be repeated.
    [[nodiscard]] QStringList all(const QString &option) const { return m_parser.values(option); }
    [[nodiscard]] qint64 number(const QString &option, qint64 least, qint64 most) const;

private:
    const QCommandLineParser &m_parser;
};

/// Ends the program with status 2, before anything has run.
struct UsageError
{
    QString message;
};

/// A command's work, with its arguments read and checked.
using CommandJob = std::function<Task<>(const Services &)>;

struct Command
{
    QString name;
    QString summary;
    /// Each follows the command's name.
    QStringList usage;
    QStringList examples;
    /// Besides `--json` and `--help`.
    QList<QCommandLineOption> options;
    CommandJob (*prepare)(const Arguments &) = nullptr;
};

[[nodiscard]] Command authCommand();
[[nodiscard]] Command inboxCommand();
[[nodiscard]] Command showCommand();
[[nodiscard]] Command symbolCommand();
[[nodiscard]] Command askCommand();
[[nodiscard]] Command draftCommand();
[[nodiscard]] Command reviewCommand();
[[nodiscard]] Command outboxCommand();
[[nodiscard]] Command commentCommand();
[[nodiscard]] Command checksCommand();
[[nodiscard]] Command applyCommand();
[[nodiscard]] Command editCommand();
[[nodiscard]] Command mergeCommand();
[[nodiscard]] Command triggersCommand();
[[nodiscard]] Command labelsCommand();
[[nodiscard]] Command seedCommand();
[[nodiscard]] Command runCommand();
[[nodiscard]] Command runsCommand();
[[nodiscard]] Command allowCommand();
[[nodiscard]] Command watchCommand();
[[nodiscard]] Command queueCommand();
[[nodiscard]] Command handleEventCommand();

struct ConnectedTopic
{
    TopicRef ref;
    ForgePtr forge;
};

/// For commands that need a forge: refuses a folder and a patch file.
[[nodiscard]] Result<TopicRef> resolveTopic(const Services &services, const QString &target);
Task<ConnectedTopic> connectToTopic(Services services, QString target);

/// For line numbers, which count on the current version: says so if the user has seen only others.
Result<> warnOfUnseenLines(const Services &services, const ReviewSnapshot &snapshot);

/// Refuses another account's.
Task<LiveRunPtr> openRun(Services services, qint64 id);

struct TopicWithRules
{
    RuleContext ruleContext;
    ForgePtr forge;
};

Task<TopicWithRules> loadRuleContext(Services services, QString target);
/// With its strangers.
Task<TopicWithRules> loadRuleContextForSeed(Services services, QString target);

} // namespace proofdeck
