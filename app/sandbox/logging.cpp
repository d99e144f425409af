#include "app/sandbox/logging.h"

namespace proofdeck {

Q_LOGGING_CATEGORY(lcSandbox, "proofdeck.sandbox", QtWarningMsg)

} // namespace proofdeck
