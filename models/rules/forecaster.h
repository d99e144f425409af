#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/draft.h"
#include "models/rules/repoconfig.h"
#include "models/rules/trigger.h"

#include <QDeadlineTimer>

namespace proofdeck {

/// The texts that each edited comment was seen with, oldest first, by its id.
using EditHistory = QHash<qint64, QStringList>;

/// One thing that was said on a topic.
struct Entry
{
    Comment comment;
    /// Null unless it is on a line. Points into the snapshot.
    const Thread *thread = nullptr;
};

/// The opening post unless its author is unknown, then comments, line comments and summaries with text, by time.
/// With `agent`, its posts are without their marks, and those made for it under the viewer's account are by it.
[[nodiscard]] QList<Entry> entriesOf(const ReviewSnapshot &snapshot, const QString &agent = {});

/// The review that it was submitted with, or null. Gitea and Forgejo also file later replies under a thread's review.
[[nodiscard]] const Review *submittedWith(const Comment &comment, const ReviewSnapshot &snapshot);

/// Applies the trigger rules to all that was said on a topic, and to what is being typed.
class Forecaster
{
public:
    /// If `deadline` comes first, nothing else may be asked of it until `advance` has given true.
    Forecaster(SnapshotPtr snapshot, QString agent, EditHistory history,
               QDeadlineTimer deadline = QDeadlineTimer::Forever);
    /// Goes on through the entries, with one at least. True once it has done them all.
    bool advance(QDeadlineTimer deadline);

    [[nodiscard]] const QList<Entry> &entries() const { return m_entries; }
    [[nodiscard]] bool hasAgentWritten() const { return !m_agentWords.empty(); }
    /// By comment id.
    [[nodiscard]] const QHash<qint64, Forecast> &posted() const { return m_posted; }

    /// For `text` if the viewer sent it from `slot` now. A draft comment also needs its `placement`.
    [[nodiscard]] Forecast unsent(TextSlot slot, const QString &text, const Placement &placement = {}) const;

private:
    [[nodiscard]] TriggerContext contextFor(const QString &author, const Thread *thread) const;

    SnapshotPtr m_snapshot;
    QString m_agent;
    EditHistory m_history;
    QList<Entry> m_entries;
    qsizetype m_done = 0;
    QHash<qint64, Forecast> m_posted;
    std::vector<QString> m_agentWords;
    /// By thread; null stands for the conversation.
    QHash<const Thread *, QString> m_lastAuthors;
};

/// If it starts the agent, its explanation also says who then acts.
[[nodiscard]] Forecast withActor(Forecast forecast, const Duties &duties);

} // namespace proofdeck
