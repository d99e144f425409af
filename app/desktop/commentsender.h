#pragma once

#include "app/desktop/draftkeeper.h"
#include "app/desktop/topicloader.h"
#include "app/review/deliverymatch.h"

namespace proofdeck {

/// Posts what goes out at once: replies, conversation comments, edits and deletions.
class CommentSender : public QObject
{
    Q_OBJECT

public:
    CommentSender(TopicDocument &document, TopicLoader &loader, DraftKeeper &drafts);

signals:
    /// For a failure that no composer can show or mend.
    void failed(const proofdeck::Error &error);
    /// What else the sender must know of a post that arrived.
    void noticed(const QString &message);

private:
    void send(TextSlot slot);
    void finish(TextSlot slot, const Result<Receipt> &receipt);
    void remove(qint64 commentId);
    void reloadAfter(Task<Receipt> change);

    TopicDocument &m_document;
    TopicLoader &m_loader;
    DraftKeeper &m_drafts;
};

} // namespace proofdeck
