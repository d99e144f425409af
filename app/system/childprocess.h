#pragma once

#include "app/system/lifetime.h"

#include <QProcess>

namespace proofdeck {

struct Program
{
    /// The program and its arguments. No shell reads them.
    QStringList command;
    QString folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    /// For `runProgram`, which stops it once it has printed more than this. 0 for no such limit.
    qsizetype enoughOutput = 0;
    /// For `runProgram`: gets its standard error as that comes.
    std::function<void(const QByteArray &)> onError;
    /// It gives way to our own threads. `runProgram` takes this from its lifetime.
    bool isInBackground = false;
};

/// `proofdeck-helper`, which lies beside the running program.
[[nodiscard]] QString helperPath();

/// The program's full path, looked up on the environment's `PATH`; empty if there is none. A leading `~/` is the home.
[[nodiscard]] QString findProgram(const QString &name, const QProcessEnvironment &environment);

/// The same for a program that is about to start. A relative path counts from its folder.
[[nodiscard]] Result<QString> locateProgram(const Program &program);

/// For a `QTemporaryDir` that will hold sockets, whose paths must be short.
[[nodiscard]] QString socketFolderTemplate();

/// A program with all that it starts. None of that outlives the program, this object or our own process.
class ChildProcess : public QObject
{
    Q_OBJECT

public:
    ChildProcess();
    ~ChildProcess() override;

    Result<> start(const Program &program);
    void write(const QByteArray &bytes) { m_process.write(bytes); }
    void closeInput() { m_process.closeWriteChannel(); }
    /// Asks all its processes to end, and half a second later makes them.
    void stop() { m_process.terminate(); }

    [[nodiscard]] bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    /// 128 plus the number of a signal that ended it.
    [[nodiscard]] int status() const;
    /// “ended with status 3”, “was ended by signal 11 (Segmentation fault)”
    [[nodiscard]] QString ending() const;
    /// The end of its standard error.
    [[nodiscard]] QString errorTail() const { return decodeText(m_errorTail).trimmed(); }

signals:
    void printed(const QByteArray &bytes);
    void printedError(const QByteArray &bytes);
    /// After all its output. A receiver may destroy this object.
    void ended();

private:
    QProcess m_process;
    QByteArray m_errorTail;
};

struct ProgramResult
{
    int status = 0;
    QByteArray output;
    QString errorTail;
    /// It was stopped at `Program::enoughOutput`, and its status means nothing.
    bool isCut = false;
};

/// Runs it to its end, which may be any status. Fails if it cannot start, prints more than 256 MiB, or is cancelled.
Task<ProgramResult> runProgram(LifetimePtr lifetime, Program program, QByteArray input = {});

} // namespace proofdeck
