#pragma once

#include "views/markdown/htmlparser.h"

#include <QList>
#include <QString>

// The HTML that people write inside Markdown. A few tags are honoured; everything else is shown as the text it is.

namespace proofdeck {

struct HtmlPiece
{
    enum class Kind {
        /// Ours, or escaped: safe to show.
        Trusted,
        Open,
        Close,
        /// `br`, `hr` or `img`.
        Single,
    };

    Kind kind = Kind::Trusted;
    /// For a tag, its text as written.
    QString html;
    QString name;
    HtmlAttributes attributes;
    /// For `Open`, the index of its `Close`.
    qsizetype end = -1;

    /// Empty if the tag gives it no value.
    [[nodiscard]] QString attribute(const QString &attributeName) const
    {
        return attributes.value(attributeName).value_or(QString());
    }
};

/// Splits into the tags that we know and escaped text. HTML comments are dropped. Takes linear time.
[[nodiscard]] QList<HtmlPiece> splitRawHtml(const QString &raw);

/// Pairs opening and closing tags, and turns those without a partner into text: `Box<a>` is not a link.
void pairTags(QList<HtmlPiece> &pieces);

} // namespace proofdeck
