#pragma once

#include "app/forge/http/network.h"
#include "app/store/accountstore.h"
#include "app/store/folders.h"
#include "app/system/clock.h"

#include <QHash>
#include <QUrl>

namespace proofdeck {

/// What use cases need from the outside world. Copies share it, so each task holds its own.
/// Whoever opens it calls `network->close()` before the program ends.
struct Services
{
    Folders folders;
    DatabasePtr database;
    NetworkPtr network;
    /// From `PROOFDECK_SERVER` and `PROOFDECK_TOKEN`. It wins over a stored account for that server.
    QUrl environmentServer;
    QString environmentToken;
    /// See `cacheOf`.
    DiskCache cache;
    /// From `PROOFDECK_AGENT_TOKEN`, or an app's id and key, for the same server.
    QString environmentAgentToken;
    /// Whose accounts the use cases act with.
    Role role = Role::User;
    /// Nobody waits for these requests, so they yield to those of a person.
    bool isBackground = false;
    ClockPtr clock = std::make_shared<Clock>();
    /// Stored tokens by account once read, since a keychain may prompt on every read.
    std::shared_ptr<QHash<QString, QString>> tokens = std::make_shared<QHash<QString, QString>>();

    [[nodiscard]] Services as(Role other) const
    {
        Services services = *this;
        services.role = other;
        return services;
    }

    [[nodiscard]] Services inBackground() const
    {
        Services services = *this;
        services.isBackground = true;
        return services;
    }

    [[nodiscard]] QString environmentTokenOfRole() const
    {
        return role == Role::Agent ? environmentAgentToken : environmentToken;
    }

    /// With the user's folders and environment.
    [[nodiscard]] static Result<Services> ofUser();
};

} // namespace proofdeck
