#include "app/desktop/shell/launchoptions.h"

#include "app/system/translations.h"
#include "models/domain/text.h"

#include <QCommandLineParser>
#include <QCoreApplication>

namespace proofdeck {

namespace {

/// Those that QApplication and its X11 plugin document.
QList<QCommandLineOption> qtOptions()
{
    const QString withValue = u"display geometry icon name platform platformpluginpath platformtheme plugin "
                              "qwindowgeometry qwindowicon qwindowtitle session style stylesheet title visual"_s;
    const QString withoutValue = u"dograb nograb reverse testability widgetcount"_s;
    QList<QCommandLineOption> options;
    for (const QString &name : withValue.split(u' '))
        options.append(QCommandLineOption(name, {}, u"VALUE"_s));
    for (const QString &name : withoutValue.split(u' '))
        options.append(QCommandLineOption(name));
    for (QCommandLineOption &option : options)
        option.setFlags(QCommandLineOption::HiddenFromHelp);
    return options;
}

[[noreturn]] void refuseUsage(const QString &cause)
{
    QTextStream(stderr) << "proofdeck: " << cause << Qt::endl;
    std::exit(2);
}

LaunchOptions parseArguments(const QList<QCommandLineOption> &ignored)
{
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.setApplicationDescription(
        Tr::tr("Review the work in a checkout, or pull requests on Forgejo, Gitea and GitHub."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(ignored);
    parser.addOptions(
        {{u"base"_s, Tr::tr("For a folder: compare with this branch or commit."), u"REF"_s},
         {u"wait"_s,
          Tr::tr("For a folder or a patch: wait for the review, print it, and exit with 0 only for an approval.")},
         {u"json"_s, Tr::tr("With --wait: print JSON.")}});
    parser.addPositionalArgument(u"target"_s,
                                 Tr::tr("A folder in a git checkout, a pull request's or an issue's link, "
                                        "owner/repo#N, a .diff or .patch file, or - for a diff on standard input."),
                                 u"[TARGET...]"_s);
    if (!parser.parse(QCoreApplication::arguments()))
        refuseUsage(parser.errorText());
    parser.process(QCoreApplication::arguments());
    const LaunchOptions options{parser.positionalArguments(), parser.value(u"base"_s), parser.isSet(u"wait"_s),
                                parser.isSet(u"json"_s)};
    if ((options.waits || parser.isSet(u"base"_s)) && options.targets.size() != 1)
        refuseUsage(Tr::tr("--base and --wait take exactly one target, as in: proofdeck . --wait"));
    if (options.json && !options.waits)
        refuseUsage(Tr::tr("--json goes with --wait."));
    return options;
}

} // namespace

void checkArguments(int argc, char **argv)
{
    if (std::none_of(argv + 1, argv + argc, [](const char *argument) { return argument[0] == '-'; }))
        return;
    // An application removes the arguments that it uses, and the real one needs them all.
    std::vector<char *> copy(argv, argv + argc + 1);
    const QCoreApplication application(argc, copy.data());
    installTranslations();
    parseArguments(qtOptions());
}

LaunchOptions launchOptions()
{
    return parseArguments({});
}

} // namespace proofdeck
