#pragma once

#include "app/forge/http/httpdialect.h"

#include <QNetworkReply>

// The one place where what went wrong in HTTP becomes an error that a person can act on.

namespace proofdeck {

[[nodiscard]] Error errorForStatus(const QUrl &url, const HttpReply &reply, bool hasToken, const HttpDialect &dialect);

/// For a reply that never came, or broke off.
[[nodiscard]] Error errorForTransport(const QNetworkReply &reply, bool isRead);

[[nodiscard]] Error errorForRedirect(const QUrl &from, const QUrl &to, bool mayHaveActed);

/// For a successful reply that cannot be decompressed within the request's limit.
[[nodiscard]] Error errorForDecompression(const HttpRequest &request);
/// For a successful reply that is not what the API gives.
[[nodiscard]] Error errorForWebPage(const QUrl &url, bool isRead);

/// With its port, and without credentials.
[[nodiscard]] QString hostOf(const QUrl &url);
/// The server's own words in the body of a failed reply, cut short. Empty if it gave none.
[[nodiscard]] QString reasonIn(const QByteArray &body);
/// `sentence`, followed by the server's own words if it gave any.
[[nodiscard]] QString withReason(const QString &sentence, const QString &reason);

} // namespace proofdeck
