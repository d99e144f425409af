#include "app/desktop/shell/launchoptions.h"
#include "app/desktop/shell/mainwindow.h"
#include "app/desktop/shell/reviewwaiter.h"
#include "app/desktop/shell/singleinstance.h"
#include "app/review/resolvetarget.h"
#include "app/system/console.h"
#include "app/system/translations.h"
#include "views/widgets/icons.h"
#include "views/widgets/statepane.h"

#include <QApplication>
#include <QFileInfo>
#include <QFontDatabase>
#include <QFutureSynchronizer>
#include <QtConcurrentRun>

#include <span>

using namespace proofdeck;

namespace {

int refuse(const Error &error)
{
    console::warn("proofdeck: "_L1 + error.text());
    return 1;
}

int showStartFailure(const Error &error)
{
    qWarning().noquote() << "proofdeck:" << error.text();
    Appearance appearance;
    StatePane pane;
    appearance.dress(pane);
    pane.showNote(u"warning"_s, Tr::tr("Proofdeck cannot start"), error.text());
    pane.resize(620, 300);
    pane.show();
    QApplication::exec();
    return 1;
}

/// The running window has another working folder, and no standard input of ours. A folder or a diff that cannot be
/// opened is refused here, where its caller hears of it.
Result<QStringList> absoluteTargets(const Services &services, const LaunchOptions &options)
{
    QStringList targets;
    for (const QString &text : options.targets) {
        const auto id = resolveArgument(services, text, options.base);
        if (!id && (text == "-"_L1 || !options.base.isEmpty() || QFileInfo(text).isDir()))
            return failure(id);
        targets.append(id && !id->topic() ? id->key() : text);
    }
    return targets;
}

/// Those of `given` that the application has taken out.
QStringList qtArguments(QStringList given)
{
    for (const QString &own : QCoreApplication::arguments())
        given.removeOne(own);
    return given;
}

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName(u"proofdeck"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(PROOFDECK_VERSION));
    checkArguments(argc, argv);
    QStringList given;
    for (const char *argument : std::span(argv, argc))
        given.append(QString::fromLocal8Bit(argument));
    const QApplication application(argc, argv);
    // Reading the font configuration takes as long as opening the store.
    QFutureSynchronizer<QStringList> readingFonts(QtConcurrent::run([] { return QFontDatabase::families(); }));
    installTranslations();
    const LaunchOptions options = launchOptions();
    QApplication::setDesktopFileName(u"proofdeck"_s);

    const auto services = Services::ofUser();
    // Nothing may use a font before this: `QFontDatabase::hasFamily` reads the list without Qt's lock.
    readingFonts.waitForFinished();
    QApplication::setWindowIcon(applicationIcon());
    if (!services && options.waits)
        return refuse(services.error());
    if (!services)
        return showStartFailure(services.error());
    if (options.waits)
        return waitForReview(*services, options, qtArguments(given));
    const auto targets = absoluteTargets(*services, options);
    if (!targets)
        return refuse(targets.error());
    SingleInstance instance(*services);
    if (instance.handOver(*targets))
        return 0;
    Workspace workspace(*services);
    MainWindow window(workspace);
    for (const QString &target : *targets)
        window.open(target);
    QObject::connect(&instance, &SingleInstance::received, &window, [&window](const QStringList &handed) {
        for (const QString &target : handed)
            window.open(target);
        window.comeForward();
    });
    QObject::connect(&instance, &SingleInstance::awaited, &window,
                     [&window](const QString &target, QObject *connection) {
                         window.openAwaited(target, connection);
                         window.comeForward();
                     });
    window.show();
    return QApplication::exec();
}
