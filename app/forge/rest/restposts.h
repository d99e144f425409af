#pragma once

#include "app/forge/rest/restapi.h"
#include "models/domain/capabilities.h"

namespace proofdeck {

/// Writes `post`, whose text is under `body`. If the server would refuse that for its length, nothing is sent.
Task<QJsonObject> writePost(RestApi api, Capabilities capabilities, QByteArray method, QString route, QJsonObject post);

} // namespace proofdeck
