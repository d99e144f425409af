#include "app/desktop/shell/launchoptions.h"
#include "app/desktop/shell/mainwindow.h"
#include "app/desktop/shell/singleinstance.h"
#include "app/system/translations.h"
#include "views/widgets/icons.h"
#include "views/widgets/statepane.h"

#include <QApplication>
#include <QFontDatabase>
#include <QThreadPool>

using namespace proofdeck;

namespace {

int showStartFailure(const Error &error)
{
    qWarning().noquote() << "proofdeck:" << error.text();
    Appearance appearance;
    appearance.dress();
    StatePane pane;
    pane.showNote(u"warning"_s, Tr::tr("Proofdeck cannot start"), error.text());
    pane.resize(620, 300);
    pane.show();
    QApplication::exec();
    return 1;
}

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName(u"proofdeck"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(PROOFDECK_VERSION));
    checkArguments(argc, argv);
    const QApplication application(argc, argv);
    // Reading the font configuration takes as long as opening the store and loading the style.
    QThreadPool::globalInstance()->start([] { QFontDatabase::families(); });
    installTranslations();
    const QStringList targets = targetArguments();
    QApplication::setWindowIcon(applicationIcon());
    QApplication::setDesktopFileName(u"proofdeck"_s);

    const auto services = Services::ofUser();
    if (!services)
        return showStartFailure(services.error());
    SingleInstance instance(*services);
    if (instance.handOver(targets))
        return 0;
    Workspace workspace(*services);
    MainWindow window(workspace);
    for (const QString &target : targets)
        window.open(target);
    QObject::connect(&instance, &SingleInstance::received, &window, [&window](const QStringList &handed) {
        for (const QString &target : handed)
            window.open(target);
        window.comeForward();
    });
    window.show();
    return QApplication::exec();
}
