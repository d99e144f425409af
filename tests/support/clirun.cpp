#include "tests/support/clirun.h"

#include <QCoreApplication>
#include <QEventLoop>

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
    // A window in this process stands still meanwhile, which keeps a test's steps in order. But it may be fetching, and
    // hold the lock on a clone that the command waits for.
    if (!process.waitForFinished(15'000) && process.state() != QProcess::NotRunning) {
        QEventLoop loop;
        QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
        loop.exec();
    }
    CliRun run{process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
    if (process.exitStatus() != QProcess::NormalExit || run.error.contains("Sanitizer"))
        throw std::runtime_error(run.error.toStdString());
    return run;
}

} // namespace proofdeck
