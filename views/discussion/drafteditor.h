#pragma once

#include "models/domain/draft.h"

#include <QObject>

namespace proofdeck {

/// The text that is being written, by slot. It stores nothing and sends nothing itself.
class DraftEditor : public QObject
{
    Q_OBJECT

public:
    struct Sending
    {
        bool isBusy = false;
        /// Why the last attempt failed.
        QString error;
    };

    [[nodiscard]] const ReviewDraft &draft() const { return m_draft; }
    [[nodiscard]] const DraftPlacements &placements() const { return m_placements; }
    [[nodiscard]] QString text(TextSlot slot) const { return m_draft.texts.value(slot); }
    [[nodiscard]] bool isOpen(TextSlot slot) const { return m_draft.texts.contains(slot); }
    [[nodiscard]] Sending sending(TextSlot slot) const { return m_sending.value(slot); }
    [[nodiscard]] bool isSending() const { return std::ranges::any_of(m_sending, &Sending::isBusy); }

    void setDraft(ReviewDraft draft, DraftPlacements placements);
    void setSending(TextSlot slot, const Sending &sending);

    /// Opens the slot's composer with `text`, unless it is open.
    void openText(TextSlot slot, const QString &text = {});
    void setText(TextSlot slot, const QString &text);
    /// Opens the slot's composer if need be.
    void appendParagraph(TextSlot slot, const QString &paragraph);
    /// Drops the slot's text. A draft comment that was never added goes with it.
    void closeText(TextSlot slot);
    void removeDraftComment(qint64 id);
    void setVerdict(Verdict verdict);

signals:
    /// Anything but a keystroke.
    void changed();

    // Changes, already made here, that are to be stored.
    void textChanged(proofdeck::TextSlot slot, const QString &text, const QString &before);
    void textClosed(proofdeck::TextSlot slot, const QString &last);
    /// With the text that it had last.
    void draftCommentRemoved(const proofdeck::DraftComment &comment);
    void verdictChanged(proofdeck::Verdict verdict);

private:
    ReviewDraft m_draft;
    DraftPlacements m_placements;
    QMap<TextSlot, Sending> m_sending;
};

} // namespace proofdeck
