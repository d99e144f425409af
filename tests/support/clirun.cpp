#include "tests/support/clirun.h"

#include <QCoreApplication>

namespace proofdeck {

void startCli(QProcess &process, const QProcessEnvironment &environment, const QStringList &arguments)
{
    process.setProcessEnvironment(environment);
    process.start(QCoreApplication::applicationDirPath() + "/proofdeck-cli", arguments);
}

CliRun runCli(const QProcessEnvironment &environment, const QStringList &arguments, const QByteArray &input)
{
    QProcess process;
    startCli(process, environment, arguments);
    process.write(input);
    process.closeWriteChannel();
    process.waitForFinished(-1);
    CliRun run{process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    if (process.exitStatus() != QProcess::NormalExit || run.error.contains("Sanitizer"))
        throw std::runtime_error(run.error.toStdString());
    return run;
}

} // namespace proofdeck
