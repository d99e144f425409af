#include "app/system/translations.h"
#include "tests/support/testing.h"

int main(int argc, char **argv)
{
    proofdeck::isolateEnvironment();
    const QCoreApplication application(argc, argv);
    proofdeck::installTranslations();
    return proofdeck::runNamedTest();
}
