#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "views/diff/diffview.h"
#include "views/widgets/pagecommands.h"

#include <QToolButton>

namespace proofdeck {

/// The keys that go to a thread or act on the comment that is pointed at, in the diff or in the conversation.
class ThreadCommands : public QObject
{
    Q_OBJECT

public:
    ThreadCommands(ReviewDocument &document, DiffView &diff, RowScroller &conversation, QWidget &page);

    [[nodiscard]] const PageCommands &commands() const { return m_commands; }
    /// Counts the unread comments, and goes to the next. Hidden without any.
    [[nodiscard]] QWidget *unreadButton() const { return m_unreadButton; }
    [[nodiscard]] std::optional<qint64> pointedComment() const;
    /// The same, but for a note its summary, which is the post that the forge knows.
    [[nodiscard]] std::optional<qint64> pointedPost() const;

signals:
    void revealRequested(proofdeck::EntryId entry);
    /// Why a key did nothing.
    void noted(const QString &message);

private:
    void stepUnresolved(int direction);
    void showNextUnread();
    void pickComment();
    /// Gives the card that shows it.
    EntryId unfoldComment(qint64 id);
    void quote();
    void react();
    void resolve();

    ReviewDocument &m_document;
    DiffView &m_diff;
    RowScroller &m_conversation;
    QWidget &m_page;
    PageCommands m_commands;
    QToolButton *m_unreadButton = new QToolButton;
    EntryId m_lastUnresolved;
};

} // namespace proofdeck
