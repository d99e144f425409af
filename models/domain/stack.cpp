#include "models/domain/stack.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace proofdeck {

bool hasLastingBranch(const Topic::Pull &pull)
{
    static const QRegularExpression lasting(
        uR"(\A(?:main|master|trunk|dev|devel|develop|development|next|staging|stable|production|release(?:[/-]v?\d.*)?)\z)"_s);
    return pull.headRef == pull.defaultBranch || pull.headRef.contains(lasting);
}

bool isStackedOn(const Topic &upper, const Topic &lower)
{
    return upper.pull && lower.pull && !lower.pull->isFromFork && upper.pull->baseBranch == lower.pull->headRef
        && !hasLastingBranch(*lower.pull) && upper.ref.repo.is(lower.ref.repo);
}

QList<Topic> stackOf(const Topic &topic, const QList<Topic> &open)
{
    QList<Topic> newestFirst = open;
    std::ranges::sort(newestFirst, std::greater(), [](const Topic &other) { return other.ref.number; });

    // Branches can be based on each other in a ring.
    QSet<int> listed{topic.ref.number};
    QList<Topic> stack{topic};
    for (;;) {
        const auto lower = std::ranges::find_if(newestFirst, [&](const Topic &other) {
            return isStackedOn(stack.first(), other) && !listed.contains(other.ref.number);
        });
        if (lower == newestFirst.end())
            break;
        listed.insert(lower->ref.number);
        stack.prepend(*lower);
    }

    for (QList<Topic> waiting{stack.takeLast()}; !waiting.isEmpty();) {
        stack.append(waiting.takeLast());
        for (const Topic &other : std::as_const(newestFirst)) {
            if (isStackedOn(other, stack.last()) && !listed.contains(other.ref.number)) {
                listed.insert(other.ref.number);
                waiting.append(other);
            }
        }
    }
    return stack.size() > 1 ? stack : QList<Topic>();
}

} // namespace proofdeck
