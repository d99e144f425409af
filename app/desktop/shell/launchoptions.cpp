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

QStringList parseArguments(const QList<QCommandLineOption> &ignored)
{
    QCommandLineParser parser;
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    parser.setApplicationDescription(Tr::tr("Review pull requests on Forgejo, Gitea and GitHub."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions(ignored);
    parser.addPositionalArgument(
        u"target"_s, Tr::tr("A pull request's or an issue's link, owner/repo#N, or a .diff or .patch file."),
        u"[TARGET...]"_s);
    if (!parser.parse(QCoreApplication::arguments())) {
        QTextStream(stderr) << "proofdeck: " << parser.errorText() << '\n';
        std::exit(2);
    }
    parser.process(QCoreApplication::arguments());
    return parser.positionalArguments();
}

} // namespace

void checkArguments(int argc, char **argv)
{
    // An application removes the arguments that it uses, and the real one needs them all.
    std::vector<char *> copy(argv, argv + argc + 1);
    const QCoreApplication application(argc, copy.data());
    installTranslations();
    parseArguments(qtOptions());
}

QStringList targetArguments()
{
    return parseArguments({});
}

} // namespace proofdeck
