#include "models/items/conversationmodel.h"

#include "models/items/rowchanges.h"

namespace proofdeck {

namespace {

struct TimedEntry
{
    EntryId entry;
    QString text;
    /// Times have whole seconds, so comment ids decide within one. A review's threads come right after it.
    std::tuple<QDateTime, qint64, qint64> order;
};

QList<TimedEntry> timedEntries(const ReviewSnapshot &snapshot)
{
    using Kind = EntryId::Kind;
    const Discussion &discussion = snapshot.discussion;
    QList<TimedEntry> entries;
    for (const Comment &comment : discussion.comments)
        entries.append({{Kind::Comment, comment.id}, comment.body, {comment.created, comment.id, 0}});
    for (const TopicEvent &event : discussion.events)
        entries.append({{Kind::Event, event.id}, event.actor.login, {event.created, event.id, 0}});

    QHash<qint64, Comment> summaries;
    for (const Review &review : discussion.reviews) {
        const Comment &summary = review.summary;
        summaries.insert(review.id, summary);
        if (review.saysSomething())
            entries.append({{Kind::Review, review.id}, summary.body, {summary.created, summary.id, 0}});
    }
    QHash<qint64, qint64> reviewOfComment;
    for (const InlineComment &onLine : discussion.inlineComments)
        reviewOfComment.insert(onLine.comment.id, onLine.comment.reviewId);
    for (const Thread &thread : snapshot.threads) {
        // Its summary's card has all that a note says, until somebody answers it.
        if (thread.isNote() && thread.comments.size() == 1)
            continue;
        const Comment &first = thread.comments.first();
        const Comment lead = summaries.value(reviewOfComment.value(first.id, first.reviewId), first);
        entries.append({{Kind::Thread, first.id}, first.body, {lead.created, lead.id, first.id}});
    }
    std::ranges::sort(entries, {}, &TimedEntry::order);

    entries.prepend({{Kind::Comment, 0}, snapshot.topic.body, {}});
    if (discussion.pending && !discussion.pending->isEmpty())
        entries.append({{Kind::PendingReview, 0}, discussion.pending->body, {}});
    entries.append(TimedEntry{{Kind::Composer, 0}, {}, {}});
    return entries;
}

} // namespace

int ConversationModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

QVariant ConversationModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() && role == Qt::DisplayRole ? m_texts.value(entry(index.row())) : QVariant();
}

void ConversationModel::showComposer()
{
    if (!m_entries.isEmpty())
        return;
    beginInsertRows({}, 0, 0);
    m_entries.append({EntryId::Kind::Composer, 0});
    endInsertRows();
}

void ConversationModel::setSnapshot(const ReviewSnapshot &snapshot)
{
    QList<EntryId> target;
    QHash<EntryId, QString> texts;
    for (const TimedEntry &timed : timedEntries(snapshot)) {
        target.append(timed.entry);
        texts.insert(timed.entry, timed.text);
    }
    const RowChanges changes = rowChanges(m_entries, target);
    for (const auto [begin, end] : changes.removed) {
        beginRemoveRows({}, begin, end - 1);
        m_entries.remove(begin, end - begin);
        endRemoveRows();
    }
    m_texts = texts;
    for (const auto [begin, end] : changes.inserted) {
        beginInsertRows({}, begin, end - 1);
        m_entries = target.first(end) + m_entries.sliced(begin);
        endInsertRows();
    }
    emit dataChanged(index(0), index(rowCount() - 1));
}

} // namespace proofdeck
