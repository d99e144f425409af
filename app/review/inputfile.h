#pragma once

#include "models/diff/diff.h"
#include "models/domain/target.h"

namespace proofdeck {

[[nodiscard]] Result<Diff> openPatch(const PatchFile &patch);

/// A file that a person named, or standard input for `-`.
[[nodiscard]] Result<QByteArray> readInputFile(const QString &path, int mostMebibytes = 64);

} // namespace proofdeck
