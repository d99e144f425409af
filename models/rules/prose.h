#pragma once

#include "models/domain/text.h"

#include <QList>

// What a comment says in its author's own words, and what it only quotes or shows.

namespace proofdeck {

struct Mentions
{
    /// In prose, as ranges of the Markdown.
    QList<TextRange> ranges;
    /// `@` and the login also stand where they are no mention: in code, a quote, an HTML comment, an address or a
    /// longer word.
    bool hasOthers = false;
};

/// `name[bot]` also answers to `@name`.
[[nodiscard]] Mentions findMentions(const QString &markdown, const QString &login);

struct Quote
{
    /// Without markup, and without what it quotes in turn.
    QString text;
    TextRange range;
};

struct Wording
{
    /// All text outside quotes, without markup.
    QString own;
    QList<Quote> quotes;
};

[[nodiscard]] Wording readWording(const QString &markdown);

/// Where `quoted`, the Markdown of a quote, is a forge's notification that somebody answered by e-mail: its paragraphs,
/// without markup and without the footer. Empty for any other quote.
[[nodiscard]] QStringList paragraphsOfQuotedMail(const QString &quoted);

/// In lower case and without white space, for comparing.
[[nodiscard]] QString foldWords(const QString &text);

/// Whether both name one account, though only one API may add `[bot]`.
[[nodiscard]] bool isSameAccount(const QString &first, const QString &second);
/// What follows `@` to mention it.
[[nodiscard]] QString mentionName(const QString &login);

} // namespace proofdeck
