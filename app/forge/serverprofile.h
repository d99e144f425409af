#pragma once

#include "app/forge/http/network.h"

#include <QJsonObject>

namespace proofdeck {

/// Which forge a server is. Outside `app/forge` it is only stored, shown and handed back.
struct ServerProfile
{
    enum class Kind { Gitea, Forgejo, GitHub };

    Kind kind = Kind::Gitea;
    QString version;
    /// Routes that only some versions of Gitea and Forgejo have.
    bool hasResolveRoute = false;
    bool hasRepliesRoute = false;
    /// False if the server would not say without a token, so that this is not worth keeping.
    bool isCertain = true;

    /// “Forgejo 16.0.7”
    [[nodiscard]] QString text() const;
    [[nodiscard]] int majorVersion() const { return version.section(u'.', 0, 0).toInt(); }

    [[nodiscard]] QJsonObject toJson() const;
    /// Not certain if it names no kind that this version knows.
    [[nodiscard]] static ServerProfile fromJson(const QJsonValue &json);
};

/// GitHub's own hosts, whose API is at `api.HOST`.
[[nodiscard]] bool isHostedGitHub(const QUrl &server);

/// One for each API that the server may have, going by its address alone.
[[nodiscard]] QList<ServerProfile> guessProfiles(const QUrl &server);
Task<ServerProfile> identifyServer(Connection connection);

} // namespace proofdeck
