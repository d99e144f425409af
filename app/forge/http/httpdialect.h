#pragma once

#include "app/forge/http/httpmessage.h"
#include "app/system/task.h"

#include <QRegularExpression>

#include <optional>

namespace proofdeck {

/// How one kind of server wants to be spoken to, and how it says no. Its backend supplies this. What is left empty
/// means plain HTTP.
struct HttpDialect
{
    /// The token and `headers` go only to addresses under this one. By default the server's own.
    QUrl baseUrl;
    QHash<QByteArray, QByteArray> headers;
    /// Paths on the server itself, if that is not `baseUrl`, whose pictures take the token too.
    QString picturePaths;
    /// Makes a short-lived token for a repository, and another if `refused` is the one that it made last.
    std::function<Task<QString>(const QString &repository, const QString &refused)> makeToken;

    bool pausesBetweenWrites = false;
    /// Matches the paths that have a rate limit of their own, and captures that limit's name.
    QRegularExpression separateRateLimits;
    /// Whether a reply is a refusal for the rate, where its status and headers do not show that.
    std::function<bool(const HttpReply &reply)> isRateRefusal;

    /// The error for a failed reply that says more than its status does.
    std::function<std::optional<Error>(const QUrl &url, const HttpReply &reply, bool hasToken)> explainFailure;
    /// What a reply admits to have left out.
    std::function<std::optional<Error>(const HttpReply &reply)> findOmission;
};

} // namespace proofdeck
