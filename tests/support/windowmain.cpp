#include "app/system/translations.h"
#include "tests/support/testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    proofdeck::isolateEnvironment();
    const QApplication application(argc, argv);
    proofdeck::installTranslations();
    return proofdeck::runNamedTest();
}
