#include "views/discussion/drafteditor.h"

#include "models/domain/posttext.h"

namespace proofdeck {

void DraftEditor::setDraft(ReviewDraft draft, DraftPlacements placements)
{
    m_draft = std::move(draft);
    m_placements = std::move(placements);
    emit changed();
}

void DraftEditor::setSending(TextSlot slot, const Sending &sending)
{
    m_sending.insert(slot, sending);
    emit changed();
}

void DraftEditor::openText(TextSlot slot, const QString &text)
{
    if (isOpen(slot))
        return;
    setText(slot, text);
    emit changed();
}

void DraftEditor::setText(TextSlot slot, const QString &text)
{
    const QString before = std::exchange(m_draft.texts[slot], text);
    emit textChanged(slot, text, before);
}

void DraftEditor::appendParagraph(TextSlot slot, const QString &paragraph)
{
    setText(slot, withParagraph(text(slot), paragraph));
    emit changed();
}

void DraftEditor::closeText(TextSlot slot)
{
    const DraftComment *comment = slot.kind == TextSlot::Kind::DraftComment ? m_draft.comment(slot.id) : nullptr;
    if (comment && comment->body.isEmpty()) {
        removeDraftComment(slot.id);
        return;
    }
    const QString last = m_draft.texts.take(slot);
    m_sending.remove(slot);
    emit textClosed(slot, last);
    emit changed();
}

void DraftEditor::removeDraftComment(qint64 id)
{
    if (!m_draft.comment(id))
        return;
    DraftComment removed = *m_draft.comment(id);
    removed.body = m_draft.latestBody(removed);
    m_draft.texts.remove({TextSlot::Kind::DraftComment, id});
    m_draft.comments.removeIf([&](const DraftComment &comment) { return comment.id == id; });
    emit draftCommentRemoved(removed);
    emit changed();
}

void DraftEditor::setVerdict(Verdict verdict)
{
    if (std::exchange(m_draft.verdict, verdict) != verdict)
        emit verdictChanged(verdict);
}

} // namespace proofdeck
