#pragma once

#include "app/sandbox/mounts.h"
#include "app/sandbox/signin.h"
#include "models/domain/agentspec.h"

namespace proofdeck {

/// Where the user's own copy of one of an agent's files is.
[[nodiscard]] QString originalPath(const AgentFiles &files, const QString &path);

/// The text of each of the agent's settings files and sign-ins that exists, by its path.
using AgentFileTexts = QMap<QString, QString>;

[[nodiscard]] Result<AgentFileTexts> readAgentFiles(const AgentFiles &files);

/// The file at `path`, or the files directly in that folder whose names suggest a sign-in.
[[nodiscard]] QStringList signInFilesAt(const QString &path);

/// What was put into the folder that stands in for the home folder.
struct PrivateHome
{
    QList<Mount> mounts;
    QList<SignIn> signIns;
};

/// Copies the agent's settings and sign-in into `folder`, in place of whatever an earlier program left there under
/// those names. Its conversations go to `conversations`, or nowhere if that is empty.
[[nodiscard]] Result<PrivateHome> prepareHome(const QString &folder, const AgentFiles &files,
                                              const QString &conversations);

} // namespace proofdeck
