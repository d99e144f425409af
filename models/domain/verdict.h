#pragma once

#include <QString>

#include <array>
#include <optional>

namespace proofdeck {

enum class Verdict { Approve, RequestChanges, Comment };

inline constexpr std::array allVerdicts{Verdict::Approve, Verdict::RequestChanges, Verdict::Comment};

/// `APPROVE`, `REQUEST_CHANGES` or `COMMENT`: our own names, in JSON and in the store. A forge has its own.
[[nodiscard]] QString verdictName(Verdict verdict);

/// Reads a `verdictName` in any letter case, with `-` for `_`.
[[nodiscard]] std::optional<Verdict> parseVerdict(const QString &name);

/// What follows a reviewer's name: “approved”, “requested changes”, “reviewed”.
[[nodiscard]] QString verdictPhrase(Verdict verdict);

} // namespace proofdeck
