#pragma once

#include <QJsonObject>
#include <QProcess>

namespace proofdeck {

/// A Python fixture of this folder, which takes orders as JSON lines. A call that fails throws.
class FixtureProcess
{
public:
    explicit FixtureProcess(const QString &module);
    ~FixtureProcess();
    Q_DISABLE_COPY_MOVE(FixtureProcess)

    QJsonValue call(const QString &operation, QJsonObject arguments = {});

private:
    QProcess m_process;
};

} // namespace proofdeck
