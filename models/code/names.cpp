#include "models/code/names.h"

namespace proofdeck {

namespace {

bool isNameCharacter(QChar character)
{
    return character.isLetterOrNumber() || character.isMark() || character == u'_';
}

} // namespace

QList<TextRange> namesIn(QStringView line)
{
    QList<TextRange> names;
    for (int begin = 0; begin < line.size();) {
        int end = begin;
        while (end < line.size() && isNameCharacter(line[end]))
            ++end;
        if (end > begin && !line[begin].isDigit())
            names.append({begin, end - begin});
        begin = end + 1;
    }
    return names;
}

TextRange nameAt(QStringView line, int column)
{
    for (const TextRange &name : namesIn(line)) {
        if (name.offset <= column && column <= name.offset + name.length)
            return name;
    }
    return {};
}

bool isPlainWord(QStringView name)
{
    return !name.isEmpty() && name.front().isLetter()
        && std::ranges::all_of(name.sliced(1), [](QChar letter) { return letter.isLower(); });
}

TextRange findName(QStringView line, QStringView name)
{
    for (qsizetype at = line.indexOf(name); at >= 0 && !name.isEmpty(); at = line.indexOf(name, at + 1)) {
        const qsizetype end = at + name.size();
        if ((at == 0 || !isNameCharacter(line[at - 1])) && (end == line.size() || !isNameCharacter(line[end])))
            return {static_cast<int>(at), static_cast<int>(name.size())};
    }
    return {};
}

} // namespace proofdeck
