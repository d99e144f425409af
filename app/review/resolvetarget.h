#pragma once

#include "app/review/services.h"

namespace proofdeck {

/// What a person typed: a link, `owner/repo#N`, a patch file, a folder in a git checkout, or a `ReviewId::key`. A
/// checkout comes on the branch that it has now. `base` is for a checkout, and is refused for anything else.
[[nodiscard]] Result<ReviewId> resolveTarget(const Services &services, const QString &text, const QString &base = {});
/// The same for a command line, where `-` is a diff on standard input. That is kept as a file, so that comments on it
/// are found again when the same diff comes in once more.
[[nodiscard]] Result<ReviewId> resolveArgument(const Services &services, const QString &text, const QString &base = {});

} // namespace proofdeck
