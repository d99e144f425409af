#pragma once

#include <QJsonDocument>
#include <QProcess>

namespace proofdeck {

struct CliRun
{
    int status = 0;
    QString out;
    QString error;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

void startCli(QProcess &process, const QProcessEnvironment &environment, const QStringList &arguments);

/// Runs the real `proofdeck-cli` to its end. Throws if it crashed or a sanitizer spoke.
CliRun runCli(const QProcessEnvironment &environment, const QStringList &arguments, const QByteArray &input = {});

} // namespace proofdeck
