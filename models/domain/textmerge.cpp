#include "models/domain/textmerge.h"

#include <algorithm>

namespace proofdeck {

TextEdit editBetween(const QString &before, const QString &after)
{
    qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    if (head > 0 && before[head - 1].isHighSurrogate())
        --head;
    qsizetype tail = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first
        - before.rbegin();
    if (tail > 0 && before[before.size() - tail].isLowSurrogate())
        --tail;
    return {head, before.size() - tail, after.sliced(head, after.size() - tail - head)};
}

QString mergeEdits(const QString &base, const QString &mine, const QString &theirs)
{
    if (theirs == base || theirs == mine)
        return mine;
    TextEdit first = editBetween(base, theirs);
    TextEdit second = editBetween(base, mine);
    if (second.start < first.start)
        std::swap(first, second);
    const QString between = base.mid(first.end, std::max<qsizetype>(0, second.start - first.end));
    return base.first(first.start) + first.inserted + between + second.inserted
        + base.sliced(std::max(first.end, second.end));
}

} // namespace proofdeck
