#pragma once

#include "models/domain/anchor.h"

#include <QUrl>

namespace proofdeck {

/// Links that only Proofdeck follows, within the review that shows them. Their path is a file's or a commit's id.
inline constexpr QLatin1StringView lineScheme("line");
inline constexpr QLatin1StringView commitScheme("commit");

struct Reference
{
    TextRange range;
    /// Empty for a mention of a person.
    QUrl url;
};

/// `@name`, `#7`, `owner/repo#7`, `path:line` and commit ids in running text. `repository` is the page of the one that
/// the text was written in. Without it, no topic can be linked.
[[nodiscard]] QList<Reference> findReferences(const QString &text, const QUrl &repository);

/// What a link leads to within a repository.
struct CodeLink
{
    /// Empty for the version under review. May be the start of an id.
    QString commit;
    /// Without a path, the link is to the commit itself.
    LineRange lines;
};

/// Reads a link of the two schemes above, or the forge's own link to a commit of `repository` or to a file at one.
[[nodiscard]] std::optional<CodeLink> readCodeLink(const QUrl &url, const QUrl &repository);

} // namespace proofdeck
