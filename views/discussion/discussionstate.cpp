#include "views/discussion/discussionstate.h"

namespace proofdeck {

bool DiscussionState::isFolded(const Thread &thread) const
{
    const bool isSettled = isDone(thread) || thread.placement.isOutdated();
    return m_folded.value(thread.id(), isSettled && !hasUnread(thread));
}

bool DiscussionState::hasUnread(const Thread &thread) const
{
    return std::ranges::any_of(thread.comments,
                               [this](const Comment &comment) { return m_readMarks.isNew(comment.id); });
}

bool DiscussionState::canReactTo(const Comment &comment) const
{
    if (m_content.viewer.login.isEmpty() || comment.id < 0)
        return false;
    return comment.kind != Comment::Kind::ReviewSummary || m_content.capabilities.reactsToSummaries;
}

void DiscussionState::setContent(Content content)
{
    m_content = std::move(content);
    m_reactions.expire();
    emit changed();
}

void DiscussionState::setForecasts(Forecasts forecasts)
{
    m_forecasts = std::move(forecasts);
    emit changed();
}

void DiscussionState::setMarkedDone(const QSet<qint64> &threadIds)
{
    if (std::exchange(m_markedDone, threadIds) != threadIds)
        emit changed();
}

void DiscussionState::setFolded(const Thread &thread, bool folded)
{
    m_folded.insert(thread.id(), folded);
    emit changed();
}

void DiscussionState::unfoldComment(qint64 commentId)
{
    if (const Thread *thread = findThread(m_content.threads, commentId)) {
        m_sought.append(commentId);
        setFolded(*thread, false);
    }
}

void DiscussionState::markAllRead()
{
    m_readMarks.markAllRead();
    emit changed();
}

} // namespace proofdeck
