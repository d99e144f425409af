#pragma once

#include "models/domain/text.h"

#include <QList>

// What a comment says in its author's own words, and what it only quotes or shows.

namespace proofdeck {

struct Mentions
{
    /// In prose, as ranges of the Markdown.
    QList<TextRange> ranges;
    /// The whole login also stands in code, a quote, an HTML comment or an address.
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

/// In lower case and without white space, for comparing.
[[nodiscard]] QString foldWords(const QString &text);

/// Whether both name one account, though only one API may add `[bot]`.
[[nodiscard]] bool isSameAccount(const QString &first, const QString &second);
/// What follows `@` to mention it.
[[nodiscard]] QString mentionName(const QString &login);

} // namespace proofdeck
