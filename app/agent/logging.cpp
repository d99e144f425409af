#include "app/agent/logging.h"

namespace proofdeck {

Q_LOGGING_CATEGORY(lcAgent, "proofdeck.agent", QtWarningMsg)

} // namespace proofdeck
