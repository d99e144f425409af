#pragma once

#include "models/domain/references.h"
#include "views/widgets/highlighter.h"

#include <QSet>
#include <QUrl>

namespace proofdeck {

struct MarkdownContext
{
    /// The repository's page, for relative links and `#7`.
    QUrl repository;
    /// The `<details>` that the reader has toggled, by the number in their link.
    QSet<int> toggledDetails;
    /// The HTML that stands for a picture. The address is as written, made absolute, and may be of any scheme.
    std::function<QString(const QUrl &url, const QString &alt)> image;
    /// The colours of a fenced block, a list per line, or none while they are not known.
    std::function<QList<LineSpans>(const QString &language, const QString &code)> codeColors;
    /// What a suggestion replaces.
    QStringList commentedCode;
};

/// The scheme of the link on a `<details>` summary. Its path is the number.
inline constexpr QLatin1StringView detailsScheme("details");
/// The scheme of an `<img>` that is one of our icons. Its path is the name.
inline constexpr QLatin1StringView iconScheme("icon");

/// GitHub-flavoured Markdown as HTML for a QTextDocument that has `markdownStyleSheet`. No attribute of the author's
/// gets through but the target of a link, and that only if `isOpenable`.
[[nodiscard]] QString markdownToHtml(const QString &markdown, const MarkdownContext &context);

[[nodiscard]] QString markdownStyleSheet(const Theme &theme);

/// Only http, https and mailto.
[[nodiscard]] bool isOpenable(const QUrl &url);

} // namespace proofdeck
