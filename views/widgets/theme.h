#pragma once

#include <QColor>
#include <QFont>
#include <QHash>

namespace proofdeck {

/// The named colours of `resources/themes`. Nothing that is drawn has a colour from anywhere else, labels apart.
struct Theme
{
    bool isDark = false;
    /// The same colours, for the style sheet.
    QHash<QString, QColor> byName;

    QColor window;
    QColor surface;
    QColor raised;
    QColor button;
    QColor hover;
    QColor border;
    QColor divider;
    QColor text;
    QColor muted;
    QColor faint;
    QColor onAccent;
    QColor accent;
    QColor accentHover;
    QColor accentSoft;
    QColor link;
    QColor selection;
    QColor success;
    QColor successSoft;
    QColor danger;
    QColor dangerSoft;
    QColor warning;
    QColor warningSoft;
    QColor merged;
    QColor mergedSoft;
    QColor addedLine;
    QColor addedGutter;
    QColor addedWord;
    QColor removedLine;
    QColor removedGutter;
    QColor removedWord;
    QColor gap;
    QColor match;
    QColor keyword;
    QColor type;
    QColor function;
    QColor string;
    QColor number;
    QColor comment;
    QColor directive;

    [[nodiscard]] static const Theme &of(bool dark);
    /// The one that matches the application's palette.
    [[nodiscard]] static const Theme &current();
};

/// A colour by its name, to be looked up when it is drawn: `&Theme::danger`.
using ThemeColor = QColor Theme::*;

[[nodiscard]] QFont codeFont();
/// In columns.
[[nodiscard]] int tabWidth();
/// The application's properties that hold the reader's choice of those, if they made one.
inline constexpr const char *codeFamilyProperty = "codeFamily";
inline constexpr const char *tabWidthProperty = "tabWidth";
/// At the size that the reader chose for code and comments. Widgets get a `FontChange` when that changes.
[[nodiscard]] QFont zoomed(QFont font);
/// The application's property that holds that choice, in steps from 0.
inline constexpr const char *zoomProperty = "zoom";
inline constexpr qreal zoomStep = 1.1;
/// The application's font, `scale` times as large.
[[nodiscard]] QFont textFont(qreal scale = 1, QFont::Weight weight = QFont::Normal);

} // namespace proofdeck
