#include "app/git/git.h"
#include "app/git/giterrors.h"
#include "app/git/logging.h"

#include <QDir>
#include <QElapsedTimer>

namespace proofdeck {

namespace {

/// A status above `worstStatus` is an error that quotes git.
Task<ProgramResult> gitResult(QString verb, int worstStatus, Task<ProgramResult> running)
{
    QElapsedTimer time;
    time.start();
    const auto result = co_await running;
    if (!result)
        co_return result;
    // Its other arguments and its output can hold names and text from a repository.
    qCDebug(lcGit) << verb << "ended with status" << result->status << "after" << time.elapsed() << "ms";
    if (result->status > worstStatus && !result->isCut)
        co_return gitFailure(verb, result->errorTail);
    co_return result;
}

Task<QString> firstLine(Task<QByteArray> running)
{
    const auto output = co_await running;
    if (!output)
        co_return failure(output);
    co_return QString::fromUtf8(*output).section(u'\n', 0, 0);
}

} // namespace

Git::Git(LifetimePtr lifetime, const QString &gitFolder)
    : m_lifetime(std::move(lifetime))
    , m_folder(QDir::rootPath())
    , m_environment(cleanEnvironment(QProcessEnvironment::systemEnvironment()))
{
    for (const auto &[variable, value] : {std::pair{u"GIT_DIR"_s, gitFolder},
                                          {u"GIT_TERMINAL_PROMPT"_s, u"0"_s},
                                          {u"GIT_ASKPASS"_s, u"true"_s},
                                          {u"GIT_LITERAL_PATHSPECS"_s, u"1"_s},
                                          {u"GIT_LFS_SKIP_SMUDGE"_s, u"1"_s},
                                          {u"LC_ALL"_s, u"C"_s}})
        m_environment.insert(variable, value);
    // The user's own settings still apply, for proxies and certificates. These would change what we commit or send.
    for (const auto &[key, value] : {std::pair{u"core.hooksPath"_s, u"/dev/null"_s},
                                     {u"core.fsmonitor"_s, u"false"_s},
                                     {u"core.autocrlf"_s, u"false"_s},
                                     {u"credential.helper"_s, QString()},
                                     {u"gc.autoDetach"_s, u"false"_s},
                                     {u"maintenance.autoDetach"_s, u"false"_s},
                                     {u"apply.whitespace"_s, u"nowarn"_s},
                                     {u"http.followRedirects"_s, u"false"_s},
                                     {u"http.lowSpeedLimit"_s, u"1"_s}})
        *this = withSetting(key, value);
}

Git Git::with(const QString &variable, const QString &value) const
{
    Git git = *this;
    git.m_environment.insert(variable, value);
    return git;
}

Git Git::withDefault(const QString &variable, const QString &value) const
{
    return with(variable, m_environment.value(variable, value));
}

Git Git::withSetting(const QString &key, const QString &value) const
{
    const int count = m_environment.value(u"GIT_CONFIG_COUNT"_s).toInt();
    return with(u"GIT_CONFIG_KEY_%1"_s.arg(count), key)
        .with(u"GIT_CONFIG_VALUE_%1"_s.arg(count), value)
        .with(u"GIT_CONFIG_COUNT"_s, QString::number(count + 1));
}

Git Git::withWorkTree(const QString &folder) const
{
    Git git = with(u"GIT_WORK_TREE"_s, folder);
    git.m_folder = folder;
    return git;
}

Git Git::allowingStatus1() const
{
    Git git = *this;
    git.m_worstStatus = 1;
    return git;
}

Git Git::reportingTo(std::function<void(int)> listener) const
{
    Git git = *this;
    git.m_onError = [listener = std::move(listener)](const QByteArray &printed) {
        static const QRegularExpression receiving(uR"(.*Receiving objects: +(\d+)%)"_s,
                                                  QRegularExpression::DotMatchesEverythingOption);
        if (const auto match = receiving.match(QString::fromLatin1(printed)); match.hasMatch())
            listener(match.captured(1).toInt());
    };
    return git;
}

Task<ProgramResult> Git::runUpTo(const QStringList &arguments, qsizetype enough) const
{
    Program limited = program(arguments);
    limited.enoughOutput = enough;
    return gitResult(arguments.first(), m_worstStatus, runProgram(m_lifetime, limited));
}

Task<QByteArray> Git::run(const QStringList &arguments, const QByteArray &input) const
{
    return mapped(gitResult(arguments.first(), m_worstStatus, runProgram(m_lifetime, program(arguments), input)),
                  &ProgramResult::output);
}

Task<QString> Git::line(const QStringList &arguments, const QByteArray &input) const
{
    return firstLine(run(arguments, input));
}

Task<bool> Git::test(const QStringList &arguments) const
{
    return mapped(gitResult(arguments.first(), 1, runProgram(m_lifetime, program(arguments))),
                  [](const ProgramResult &result) { return result.status == 0; });
}

Program Git::program(const QStringList &arguments) const
{
    return {QStringList{u"git"_s} + arguments, m_folder, m_environment, 0, m_onError};
}

QProcessEnvironment cleanEnvironment(QProcessEnvironment environment)
{
    for (const QString &variable :
         {u"GIT_DIR"_s, u"GIT_WORK_TREE"_s, u"GIT_INDEX_FILE"_s, u"GIT_COMMON_DIR"_s, u"GIT_OBJECT_DIRECTORY"_s,
          u"GIT_ALTERNATE_OBJECT_DIRECTORIES"_s, u"GIT_NAMESPACE"_s, u"GIT_PREFIX"_s})
        environment.remove(variable);
    for (const QString &variable : environment.keys().filter(QRegularExpression(u"^PROOFDECK_"_s)))
        environment.remove(variable);
    return environment;
}

bool isCommitId(const QString &text)
{
    static const QRegularExpression fullId(uR"(\A[0-9a-f]{40}([0-9a-f]{24})?\z)"_s);
    return text.contains(fullId);
}

} // namespace proofdeck
