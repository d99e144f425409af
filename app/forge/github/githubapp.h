#pragma once

#include "app/forge/restapi.h"

// Acting as a GitHub App, whose private key signs for short-lived tokens of its installations.

namespace proofdeck {

/// The app's id and key as one secret, to be kept like a token. Fails if `pem` is no RSA private key.
[[nodiscard]] Result<QString> appSecret(const QString &appId, const QByteArray &pem);
[[nodiscard]] bool isAppSecret(const QString &secret);

/// `api` as the app itself, for a few minutes. Its connection holds an `appSecret`.
[[nodiscard]] Result<RestApi> asApp(const RestApi &api);

/// The token of the installation that covers `repository`. It is renewed well before it expires, and if it is
/// `refused`.
Task<QString> installationToken(RestApi api, QString repository, QString refused);

} // namespace proofdeck
