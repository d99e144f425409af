#pragma once

#include "app/forge/gitea/giteadialect.h"
#include "app/forge/rest/restapi.h"

// The jobs of Gitea's and Forgejo's Actions. A commit status names its job only by the address of its page.

namespace proofdeck::gitea {

/// Whether `url` is the page of a job in that repository.
[[nodiscard]] bool isJobPage(const RepoRef &repo, const QUrl &url);

/// See `ChecksApi::log`.
Task<> fetchJobLog(RestApi api, RepoRef repo, QString commit, QUrl page, ByteSink sink, Features features);

} // namespace proofdeck::gitea
