#include "app/system/translations.h"

#include "models/domain/text.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QStandardPaths>
#include <QTranslator>

namespace proofdeck {

namespace {

bool installCatalogue(const QLocale &locale, const QString &name, const QString &folder)
{
    auto translator = std::make_unique<QTranslator>();
    if (!translator->load(locale, name, u"_"_s, folder))
        return false;
    translator->setParent(QCoreApplication::instance());
    return QCoreApplication::installTranslator(translator.release());
}

} // namespace

void installTranslations()
{
    // Installed first, so that it is asked last.
    installCatalogue(QLocale(QLocale::English), u"proofdeck"_s, u":/translations"_s);

    const QStringList shares = QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation)
        + QStringList{QCoreApplication::applicationDirPath() + "/../share"_L1};
    for (const QString &share : shares) {
        if (installCatalogue(QLocale(), u"proofdeck"_s, share + "/proofdeck/translations"_L1)) {
            installCatalogue(QLocale(), u"qtbase"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
            return;
        }
    }
}

} // namespace proofdeck
