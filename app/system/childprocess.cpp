#include "app/system/childprocess.h"

#include "app/system/signalname.h"

#include <QDir>
#include <QStandardPaths>

namespace proofdeck {

namespace {

constexpr qsizetype longestErrorTail = 4000;
constexpr qsizetype mostProgramOutput = qsizetype(256) << 20;
constexpr int signalBase = 128;

} // namespace

QString helperPath()
{
    // Qt notes that path without a lock, and threads start programs too.
    static const QString programFolder = QCoreApplication::applicationDirPath();
    const QDir programs(programFolder);
    const QString asBuilt = programs.filePath(u"proofdeck-helper"_s);
    const QString asInstalled = programs.filePath(u"" PROOFDECK_HELPER_FOLDER "/proofdeck-helper"_s);
    return QDir::cleanPath(QFileInfo::exists(asBuilt) ? asBuilt : asInstalled);
}

QString findProgram(const QString &name, const QProcessEnvironment &environment)
{
    if (name.startsWith("~/"_L1))
        return QStandardPaths::findExecutable(QDir::homePath() + name.sliced(1));
    if (name.contains(u'/'))
        return QStandardPaths::findExecutable(QFileInfo(name).absoluteFilePath());
    const QStringList folders = environment.value(u"PATH"_s).split(u':', Qt::SkipEmptyParts);
    return name.isEmpty() ? QString() : QStandardPaths::findExecutable(name, folders);
}

Result<QString> locateProgram(const Program &program)
{
    const QString name = program.command.value(0);
    const bool isRelative = name.contains(u'/') && !name.startsWith(u'~');
    QString path = findProgram(isRelative ? QDir(program.folder).absoluteFilePath(name) : name, program.environment);
    if (path.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("The program “%1” was not found.").arg(name),
                       Tr::tr("Install it, or give its full path."));
    return path;
}

QString socketFolderTemplate()
{
    // A socket's path must fit in about a hundred bytes, which a long `TMPDIR` would not leave room for.
    constexpr qsizetype longestFolder = 70;
    return (QFile::encodeName(QDir::tempPath()).size() <= longestFolder ? QDir::tempPath() : u"/tmp"_s)
        + "/proofdeck-XXXXXX"_L1;
}

ChildProcess::ChildProcess()
{
    connect(&m_process, &QProcess::readyReadStandardOutput, this,
            [this] { emit printed(m_process.readAllStandardOutput()); });
    connect(&m_process, &QProcess::readyReadStandardError, this, [this] {
        const QByteArray bytes = m_process.readAllStandardError();
        m_errorTail = QByteArray(m_errorTail + bytes).right(longestErrorTail);
        emit printedError(bytes);
    });
    connect(&m_process, &QProcess::finished, this, &ChildProcess::ended, Qt::QueuedConnection);
}

ChildProcess::~ChildProcess()
{
    // QProcess would kill the guard before that could end the others.
    m_process.disconnect(this);
    if (isRunning()) {
        stop();
        m_process.waitForFinished();
    }
}

Result<> ChildProcess::start(const Program &program)
{
    const auto path = locateProgram(program);
    if (!path)
        return failure(path);
    m_process.setWorkingDirectory(program.folder);
    m_process.setProcessEnvironment(program.environment);
    const QString job = program.isInBackground ? u"guard-background"_s : u"guard"_s;
    m_process.start(helperPath(), QStringList{job, *path} + program.command.mid(1));
    if (!m_process.waitForStarted())
        return failure(
            Error::Kind::BadInput,
            Tr::tr("“%1” cannot be started through %2: %3.").arg(*path, helperPath(), m_process.errorString()));
    return {};
}

int ChildProcess::status() const
{
    return m_process.exitCode() + (m_process.exitStatus() == QProcess::CrashExit ? signalBase : 0);
}

QString ChildProcess::ending() const
{
    const int signal = status() - signalBase;
    const auto name = signalName(signal);
    if (!name)
        return Tr::tr("ended with status %1").arg(status());
    return Tr::tr("was ended by signal %1 (%2)").arg(QString::number(signal), *name);
}

Task<ProgramResult> runProgram(LifetimePtr lifetime, Program program, QByteArray input)
{
    if (lifetime->isClosed())
        co_return cancelled();
    program.isInBackground = lifetime->isInBackground();
    const qsizetype enough = program.enoughOutput > 0 ? program.enoughOutput : mostProgramOutput;
    QByteArray output;
    ChildProcess child;
    QObject::connect(&child, &ChildProcess::printed, &child, [&](const QByteArray &bytes) {
        if (output.size() <= enough)
            output += bytes;
        else
            child.stop();
    });
    if (program.onError)
        QObject::connect(&child, &ChildProcess::printedError, &child, program.onError);
    if (const auto started = child.start(program); !started)
        co_return failure(started);
    child.write(input);
    child.closeInput();
    co_await lifetime->until(&child, &ChildProcess::ended);
    if (lifetime->isClosed())
        co_return cancelled();
    if (output.size() > mostProgramOutput)
        co_return failure(Error::Kind::Refused, Tr::tr("%1 printed more than 256 MiB.").arg(program.command.first()));
    co_return ProgramResult{child.status(), output, child.errorTail(), output.size() > enough};
}

} // namespace proofdeck
