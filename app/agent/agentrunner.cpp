#include "app/agent/agentrunner.h"

#include "app/agent/acprunner.h"
#include "app/agent/commandrunner.h"
#include "app/agent/logging.h"

namespace proofdeck {

namespace {

/// A protocol repeats a tool's output with each update, so it gets more room than words do.
constexpr qsizetype mostPrintedMebibytes = 256;
constexpr qsizetype mostSaidMebibytes = 8;
constexpr qsizetype mostMessages = 100;

QString durationText(std::chrono::seconds duration)
{
    if (duration.count() % 60 == 0)
        return Tr::tr("%n minutes", nullptr, int(duration.count() / 60));
    return Tr::tr("%n seconds", nullptr, int(duration.count()));
}

} // namespace

std::unique_ptr<AgentRunner> AgentRunner::make(Turn turn)
{
    if (turn.agent.speech == AgentSpec::Speech::Acp)
        return std::make_unique<AcpRunner>(std::move(turn));
    return std::make_unique<CommandRunner>(std::move(turn));
}

AgentRunner::AgentRunner(Turn turn) : m_turn(std::move(turn))
{
    m_deadline.setSingleShot(true);
    connect(&m_deadline, &QTimer::timeout, this, [this] {
        conclude(failure(Error::Kind::TimedOut,
                         Tr::tr("%1 was stopped after %2.").arg(m_turn.agent.name, durationText(m_turn.timeLimit)),
                         Tr::tr("Ask for less, or raise run.timeout in the settings.")));
    });
    connect(&m_child, &ChildProcess::printed, this, [this](const QByteArray &bytes) {
        count(m_printed, bytes.size(), mostPrintedMebibytes);
        if (!isConcluded())
            read(bytes);
    });
    connect(&m_child, &ChildProcess::printedError, this,
            [this](const QByteArray &bytes) { count(m_printed, bytes.size(), mostPrintedMebibytes); });
    connect(&m_child, &ChildProcess::ended, this, [this] {
        qCDebug(lcAgent) << m_turn.agent.name << "ended with status" << m_child.status() << "after printing"
                         << m_printed << "bytes";
        if (!isConcluded())
            conclude(judgeEnding());
        emit finished();
    });
}

Result<> AgentRunner::start()
{
    m_deadline.start(m_turn.timeLimit);
    return launch();
}

Result<> AgentRunner::startProgram(const QStringList &command, const QString &folder)
{
    m_turn.sandbox->share(m_turn.tools.folder);
    const auto program = m_turn.sandbox->enclose(command, folder);
    if (!program)
        return failure(program);
    qCDebug(lcAgent) << "starting" << m_turn.agent.name << "with a limit of" << m_turn.timeLimit.count() << "s";
    return m_child.start(*program);
}

Result<TurnOutput> AgentRunner::result() const
{
    const Result<> outcome = m_outcome.value_or(cancelled());
    return outcome ? Result<TurnOutput>(m_output) : failure(outcome);
}

void AgentRunner::conclude(const Result<> &outcome)
{
    if (isConcluded())
        return;
    qCDebug(lcAgent) << "the turn of" << m_turn.agent.name << (outcome ? "succeeded" : "failed");
    m_outcome.emplace(outcome);
    m_deadline.stop();
    if (m_child.isRunning())
        QTimer::singleShot(windDown(), &m_child, &ChildProcess::stop);
}

void AgentRunner::addMessage(const QString &key, const QString &text)
{
    count(m_said, text.size(), mostSaidMebibytes);
    if (text.isEmpty() || isConcluded())
        return;
    if (std::exchange(m_messageKey, key) != key || m_output.messages.isEmpty())
        m_output.messages.append(QString());
    if (m_output.messages.size() > mostMessages)
        m_output.messages.removeFirst();
    m_output.messages.last() += text;
    emit said({TranscriptEntry::Kind::Message, text, {}, key});
}

void AgentRunner::addNoise(const QByteArray &bytes)
{
    count(m_said, bytes.size(), mostSaidMebibytes);
    if (!isConcluded())
        emit said({TranscriptEntry::Kind::Noise, withoutTerminalCodes(decodeText(bytes))});
}

std::unexpected<Error> AgentRunner::endedBadly() const
{
    constexpr qsizetype mostQuoted = 500;
    const QString lastWords = withoutTerminalCodes(m_child.errorTail()).right(mostQuoted);
    return failure(Error::Kind::Agent,
                   lastWords.isEmpty() ? Tr::tr("%1 %2.").arg(m_turn.agent.name, m_child.ending())
                                       : Tr::tr("%1 %2: “%3”.").arg(m_turn.agent.name, m_child.ending(), lastWords));
}

void AgentRunner::count(qsizetype &total, qsizetype more, qsizetype mostMebibytes)
{
    total += more;
    if (total > mostMebibytes << 20)
        conclude(failure(Error::Kind::Agent,
                         Tr::tr("%1 was stopped: it printed more than %2 MiB.")
                             .arg(m_turn.agent.name, QString::number(mostMebibytes))));
}

} // namespace proofdeck
