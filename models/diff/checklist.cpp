#include "models/diff/checklist.h"

#include "models/domain/fingerprint.h"

#include <map>

namespace proofdeck {

QString answersOf(const Thread &thread, const User &viewer)
{
    QStringList ids;
    for (const Comment &comment : thread.comments) {
        if (!viewer.is(comment.author.login))
            ids.append(QString::number(comment.id));
    }
    return fingerprintOf(ids);
}

bool isDone(const Thread &thread, const DoneMarks &marks, const User &viewer)
{
    return thread.isResolved() || (marks.contains(thread.id()) && marks[thread.id()] == answersOf(thread, viewer));
}

QList<ChecklistItem> checklistOf(const QList<Thread> &threads, const QHash<qint64, AuthorChange> &changes,
                                 const DoneMarks &marks, const User &viewer)
{
    std::multimap<std::tuple<bool, bool, bool, QString, int>, ChecklistItem> sorted;
    for (const Thread &thread : threads) {
        if (!changes.contains(thread.id()))
            continue;
        const ChecklistItem item{thread.id(), changes.value(thread.id()),
                                 !thread.comments.last().author.is(thread.comments.first().author.login),
                                 isDone(thread, marks, viewer)};
        const bool isActedOn =
            item.change.code != AuthorChange::Code::Unchanged || item.change.isSuggestionTaken.value_or(false);
        const LineRange &range = thread.placement.range;
        sorted.emplace(std::tuple(item.isDone, isActedOn, item.isAnswered, range.path, range.last), item);
    }
    QList<ChecklistItem> items;
    for (const auto &[key, item] : sorted)
        items.append(item);
    return items;
}

} // namespace proofdeck
