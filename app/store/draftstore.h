#pragma once

#include "app/store/topicstore.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// One account's draft on one topic. Each call writes only what it names, so that two programs can work on the same
/// draft.
class DraftStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    [[nodiscard]] Result<ReviewDraft> load() const;

    Result<qint64> addComment(const LineAnchor &anchor, const QString &body, const QString &agent = {}) const;
    Result<> setAnchor(qint64 id, const LineAnchor &anchor) const;
    /// Sets its body and closes its composer.
    Result<> finishComment(qint64 id, const QString &body) const;
    Result<> removeComment(qint64 id) const;
    /// Those that were begun, and hold no text.
    Result<> removeBlankComments() const;

    Result<> setText(TextSlot slot, const QString &text) const;
    /// Changes the slot's text from `before` to `after`, keeping what another program has typed there since `before`.
    /// Gives the text as it is now.
    Result<QString> changeText(TextSlot slot, const QString &before, const QString &after) const;
    /// Removes the slot's text, unless another program has changed it since it read `last`.
    Result<> closeText(TextSlot slot, const QString &last) const;
    /// What an edit or a seed began as: the first text that its slot held. `otherwise` if the slot is empty.
    [[nodiscard]] Result<QString> originalOf(TextSlot slot, const QString &otherwise) const;
    Result<> setOriginal(TextSlot slot, const QString &text) const;
    Result<> removeText(TextSlot slot) const;
    Result<> setVerdict(Verdict verdict) const;

    /// Removes the review: its comments, summary and verdict, and its place in the outbox. Unsent replies and edits
    /// stay.
    Result<> discardReview() const;
    /// Removes the parts of `sent` that still read as they did when it was sent.
    Result<> removeSent(const ReviewDraft &sent) const;
    /// Appends a slot's text to another's, for when the thing that it belonged to is gone.
    Result<> moveText(TextSlot slot, TextSlot to) const;
};

/// How a slot's kind is stored.
[[nodiscard]] QString slotKindName(TextSlot::Kind kind);
[[nodiscard]] std::optional<TextSlot::Kind> parseSlotKind(const QString &name);

} // namespace proofdeck
