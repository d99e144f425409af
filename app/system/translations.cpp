#include "app/system/translations.h"

#include "models/domain/text.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QStandardPaths>
#include <QTranslator>

namespace proofdeck {

namespace {

bool installCatalogue(const QString &name, const QString &folder)
{
    auto translator = std::make_unique<QTranslator>();
    if (!translator->load(QLocale(), name, u"_"_s, folder))
        return false;
    translator->setParent(QCoreApplication::instance());
    return QCoreApplication::installTranslator(translator.release());
}

} // namespace

void installTranslations()
{
    const QStringList shares = QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation)
        + QStringList{QCoreApplication::applicationDirPath() + "/../share"_L1};
    for (const QString &share : shares) {
        if (installCatalogue(u"proofdeck"_s, share + "/proofdeck/translations"_L1)) {
            installCatalogue(u"qtbase"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
            return;
        }
    }
}

} // namespace proofdeck
