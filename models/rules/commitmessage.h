#pragma once

#include "models/domain/run.h"

namespace proofdeck {

/// What the agent's last `COMMIT_SUBJECT:` line says. Empty without one.
[[nodiscard]] QString readCommitSubject(const QStringList &messages);
[[nodiscard]] QString withoutCommitSubject(QString message);

/// For an agent that gave no subject: “Update parser.cpp and parser.h”.
[[nodiscard]] QString summaryOfPatch(const QByteArray &patch);

/// With `summary` in the repository's `form`, and below it what the commit was made for.
[[nodiscard]] QString commitMessage(const Run &run, const QString &form, const QString &summary);

} // namespace proofdeck
