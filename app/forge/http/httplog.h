#pragma once

#include "app/forge/http/httpmessage.h"

#include <QLoggingCategory>
#include <QNetworkReply>

// Shown with QT_LOGGING_RULES="proofdeck.http.debug=true". People attach logs to bug reports, so a line never holds a
// header, a body, or an address's query or credentials.

namespace proofdeck {

Q_DECLARE_LOGGING_CATEGORY(lcHttp)

void logReply(const HttpRequest &request, const QNetworkReply &reply);
/// `attempt` is the one that comes next, counted from 1.
void logRetry(const HttpRequest &request, int attempt, const char *reason);

} // namespace proofdeck
