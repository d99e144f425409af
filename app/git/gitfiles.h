#pragma once

#include "models/domain/result.h"

#include <QByteArray>

namespace proofdeck {

// Files within a repository's own folder.

/// Empty if it cannot be read. Git makes most of them only when it needs them.
[[nodiscard]] QByteArray readGitFile(const QString &path);
/// In one step, with its folders. It does nothing if the file holds that already.
Result<> writeGitFile(const QString &path, const QByteArray &content);
/// What `git init --bare` would write but for the objects, without the time that a process takes. `head` is a commit,
/// or empty.
Result<> writeBareRepository(const QString &folder, const QString &objectFormat, const QString &head = {});

} // namespace proofdeck
