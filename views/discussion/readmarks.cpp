#include "views/discussion/readmarks.h"

namespace proofdeck {

void ReadMarks::setUnread(const QList<qint64> &comments)
{
    m_unread = comments;
    m_new.unite({comments.begin(), comments.end()});
    emit unreadChanged();
}

void ReadMarks::markRead(qint64 comment)
{
    if (!m_unread.removeOne(comment))
        return;
    emit wereRead({comment});
    emit unreadChanged();
}

void ReadMarks::markAllRead()
{
    m_new.clear();
    emit wereRead(std::exchange(m_unread, {}));
    emit unreadChanged();
}

} // namespace proofdeck
