#include "tests/support/testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    proofdeck::isolateEnvironment();
    const QApplication application(argc, argv);
    return proofdeck::runNamedTest();
}
