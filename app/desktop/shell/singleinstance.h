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
    /// False if no window runs. Otherwise `socket` stays connected until the target's tab is closed.
    [[nodiscard]] bool handOverAndWait(QLocalSocket &socket, const QString &target) const;

signals:
    /// Perhaps none, when the launch only asks for the window.
    void received(const QStringList &targets);
    /// Destroying `connection` tells the launch that no review will come.
    void awaited(const QString &target, QObject *connection);

private:
    [[nodiscard]] bool send(QLocalSocket &socket, const QStringList &targets, bool waits) const;
    void receive(QLocalSocket *socket);

    QString m_path;
    QLocalServer m_server;
};

} // namespace proofdeck
