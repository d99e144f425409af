#pragma once

#include "models/checks/findingreader.h"
#include "models/domain/target.h"

#include <QMultiHash>

namespace proofdeck {

/// Finds the repository's file that a job means by a path of its own machine. It would rather find none than a wrong
/// one.
class RunnerPaths
{
public:
    RunnerPaths(const RepoRef &repo, const QStringList &files);

    /// Empty for a file from elsewhere, and if it could be more than one.
    [[nodiscard]] QString find(QString path) const;

    /// Those that lie in the repository, each once.
    [[nodiscard]] QList<Finding> place(const QList<LoggedFinding> &findings) const;

private:
    /// The last folders of a checkout, on Gitea's runners and on GitHub's.
    QStringList m_checkoutFolders;
    QMultiHash<QString, QString> m_filesByName;
};

} // namespace proofdeck
