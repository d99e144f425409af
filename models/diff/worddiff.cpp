#include "models/diff/worddiff.h"

#include "models/diff/commonruns.h"

namespace proofdeck {

namespace {

constexpr qsizetype longestWordDiffLine = 2000;

bool isWordCharacter(QChar character)
{
    return character.isLetterOrNumber() || character.isMark() || character == u'_';
}

/// Of a script that puts no spaces between its words.
bool isUnspaced(QChar character)
{
    static constexpr std::array scripts{QChar::Script_Han,  QChar::Script_Hiragana, QChar::Script_Katakana,
                                        QChar::Script_Thai, QChar::Script_Lao,      QChar::Script_Khmer};
    return character.unicode() >= 0x80 && std::ranges::count(scripts, character.script()) > 0;
}

QList<QStringView> tokensOf(QStringView line)
{
    QList<QStringView> tokens;
    for (qsizetype begin = 0, end = 1; begin < line.size(); begin = end++) {
        const QChar first = line[begin];
        const auto continues = [&](QChar next) {
            if (isUnspaced(first) || isUnspaced(next))
                return next.isMark();
            return next.isLowSurrogate() || (isWordCharacter(first) && isWordCharacter(next))
                || (first.isSpace() && next.isSpace());
        };
        while (end < line.size() && continues(line[end]))
            ++end;
        tokens.append(line.sliced(begin, end - begin));
    }
    return tokens;
}

/// Adds tokens `begin` to `end` as a range, joining the last one when only spaces lie between.
void markTokens(QList<TextRange> &ranges, QStringView line, const QList<QStringView> &tokens, int begin, int end)
{
    if (begin == end)
        return;
    int from = static_cast<int>(tokens[begin].begin() - line.begin());
    const int to = static_cast<int>(tokens[end - 1].end() - line.begin());
    if (!ranges.isEmpty()) {
        const int lastEnd = ranges.last().offset + ranges.last().length;
        if (line.sliced(lastEnd, from - lastEnd).trimmed().isEmpty())
            from = ranges.takeLast().offset;
    }
    ranges.append({from, to - from});
}

} // namespace

WordDiff diffWords(QStringView before, QStringView after)
{
    if (before.size() > longestWordDiffLine || after.size() > longestWordDiffLine)
        return {};
    const QList<QStringView> oldTokens = tokensOf(before);
    const QList<QStringView> newTokens = tokensOf(after);
    std::vector<CommonRun> runs = commonRuns(oldTokens, newTokens);
    runs.push_back({static_cast<int>(oldTokens.size()), static_cast<int>(newTokens.size()), 0});

    WordDiff words;
    qsizetype shared = 0;
    int oldAt = 0;
    int newAt = 0;
    for (const CommonRun &run : runs) {
        markTokens(words.removed, before, oldTokens, oldAt, run.oldIndex);
        markTokens(words.added, after, newTokens, newAt, run.newIndex);
        oldAt = run.oldIndex + run.length;
        newAt = run.newIndex + run.length;
        for (int token = run.oldIndex; token < oldAt; ++token)
            shared += oldTokens[token].trimmed().size();
    }
    const qsizetype shorter = std::min(before.trimmed().size(), after.trimmed().size());
    const qsizetype longer = std::max(before.trimmed().size(), after.trimmed().size());
    return shared * 5 < shorter * 2 || shared * 5 < longer ? WordDiff{} : words;
}

TextRange wordAt(QStringView line, int offset)
{
    for (const QStringView token : tokensOf(line)) {
        if (token.end() - line.begin() > offset)
            return {static_cast<int>(token.begin() - line.begin()), static_cast<int>(token.size())};
    }
    return {static_cast<int>(line.size()), 0};
}

} // namespace proofdeck
