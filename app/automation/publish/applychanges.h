#pragma once

#include "app/automation/run/liverun.h"

namespace proofdeck {

/// Makes the changes of a run on a checkout in the user's own files, and commits nothing. Edits that were made there
/// meanwhile stay. If the two touch the same lines, it fails as `Conflict` and changes no file.
Task<> applyChanges(LiveRunPtr live);

} // namespace proofdeck
