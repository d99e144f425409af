#pragma once

#include <QLoggingCategory>

namespace proofdeck {

/// `proofdeck.agent`, off by default. Nothing logged here may hold a token, an environment or other people's text.
Q_DECLARE_LOGGING_CATEGORY(lcAgent)

} // namespace proofdeck
