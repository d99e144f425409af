#include "models/diff/diffsearch.h"

#include "models/diff/filenotice.h"

namespace proofdeck {

Result<QRegularExpression> SearchQuery::expression() const
{
    QRegularExpression made(
        isPattern ? text : QRegularExpression::escape(text),
        QRegularExpression::UseUnicodePropertiesOption
            | (matchesCase ? QRegularExpression::NoPatternOption : QRegularExpression::CaseInsensitiveOption));
    if (!made.isValid())
        return failure(Error::Kind::BadInput, Tr::tr("Not a regular expression: %1").arg(made.errorString()));
    return made;
}

qsizetype SearchResult::firstFrom(int file, int line) const
{
    return std::ranges::lower_bound(matches, std::pair(file, line), {},
                                    [](const SearchMatch &match) { return std::pair(match.file, match.line); })
        - matches.begin();
}

std::span<const SearchMatch> SearchResult::matchesIn(int file, int line) const
{
    return {matches.begin() + firstFrom(file, line), matches.begin() + firstFrom(file, line + 1)};
}

SearchResult searchDiff(const QList<FilePtr> &files, const QRegularExpression &expression,
                        const std::function<bool()> &isAbandoned)
{
    SearchResult result{files, {}};
    for (int at = 0; at < files.size(); ++at) {
        const FileDiff &file = *files[at];
        for (int line = 0; showsHunks(file) && line < std::ssize(file.lines); ++line) {
            if (isAbandoned())
                return result;
            QString text = file.text(line);
            // So that `$` works in a file with CRLF.
            text.chop(text.endsWith(u'\r') ? 1 : 0);
            for (const auto &match : expression.globalMatch(text)) {
                if (result.isCut())
                    return result;
                if (match.capturedLength() > 0)
                    result.matches.push_back(
                        {at,
                         line,
                         {static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())}});
            }
        }
    }
    return result;
}

} // namespace proofdeck
