#pragma once

#include "app/review/services.h"

class QWidget;

namespace proofdeck {

/// Opens the sign-in dialog, with `server` filled in if it is not empty. Calls `signedIn` once an account is stored.
void openSignIn(const Services &services, const QUrl &server, QWidget *parent, const std::function<void()> &signedIn);

} // namespace proofdeck
