#pragma once

#include "models/diff/filediff.h"
#include "models/domain/result.h"

#include <QRegularExpression>

#include <span>

namespace proofdeck {

struct SearchQuery
{
    QString text;
    bool matchesCase = false;
    bool isPattern = false;

    /// Fails, naming the fault, for a pattern that is no regular expression.
    [[nodiscard]] Result<QRegularExpression> expression() const;
};

struct SearchMatch
{
    int file = 0;
    /// Into the file's lines.
    int line = 0;
    TextRange range;
};

struct SearchResult
{
    static constexpr size_t mostMatches = 200'000;

    QList<FilePtr> files;
    /// In the order of the diff.
    std::vector<SearchMatch> matches;

    [[nodiscard]] bool isCut() const { return matches.size() == mostMatches; }
    /// The index of the first match in that line or after it.
    [[nodiscard]] qsizetype firstFrom(int file, int line) const;
    [[nodiscard]] std::span<const SearchMatch> matchesIn(int file, int line) const;
};

/// Every line that the files hold, shown or not. `isAbandoned` is asked now and then, and ends it early.
[[nodiscard]] SearchResult searchDiff(const QList<FilePtr> &files, const QRegularExpression &expression,
                                      const std::function<bool()> &isAbandoned);

} // namespace proofdeck
