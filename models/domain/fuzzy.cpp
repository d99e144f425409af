#include "models/domain/fuzzy.h"

#include <QStringList>

#include <vector>

namespace proofdeck {

namespace {

constexpr int noMatch = std::numeric_limits<int>::min() / 2;

bool startsWord(const QString &text, qsizetype at)
{
    return at == 0 || !text[at - 1].isLetterOrNumber() || (text[at].isUpper() && text[at - 1].isLower());
}

int scoreOfWord(const QString &word, const QString &text, const QString &folded)
{
    // Most texts lack one of the letters, which is much quicker to see.
    qsizetype passed = 0;
    for (const QChar letter : word) {
        passed = folded.indexOf(letter, passed) + 1;
        if (passed == 0)
            return noMatch;
    }

    const qsizetype name = text.lastIndexOf(u'/') + 1;
    // best[at]: the greatest score for the letters so far, with the last of them at `at`.
    std::vector<int> best(text.size(), noMatch);
    for (qsizetype letter = 0; letter < word.size(); ++letter) {
        int anywhereBefore = letter == 0 ? 0 : noMatch;
        int justBefore = noMatch;
        for (qsizetype at = 0; at < text.size(); ++at) {
            const int earlier = best[at];
            const int reached = std::max(anywhereBefore, justBefore + 10);
            best[at] = folded[at] == word[letter] && reached >= 0
                ? reached + (startsWord(text, at) ? 8 : 1) + (at >= name ? 3 : 0)
                : noMatch;
            anywhereBefore = std::max(anywhereBefore, earlier);
            justBefore = earlier;
        }
    }
    return best.empty() ? noMatch : std::ranges::max(best);
}

} // namespace

std::optional<int> fuzzyScore(const QString &typed, const QString &text)
{
    const QString folded = text.toCaseFolded();
    int score = 0;
    for (const QString &word : typed.toCaseFolded().split(u' ', Qt::SkipEmptyParts)) {
        const int own = scoreOfWord(word, text, folded);
        if (own < 0)
            return std::nullopt;
        // Of two that match alike, the shorter wins.
        score += own * 64 - static_cast<int>(std::min<qsizetype>(text.size(), 63));
    }
    return score;
}

std::optional<qsizetype> findWords(const QString &typed, const QString &text)
{
    const QStringList words = typed.split(u' ', Qt::SkipEmptyParts);
    if (!std::ranges::all_of(words, [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); }))
        return std::nullopt;
    return text.indexOf(words.value(0), 0, Qt::CaseInsensitive);
}

} // namespace proofdeck
