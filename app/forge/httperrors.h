#pragma once

#include "app/forge/httpclient.h"

// The one place where what went wrong in HTTP becomes an error that a person can act on.

namespace proofdeck {

[[nodiscard]] Error errorForStatus(const QUrl &url, const HttpReply &reply, bool hasToken);

/// For a list from which GitHub has dropped the organisations that want single sign-on.
[[nodiscard]] Error errorForPartialResults(const QUrl &server);
/// For a reply that never came, or broke off.
[[nodiscard]] Error errorForTransport(const QNetworkReply &reply, bool isRead);

[[nodiscard]] Error errorForRedirect(const QUrl &from, const QUrl &to, bool mayHaveActed);

/// For a successful reply that cannot be unpacked within the request's limit.
[[nodiscard]] Error errorForPacking(const HttpRequest &request);
/// For a successful reply that is not what the API gives.
[[nodiscard]] Error errorForWebPage(const QUrl &url, bool isRead);

} // namespace proofdeck
