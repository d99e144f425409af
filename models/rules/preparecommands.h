#pragma once

#include <QStringList>

namespace proofdeck {

/// What installs the dependencies of a project that has this lock file in its top folder. The command is ours: nothing
/// of it comes from the repository.
struct PrepareSuggestion
{
    QString lockFile;
    QStringList command;
};

/// Where a project has several lock files, the first of these counts.
[[nodiscard]] QList<PrepareSuggestion> prepareSuggestions();

} // namespace proofdeck
