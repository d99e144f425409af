#include "app/desktop/topic/threadcommands.h"

#include "models/domain/agentmark.h"
#include "models/items/diffnavigation.h"
#include "views/discussion/commentview.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/quickpick.h"

namespace proofdeck {

ThreadCommands::ThreadCommands(ReviewDocument &document, DiffView &diff, RowScroller &conversation, QWidget &page)
    : m_document(document)
    , m_diff(diff)
    , m_conversation(conversation)
    , m_page(page)
{
    const auto add = [&](const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run) {
        return addWindowKeyAction(&page, text, keys, run);
    };
    ReadMarks *marks = &document.discussion.readMarks();
    m_commands.go = {
        add(tr("Next Unresolved Thread"), {Qt::SHIFT | Qt::Key_N}, [this] { stepUnresolved(1); }),
        add(tr("Previous Unresolved Thread"), {Qt::SHIFT | Qt::Key_P}, [this] { stepUnresolved(-1); }),
        add(tr("Next Unread Comment"), {Qt::SHIFT | Qt::Key_U}, [this] { showNextUnread(); }),
    };
    m_unreadButton->setToolTip(m_commands.go.last()->toolTip());
    m_commands.go.append(add(tr("Find a Comment…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F}, [this] { pickComment(); }));
    addWindowKeyAction(&conversation, {}, {Qt::CTRL | Qt::Key_F, Qt::Key_Slash}, [this] { pickComment(); });
    m_commands.review = {
        add(tr("Quote Reply"), {Qt::Key_Q}, [this] { quote(); }),
        add(tr("React…"), {Qt::Key_Plus}, [this] { react(); }),
        add(tr("Resolve or Unresolve Thread"), {Qt::SHIFT | Qt::Key_R}, [this] { resolve(); }),
        add(tr("Mark All Read"), {}, [this] { m_document.discussion.markAllRead(); }),
    };
    setLook(m_unreadButton, "unread");
    m_unreadButton->setFocusPolicy(Qt::NoFocus);
    m_unreadButton->hide();
    connect(m_unreadButton, &QToolButton::clicked, this, &ThreadCommands::showNextUnread);
    connect(marks, &ReadMarks::unreadChanged, this, [this, marks] {
        m_unreadButton->setText(tr("%1 unread").arg(marks->unread().size()));
        m_unreadButton->setVisible(!marks->unread().isEmpty());
    });
}

std::optional<qint64> ThreadCommands::pointedComment() const
{
    return m_diff.isVisible()        ? m_diff.pointedComment()
        : m_conversation.isVisible() ? m_conversation.pointedComment()
                                     : std::nullopt;
}

std::optional<qint64> ThreadCommands::pointedPost() const
{
    const auto id = pointedComment();
    const Thread *thread = id ? findThread(m_document.discussion.content().threads, *id) : nullptr;
    return thread && thread->isNote() && thread->id() == id ? thread->comments.first().partOf : id;
}

/// Through the diff, then through those that only the conversation shows, and round again.
void ThreadCommands::stepUnresolved(int direction)
{
    const DiffRowModel &rows = m_document.rows;
    QSet<EntryId> open;
    QList<EntryId> elsewhere;
    for (const Thread &thread : m_document.discussion.content().threads) {
        const EntryId entry{EntryId::Kind::Thread, thread.id()};
        // A note that nobody has answered has no card of its own in the conversation.
        if (m_document.discussion.isDone(thread)
            || (rows.fileOfCard(entry) < 0 && m_document.conversation.rowOf(entry) < 0))
            continue;
        open.insert(entry);
        if (rows.fileOfCard(entry) < 0)
            elsewhere.insert(direction > 0 ? elsewhere.size() : 0, entry);
    }
    const auto isOpen = [&](EntryId entry) { return open.contains(entry); };
    auto next = m_diff.isVisible() ? stepCard(rows, m_diff.selection().cursor.row, direction, isOpen) : std::nullopt;
    if (const qsizetype after = m_diff.isVisible() ? 0 : elsewhere.indexOf(m_lastUnresolved) + 1;
        !next && after < elsewhere.size())
        next = elsewhere[after];
    if (!next)
        next = stepCard(rows, direction > 0 ? -1 : rows.rowCount(), direction, isOpen);
    if (open.isEmpty()) {
        emit noted(tr("No thread is unresolved."));
        return;
    }
    m_lastUnresolved = next ? *next : elsewhere.first();
    m_document.discussion.setFolded(*findThread(m_document.discussion.content().threads, m_lastUnresolved.id), false);
    emit revealRequested(m_lastUnresolved);
}

void ThreadCommands::showNextUnread()
{
    DiscussionState &discussion = m_document.discussion;
    if (discussion.readMarks().unread().isEmpty()) {
        emit noted(tr("No comment is unread."));
        return;
    }
    const qint64 id = discussion.readMarks().unread().first();
    const EntryId entry = unfoldComment(id);
    discussion.readMarks().markRead(id);
    emit revealRequested(entry);
}

void ThreadCommands::pickComment()
{
    const DiscussionState::Content &content = m_document.discussion.content();
    QList<Comment> comments = allComments(content.topic, content.discussion);
    comments.removeIf([](const Comment &comment) { return isBlank(comment.body); });
    std::ranges::sort(comments, {}, &Comment::timeOrder);
    QList<PickItem> items;
    for (const Comment &comment : std::as_const(comments))
        items.append({.title = comment.author.login,
                      .detail = withoutAgentMark(comment.body).simplified(),
                      .icon = u"comment"_s,
                      .isProse = true});
    QuickPick::open(&m_page, tr("Find a comment by its words or its author"), items, [this, comments](int picked) {
        const EntryId entry = unfoldComment(comments[picked].id);
        if (m_conversation.isVisible())
            m_conversation.revealCard(entry);
        else
            emit revealRequested(entry);
    });
}

EntryId ThreadCommands::unfoldComment(qint64 id)
{
    DiscussionState &discussion = m_document.discussion;
    EntryId entry{EntryId::Kind::Comment, id};
    for (const Review &review : discussion.content().discussion.reviews)
        entry = review.summary.id == id ? EntryId{EntryId::Kind::Review, review.id} : entry;
    if (const Thread *thread = findThread(discussion.content().threads, id)) {
        entry = {EntryId::Kind::Thread, thread->id()};
        discussion.unfoldComment(id);
    }
    return entry;
}

void ThreadCommands::quote()
{
    const auto id = pointedComment();
    const DiscussionState::Content &content = m_document.discussion.content();
    for (CommentView *view : m_page.findChildren<CommentView *>()) {
        if (view->isVisible() && view->commentId() == id) {
            view->quote();
            return;
        }
    }
    if (const auto folded = id ? findComment(content.topic, content.discussion, *id) : std::nullopt)
        m_document.cards.quote(folded->id, withoutAgentMark(folded->body));
    else
        emit noted(tr("Go to a comment first."));
}

void ThreadCommands::react()
{
    const auto id = pointedPost();
    const DiscussionState::Content &content = m_document.discussion.content();
    const auto comment = id ? findComment(content.topic, content.discussion, *id) : std::nullopt;
    if (!comment || !m_document.discussion.canReactTo(*comment)) {
        emit noted(!comment                             ? tr("Go to a comment first.")
                       : content.viewer.login.isEmpty() ? tr("Sign in to react.")
                                                        : tr("The server does not let Proofdeck react to this."));
        return;
    }
    QList<PickItem> items;
    for (const QString &name : Reactions::contents())
        items.append({Reactions::symbol(name), name, {}, &Theme::muted, name});
    QuickPick::open(&m_page, tr("React to %1's comment").arg(comment->author.login), items,
                    [this, comment](int picked) {
                        m_document.discussion.reactions().toggle(*comment, Reactions::contents().at(picked),
                                                                 m_document.discussion.content().viewer);
                    });
}

void ThreadCommands::resolve()
{
    const DiscussionState::Content &content = m_document.discussion.content();
    const Thread *thread = findThread(content.threads, pointedComment().value_or(0));
    if (thread && thread->isNote())
        emit noted(tr("This comment is part of a review's summary, so it cannot be resolved."));
    else if (!content.capabilities.resolvesThreads)
        emit noted(tr("This server lets threads be resolved only in the browser."));
    else if (thread)
        emit m_document.actions.resolveRequested(thread->id(), !thread->isResolved());
    else
        emit noted(tr("Go to a thread first."));
}

} // namespace proofdeck
