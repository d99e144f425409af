#pragma once

#include "app/forge/restapi.h"

namespace proofdeck::github {

/// The paths of what people attach to posts.
[[nodiscard]] QString attachmentPattern();
/// Any picture, and also an attachment of the private `repo`, which GitHub gives to few kinds of token.
Task<QByteArray> fetchImage(RestApi api, RepoRef repo, QUrl url);

} // namespace proofdeck::github
