#pragma once

#include <QString>

namespace proofdeck {

/// The account of the operating system that this program runs under.
struct SystemUser
{
    /// Empty if the system lists no such account, as in many containers.
    QString name;
    uint id = 0;
    uint groupId = 0;
};

[[nodiscard]] SystemUser currentSystemUser();

} // namespace proofdeck
