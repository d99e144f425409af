#include "app/desktop/discussion/commentsender.h"

#include "app/review/send/comments.h"

namespace proofdeck {

CommentSender::CommentSender(TopicDocument &document, TopicLoader &loader, DraftController &drafts)
    : m_document(document)
    , m_loader(loader)
    , m_drafts(drafts)
{
    connect(&document.hub, &DiscussionHub::sendRequested, this, &CommentSender::send);
    connect(&document.hub, &DiscussionHub::deleteRequested, this, &CommentSender::remove);
    connect(&document.hub, &DiscussionHub::resolveRequested, this, [this](qint64 threadId, bool isResolved) {
        if (const Thread *thread = findThread(m_document.snapshot->threads, threadId);
            thread && m_document.snapshot->capabilities.resolvesThreads)
            m_document.hub.setFolded(*thread, isResolved);
        reloadAfter(resolveThread(m_document.services, m_document.snapshot, threadId, isResolved));
    });
}

void CommentSender::send(TextSlot slot)
{
    using Kind = TextSlot::Kind;
    DiscussionHub &hub = m_document.hub;
    if (slot.kind == Kind::Summary || slot.kind == Kind::DraftComment || hub.sending(slot).isBusy)
        return;
    hub.setSending(slot, {.isBusy = true});

    const Services &services = m_document.services;
    const SnapshotPtr &snapshot = m_document.snapshot;
    const QString text = hub.draft().texts.value(slot);
    whenDone(slot.kind == Kind::Reply      ? postReply(services, snapshot, slot.id, text, slot)
                 : slot.kind == Kind::Edit ? editComment(services, snapshot, slot.id, text, slot)
                                           : postComment(services, m_document.ref, text, slot),
             this, std::bind_front(&CommentSender::finish, this, slot));
}

void CommentSender::finish(TextSlot slot, const Result<Receipt> &receipt)
{
    if (!receipt) {
        m_document.hub.setSending(slot, {.error = receipt.error().text()});
        if (receipt.error().kind == Error::Kind::SignInNeeded)
            emit failed(receipt.error());
        if (receipt.error().isStale())
            m_loader.load();
        return;
    }
    // The composer stays until the comment can take its place.
    m_loader.load(this, [=, this](const Result<OpenTopic> &) {
        m_drafts.reload();
        m_document.hub.setSending(slot, {});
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
