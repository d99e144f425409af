#include "app/cli/help.h"

#include "app/system/console.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

QString tableRow(const QString &name, const QString &description, int width)
{
    return "  "_L1 + name.leftJustified(width) + "  "_L1 + description;
}

QJsonObject helpJson(const Command &command)
{
    QJsonArray options;
    for (const QCommandLineOption &option : command.options)
        options.append(QJsonObject{{u"name"_s, option.names().last()},
                                   {u"value"_s, option.valueName()},
                                   {u"description"_s, option.description()}});
    return {{u"name"_s, command.name},
            {u"summary"_s, command.summary},
            {u"usage"_s, QJsonArray::fromStringList(command.usage)},
            {u"examples"_s, QJsonArray::fromStringList(command.examples)},
            {u"options"_s, options}};
}

} // namespace

void printOverview(const QList<Command> &commands)
{
    console::print(
        Tr::tr("Review pull requests on Forgejo, Gitea and GitHub.\n\nUsage: proofdeck-cli COMMAND [ARGUMENTS]\n"));
    for (const Command &command : commands)
        console::print(tableRow(command.name, command.summary, 12));
    console::print(Tr::tr("\nA target is a link as copied from a browser, or owner/repo#N when you have one account.\n"
                          "Every command takes --json and --help. Exit status: 0 done, 1 failed, 2 wrong usage.\n\n"
                          "Example:\n  proofdeck-cli show https://git.example.org/acme/parser/pulls/7"));
}

void printHelp(const Command &command)
{
    const auto printCalls = [&](const QString &heading, const QStringList &calls) {
        console::print(heading);
        for (const QString &call : calls)
            console::print(u"  proofdeck-cli %1 %2"_s.arg(command.name, call));
    };
    console::print(command.summary);
    printCalls(Tr::tr("\nUsage:"), command.usage);
    console::print(Tr::tr("\nOptions:"));
    for (const QCommandLineOption &option : command.options)
        console::print(tableRow(u"--%1 %2"_s.arg(option.names().last(), option.valueName()), option.description(), 21));
    printCalls(Tr::tr("\nExamples:"), command.examples);
}

void printHelpAsJson(const QList<Command> &commands)
{
    QJsonArray described;
    for (const Command &command : commands)
        described.append(helpJson(command));
    console::printJson(
        QJsonDocument(QJsonObject{{u"version"_s, u"" PROOFDECK_VERSION ""_s}, {u"commands"_s, described}}));
}

} // namespace proofdeck
