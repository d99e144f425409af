#pragma once

#include <QObject>
#include <QSet>

namespace proofdeck {

/// Which comments are new. One counts as read once it was on screen, but keeps its mark for the rest of the visit, or
/// nobody would ever see a mark.
class ReadMarks : public QObject
{
    Q_OBJECT

public:
    [[nodiscard]] bool isNew(qint64 comment) const { return m_new.contains(comment); }
    /// Oldest first.
    [[nodiscard]] const QList<qint64> &unread() const { return m_unread; }

    void setUnread(const QList<qint64> &comments);
    void markRead(qint64 comment);
    /// Takes the marks away too.
    void markAllRead();

signals:
    void unreadChanged();
    /// To be stored.
    void wereRead(const QList<qint64> &comments);

private:
    QSet<qint64> m_new;
    QList<qint64> m_unread;
};

} // namespace proofdeck
