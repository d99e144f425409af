#pragma once

#include "app/desktop/review/draftcontroller.h"
#include "app/desktop/review/reviewloader.h"
#include "app/review/send/deliverymatch.h"

namespace proofdeck {

/// Posts what goes out at once: replies, conversation comments, edits and deletions.
class CommentSender : public QObject
{
    Q_OBJECT

public:
    CommentSender(ReviewDocument &document, ReviewLoader &loader, DraftController &drafts);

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

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    DraftController &m_drafts;
};

} // namespace proofdeck
