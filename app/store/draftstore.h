#pragma once

#include "app/store/database.h"
#include "models/domain/draft.h"
#include "models/domain/target.h"

namespace proofdeck {

/// One topic's draft. Each call writes only what it names, so that two programs can work on the same draft.
class DraftStore
{
public:
    DraftStore(DatabasePtr database, const TopicRef &topic) : m_database(std::move(database)), m_topic(topic.key()) {}

    [[nodiscard]] Result<ReviewDraft> load() const;

    Result<qint64> addComment(const LineAnchor &anchor, const QString &body, const QString &agent = {}) const;
    /// Sets its body and closes its composer.
    Result<> finishComment(qint64 id, const QString &body) const;
    Result<> removeComment(qint64 id) const;
    /// Those that were begun, and hold no text.
    Result<> removeBlankComments() const;

    Result<> setText(TextSlot slot, const QString &text) const;
    /// The text that an edit means to replace: the first that its slot held. An edit from format 2 has none.
    [[nodiscard]] Result<QString> originalOf(TextSlot slot, const QString &otherwise) const;
    Result<> setOriginal(TextSlot slot, const QString &text) const;
    Result<> removeText(TextSlot slot) const;
    Result<> setVerdict(Verdict verdict) const;

    /// Removes the review: its comments, summary and verdict. Unsent replies and edits stay.
    Result<> discardReview() const;
    /// Removes the parts of `sent` that still read as they did when it was sent.
    Result<> removeSent(const ReviewDraft &sent) const;
    /// Appends a slot's text to the conversation's, for when the thing that it belonged to is gone.
    Result<> moveToConversation(TextSlot slot) const;

private:
    DatabasePtr m_database;
    QString m_topic;
};

/// The topics that have a draft comment or any typed text.
[[nodiscard]] Result<QList<TopicRef>> topicsWithDrafts(Database &database);

/// How a slot's kind is stored.
[[nodiscard]] QString slotKindName(TextSlot::Kind kind);
[[nodiscard]] TextSlot::Kind parseSlotKind(const QString &name);

} // namespace proofdeck
