#include "app/desktop/topic/commentsender.h"

#include "app/review/send/comments.h"

namespace proofdeck {

namespace {

Task<Receipt> post(Services services, TopicRef ref, SnapshotPtr snapshot, TextSlot slot, QString text)
{
    if (slot.kind == TextSlot::Kind::Conversation)
        co_return co_await postComment(services, ref, text, slot);
    if (slot.kind == TextSlot::Kind::Reply)
        co_return co_await postReply(services, snapshot, slot.id, text, slot);
    if (slot.kind == TextSlot::Kind::Edit)
        co_return co_await editComment(services, snapshot, slot.id, text, slot);
    co_return failure(Error::Kind::Refused, CommentSender::tr("This text is not meant to be posted."));
}

} // namespace

CommentSender::CommentSender(ReviewDocument &document, ReviewLoader &loader, DraftController &drafts)
    : m_document(document)
    , m_loader(loader)
    , m_drafts(drafts)
{
    connect(&document.actions, &DiscussionActions::postRequested, this, &CommentSender::send);
    connect(&document.actions, &DiscussionActions::deleteRequested, this, &CommentSender::remove);
    connect(&document.actions, &DiscussionActions::resolveRequested, this, [this](qint64 threadId, bool isResolved) {
        if (const Thread *thread = findThread(m_document.snapshot->threads, threadId);
            thread && m_document.snapshot->capabilities.resolvesThreads)
            m_document.discussion.setFolded(*thread, isResolved);
        reloadAfter(resolveThread(m_document.services, m_document.snapshot, threadId, isResolved));
    });
}

void CommentSender::send(TextSlot slot)
{
    DraftEditor &editor = m_document.editor;
    if (editor.sending(slot).isBusy)
        return;
    editor.setSending(slot, {.isBusy = true});
    whenDone(post(m_document.services, m_document.topicRef(), m_document.snapshot, slot, editor.text(slot)), this,
             std::bind_front(&CommentSender::finish, this, slot));
}

void CommentSender::finish(TextSlot slot, const Result<Receipt> &receipt)
{
    if (!receipt) {
        m_document.editor.setSending(slot, {.error = receipt.error().text()});
        if (receipt.error().kind == Error::Kind::SignInNeeded)
            emit failed(receipt.error());
        if (receipt.error().isStale())
            m_loader.load();
        return;
    }
    // The composer stays until the comment can take its place.
    m_loader.load(this, [=, this](const Result<OpenReview> &) {
        m_drafts.reload();
        m_document.editor.setSending(slot, {});
        if (!receipt->notices.isEmpty())
            emit noticed(receipt->notices.join(u' '));
    });
}

void CommentSender::remove(qint64 commentId)
{
    reloadAfter(deleteComment(m_document.services, m_document.snapshot, commentId));
}

void CommentSender::reloadAfter(Task<Receipt> change)
{
    whenDone(std::move(change), this, [this](const Result<Receipt> &receipt) {
        if (receipt)
            m_loader.load();
        else
            emit failed(receipt.error());
    });
}

} // namespace proofdeck
