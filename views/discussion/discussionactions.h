#pragma once

#include "models/domain/discussion.h"
#include "models/domain/draft.h"

#include <QObject>

namespace proofdeck {

/// What the reader asks for on a card. The page's controllers carry it out.
class DiscussionActions : public QObject
{
    Q_OBJECT

public:
    /// The reader has finished the text in `slot`. It goes to that slot's destination, and nowhere else.
    void finishText(TextSlot slot);

signals:
    /// The only way from a composer to the forge.
    void postRequested(proofdeck::TextSlot slot);
    void addToReviewRequested(proofdeck::TextSlot slot);
    void submitRequested();

    /// For a draft comment, whose new lines the reader has yet to choose.
    void moveRequested(qint64 draftId);
    /// They are chosen.
    void moveToRequested(const proofdeck::LineAnchor &anchor);
    void deleteRequested(qint64 commentId);
    void resolveRequested(qint64 threadId, bool isResolved);
    void agentRequested(qint64 commentId);
    void revealRequested(proofdeck::EntryId entry);
    void composeRequested(proofdeck::EntryId entry);
};

} // namespace proofdeck
