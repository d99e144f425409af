#pragma once

#include "models/diff/diff.h"
#include "models/domain/target.h"

namespace proofdeck {

inline constexpr int mostPatchMebibytes = 1024;

[[nodiscard]] Result<Diff> openPatch(const PatchFile &patch);
/// The same for its bytes. An error begins with `name`.
[[nodiscard]] Result<Diff> parseSavedPatch(const QByteArray &saved, const QString &name);

/// A file that a person named, or standard input for `-`.
[[nodiscard]] Result<QByteArray> readInputFile(const QString &path, int mostMebibytes = 64);

} // namespace proofdeck
