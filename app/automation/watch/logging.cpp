#include "app/automation/watch/logging.h"

namespace proofdeck {

Q_LOGGING_CATEGORY(lcWatch, "proofdeck.watch", QtWarningMsg)

} // namespace proofdeck
