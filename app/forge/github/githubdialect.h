#pragma once

#include "app/forge/rest/restapi.h"
#include "models/domain/capabilities.h"

namespace proofdeck::github {

inline constexpr Paging paging{"per_page"_L1, 100, Paging::End::NoNextLink};

/// The root of the REST API for a server's web address.
[[nodiscard]] QUrl apiRoot(const QUrl &server);
[[nodiscard]] HttpDialect httpDialect(const QUrl &server);
[[nodiscard]] Capabilities capabilitiesOf(const QUrl &server);

/// The paths of what people attach to posts.
[[nodiscard]] QString attachmentPattern();
/// Where the opening post, a comment of the conversation or one on a line is.
[[nodiscard]] QString commentRoute(const TopicRef &ref, const Comment &comment);

} // namespace proofdeck::github
