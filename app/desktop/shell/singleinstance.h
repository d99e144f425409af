#pragma once

#include "app/review/services.h"

#include <QLocalServer>

namespace proofdeck {

/// Lets a second launch hand its targets to the window that runs with the same store, account variables and display.
class SingleInstance : public QObject
{
    Q_OBJECT

public:
    explicit SingleInstance(const Services &services);

    /// True if a running window took them. Otherwise this is the one that takes those of later launches.
    [[nodiscard]] bool handOver(const QStringList &targets);

signals:
    /// Perhaps none, when the launch only asks for the window.
    void received(const QStringList &targets);

private:
    void receive(QLocalSocket *socket);

    QString m_path;
    QLocalServer m_server;
};

} // namespace proofdeck
