#pragma once

#include "app/system/lifetime.h"

#include <QUrl>

// The logins that the forges' own command-line programs keep.

namespace proofdeck {

struct OtherLogin
{
    /// `gh` or `tea`
    QString program;
    QUrl server;
    /// May be empty.
    QString login;
    /// Empty for `gh`, which is asked each time.
    QString token;
};

/// Reads their settings. A file that cannot be read has none.
[[nodiscard]] QList<OtherLogin> findOtherLogins();

/// What `gh auth token` prints for that server, and for that login if one is given.
Task<QString> askGhForToken(LifetimePtr lifetime, QUrl server, QString login = {});

} // namespace proofdeck
