#include "tests/support/fixtureprocess.h"

#include <QJsonDocument>

namespace proofdeck {

FixtureProcess::FixtureProcess(const QString &module)
{
    m_process.setWorkingDirectory(SUPPORT_FOLDER);
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(PYTHON, {"-B", "-m", module});
}

FixtureProcess::~FixtureProcess()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QJsonValue FixtureProcess::call(const QString &operation, QJsonObject arguments)
{
    arguments.insert("op", operation);
    m_process.write(QJsonDocument(arguments).toJson(QJsonDocument::Compact) + '\n');
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(300'000))
            throw std::runtime_error("the fixture did not answer: " + m_process.errorString().toStdString());
    }
    const QJsonDocument reply = QJsonDocument::fromJson(m_process.readLine());
    if (reply["result"].isUndefined())
        throw std::runtime_error(reply.toJson().toStdString());
    return reply["result"];
}

} // namespace proofdeck
