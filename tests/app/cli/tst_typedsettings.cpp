#include "tests/support/clirun.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestTypedSettings : public QObject
{
    Q_OBJECT

private slots:
    void aFaultStopsEvenACommandThatUsesNoAgent()
    {
        const GitRepo home;
        home.write("config/config.yaml", "network:\n  ca_flie: company.pem\n");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PROOFDECK_HOME", home.path());
        const CliRun run = runCli(environment, {"runs"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.error, "Line 2: there is no setting network.ca_flie; the nearest is network.ca_file.");
    }
};

PROOFDECK_TEST(TestTypedSettings)
#include "tst_typedsettings.moc"
