#pragma once

#include <QString>

namespace proofdeck {

/// One stretch of a text that was replaced, in UTF-16 units.
struct TextEdit
{
    qsizetype start = 0;
    qsizetype end = 0;
    QString inserted;
};

/// The shortest edit that turns `before` into `after` and splits no character.
[[nodiscard]] TextEdit editBetween(const QString &before, const QString &after);

/// `base` with the edits that made both `mine` and `theirs` of it. Whatever either inserted is kept.
[[nodiscard]] QString mergeEdits(const QString &base, const QString &mine, const QString &theirs);

} // namespace proofdeck
