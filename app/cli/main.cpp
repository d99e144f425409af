#include "app/cli/command.h"
#include "app/cli/help.h"
#include "app/review/settingsfile.h"
#include "app/system/console.h"
#include "app/system/systemprograms.h"
#include "app/system/translations.h"

#include <QCoreApplication>
#include <QTimer>

namespace proofdeck {

namespace {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

int reportFailure(const Error &error)
{
    console::warn("proofdeck-cli: "_L1 + error.text());
    if (error.kind == Error::Kind::SignInNeeded)
        console::warn(
            Tr::tr("To sign in: proofdeck-cli auth login SERVER, or set PROOFDECK_SERVER and PROOFDECK_TOKEN."));
    return Failed;
}

int runJob(const CommandJob &job)
{
    const auto services = Services::ofUser();
    if (!services)
        return reportFailure(services.error());
    if (const auto settings = loadSettings(*services); !settings)
        return reportFailure(settings.error());
    QObject::connect(services->network.get(), &Network::waitingForRateLimit, qApp,
                     [last = QString()](const QUrl &, const QString &message) mutable {
                         if (std::exchange(last, message) != message)
                             console::warn(message);
                     });
    QObject::connect(services->network.get(), &Network::unencrypted, qApp, &console::warn);
    QTimer::singleShot(0, qApp, [&] {
        whenDone(job(*services), qApp,
                 [](const Result<> &result) { QCoreApplication::exit(result ? Done : reportFailure(result.error())); });
    });
    const int status = QCoreApplication::exec();
    services->network->close();
    return status;
}

/// `words` start with the command's name.
int runWords(const Command &command, const QStringList &words)
{
    QCommandLineParser parser;
    parser.addOptions(command.options);
    CommandJob job;
    try {
        if (!parser.parse(words))
            throw UsageError{parser.errorText()};
        if (parser.isSet(u"help"_s)) {
            printHelp(command);
            return Done;
        }
        job = command.prepare(Arguments(parser));
    } catch (const UsageError &error) {
        console::warn("proofdeck-cli: "_L1 + error.message);
        for (const QString &usage : std::as_const(command.usage))
            console::warn(Tr::tr("Usage: proofdeck-cli %1 %2").arg(command.name, usage));
        return WrongUsage;
    }
    return runJob(job);
}

QList<Command> allCommands()
{
    QList<Command> commands{authCommand(),  inboxCommand(),      showCommand(),   symbolCommand(),   askCommand(),
                            draftCommand(), reviewCommand(),     outboxCommand(), commentCommand(),  checksCommand(),
                            applyCommand(), editCommand(),       mergeCommand(),  triggersCommand(), labelsCommand(),
                            seedCommand(),  runCommand(),        runsCommand(),   allowCommand(),    watchCommand(),
                            queueCommand(), handleEventCommand()};
    for (Command &command : commands) {
        command.options.append({u"json"_s, Tr::tr("Print JSON.")});
        command.options.append({{u"h"_s, u"help"_s}, Tr::tr("Print this help.")});
    }
    return commands;
}

int runCommandLine(QStringList words)
{
    const QList<Command> commands = allCommands();
    if (words.size() > 1 && words.first() == "--json"_L1)
        words.swapItemsAt(0, 1);
    if (words.size() > 1 && words.first() == "help"_L1 && !words[1].startsWith(u'-'))
        words = {words[1], u"--help"_s};

    const QString name = words.value(0);
    if (const auto command = std::ranges::find(commands, name, &Command::name); command != commands.end())
        return runWords(*command, words);
    if (name == "--version"_L1) {
        console::print(u"proofdeck-cli " PROOFDECK_VERSION ""_s);
        for (const Error &missing : missingSystemPrograms())
            console::warn(missing.text());
        return Done;
    }
    if (name == "--help"_L1 || name == "-h"_L1 || name == "help"_L1) {
        if (words.contains("--json"_L1))
            printHelpAsJson(commands);
        else
            printOverview(commands);
        return Done;
    }
    const QString cause = name.isEmpty() ? Tr::tr("A command is missing.") : Tr::tr("Unknown command “%1”.").arg(name);
    console::warn(Tr::tr("proofdeck-cli: %1 See proofdeck-cli --help.").arg(cause));
    return WrongUsage;
}

} // namespace

} // namespace proofdeck

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    proofdeck::installTranslations();
    return proofdeck::runCommandLine(QCoreApplication::arguments().mid(1));
}
