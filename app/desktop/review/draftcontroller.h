#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "app/store/draftstore.h"

namespace proofdeck {

/// Writes every change to the editor's draft through to the store before the next event is handled. What another window
/// has typed into the same composer meanwhile is kept.
class DraftController : public QObject
{
    Q_OBJECT

public:
    explicit DraftController(ReviewDocument &document);
    /// A composer that was left empty does not come back.
    ~DraftController() override;

    /// The draft comment on exactly these lines, made now if there is none.
    [[nodiscard]] std::optional<qint64> commentOn(const LineAnchor &anchor);
    /// A new draft comment whose place in the pull request is not known yet.
    [[nodiscard]] std::optional<qint64> beginComment(const LineAnchor &anchor);
    /// Ties a draft comment to its lines, once those are known.
    void placeComment(qint64 id, const LineAnchor &anchor, const Placement &placement);
    /// Brings back the draft comment that was deleted last in this tab, and gives its new id.
    std::optional<qint64> undoDelete();

    /// Takes the editor's draft from the store again, after a use case has changed it.
    void reload();
    /// Whether another program has changed the stored draft.
    [[nodiscard]] bool isStale() const;
    /// Tries again to store the texts that the store refused. True if none is left.
    bool flush();
    /// `stored` with the texts that the store would not take.
    [[nodiscard]] ReviewDraft withUnsaved(ReviewDraft stored) const;

signals:
    /// One that had a text, which `undoDelete` can now bring back.
    void commentDeleted();
    void failed(const proofdeck::Error &error);

private:
    /// What the store would not take.
    struct Unsaved
    {
        QString before;
        QString text;
    };

    [[nodiscard]] DraftStore store() const { return {m_document.services.database, m_document.storeKey()}; }
    std::optional<qint64> addComment(const LineAnchor &anchor, const std::optional<Placement> &placement);
    void storeText(TextSlot slot, const QString &text, const QString &before);
    void finishComment(TextSlot slot);
    bool succeeded(const Result<> &result);

    ReviewDocument &m_document;
    QMap<TextSlot, Unsaved> m_unsaved;
    QList<DraftComment> m_deleted;
};

} // namespace proofdeck
