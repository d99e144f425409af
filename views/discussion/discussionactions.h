#pragma once

#include "models/domain/discussion.h"
#include "models/domain/draft.h"
#include "models/domain/runkind.h"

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
    /// For the agent, in private.
    void askRequested(qint64 questionId);
    /// In place of a reply, where there is no server to take one.
    void commentAgainRequested(qint64 threadId);

    /// For a draft comment, whose new lines the reader has yet to choose.
    void moveRequested(qint64 draftId);
    /// They are chosen.
    void moveToRequested(const proofdeck::LineAnchor &anchor);
    void deleteRequested(qint64 commentId);
    void resolveRequested(qint64 threadId, bool isResolved);
    void agentRequested(qint64 commentId);
    /// The preview of a run on the whole topic.
    void taskRequested(const proofdeck::RunKind *kind);
    /// Its suggestion.
    void applyRequested(qint64 commentId);
    void revealRequested(proofdeck::EntryId entry);
    void composeRequested(proofdeck::EntryId entry);
};

} // namespace proofdeck
