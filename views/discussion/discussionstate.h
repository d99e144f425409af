#pragma once

#include "models/domain/capabilities.h"
#include "models/domain/discussion.h"
#include "models/domain/draft.h"
#include "models/domain/forecast.h"
#include "views/discussion/mentions.h"
#include "views/discussion/reactions.h"
#include "views/discussion/readmarks.h"

namespace proofdeck {

/// What has been said, as the reader sees it. Nothing here is typed or sent.
class DiscussionState : public QObject
{
    Q_OBJECT

public:
    struct Content
    {
        Topic topic;
        User viewer;
        Discussion discussion;
        QList<Thread> threads;
        Capabilities capabilities;
        /// A push that is not shown yet. Usually empty.
        QString newerHead;
    };

    /// Which comments start the agent. All empty without one.
    struct Forecasts
    {
        QString agent;
        QHash<qint64, Forecast> posted;
        std::function<Forecast(TextSlot, const QString &, const Placement &)> unsent;
        /// It has written here or opened this, so that a comment that does not start it is worth a word too.
        bool isAgentPresent = false;
    };

    [[nodiscard]] const Content &content() const { return m_content; }
    [[nodiscard]] const Forecasts &forecasts() const { return m_forecasts; }
    [[nodiscard]] Reactions &reactions() { return m_reactions; }
    [[nodiscard]] ReadMarks &readMarks() { return m_readMarks; }
    [[nodiscard]] Mentionables &mentionables() { return m_mentionables; }

    /// Resolved on the forge, or marked as done on the checklist.
    [[nodiscard]] bool isDone(const Thread &thread) const
    {
        return thread.isResolved() || m_markedDone.contains(thread.id());
    }
    /// A thread that is done or outdated starts folded, unless it has an unread comment.
    [[nodiscard]] bool isFolded(const Thread &thread) const;
    [[nodiscard]] bool hasUnread(const Thread &thread) const;
    [[nodiscard]] bool canReactTo(const Comment &comment) const;
    /// Each that `unfoldComment` was given, in order.
    [[nodiscard]] const QList<qint64> &soughtComments() const { return m_sought; }

    void setContent(Content content);
    void setForecasts(Forecasts forecasts);
    void setMarkedDone(const QSet<qint64> &threadIds);
    void setFolded(const Thread &thread, bool folded);
    /// Unfolds the thread that has this comment, if any, and has it show that comment however long it is.
    void unfoldComment(qint64 commentId);
    void markAllRead();

signals:
    void changed();

private:
    Content m_content;
    Forecasts m_forecasts;
    Reactions m_reactions;
    ReadMarks m_readMarks;
    Mentionables m_mentionables;
    QHash<qint64, bool> m_folded;
    QSet<qint64> m_markedDone;
    QList<qint64> m_sought;
};

} // namespace proofdeck
