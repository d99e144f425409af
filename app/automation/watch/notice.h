#pragma once

#include "app/automation/watch/watchcontext.h"

namespace proofdeck {

/// `sign-in`, `timeout`, `sandbox`, `setup` or `retries`: the notice that tells the asker of a job's last error.
[[nodiscard]] QString noticeFor(const Error &error);

/// Posts the job's notice on its route, unless it is there. It is fixed text, so it holds no path or secret of ours.
Task<> postNotice(WatchContext context, Job job);

} // namespace proofdeck
