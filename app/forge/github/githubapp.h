#pragma once

#include "app/forge/rest/restapi.h"

// Acting as a GitHub App, whose private key signs for short-lived tokens of its installations.

namespace proofdeck {

[[nodiscard]] bool isAppSecret(const QString &secret);

/// `api` as the app itself, for a few minutes. Its connection holds an `appSecret`.
[[nodiscard]] Result<RestApi> asApp(const RestApi &api);

/// The token of the installation that covers `repository`. It is renewed well before it expires, and if it is
/// `refused`.
Task<QString> installationToken(RestApi api, QString repository, QString refused);

} // namespace proofdeck
