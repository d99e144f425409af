#include "app/git/logging.h"

namespace proofdeck {

Q_LOGGING_CATEGORY(lcGit, "proofdeck.git", QtWarningMsg)

} // namespace proofdeck
