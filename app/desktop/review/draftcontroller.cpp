#include "app/desktop/review/draftcontroller.h"

#include "models/diff/placement.h"

namespace proofdeck {

DraftController::DraftController(ReviewDocument &document) : m_document(document)
{
    const DraftEditor *editor = &document.editor;
    connect(editor, &DraftEditor::textChanged, this, &DraftController::storeText);
    connect(editor, &DraftEditor::textClosed, this, [this](TextSlot slot, const QString &last) {
        const QString stored = m_unsaved.contains(slot) ? m_unsaved.take(slot).before : last;
        succeeded(store().closeText(slot, stored));
    });
    connect(editor, &DraftEditor::draftCommentRemoved, this, [this](const DraftComment &comment) {
        m_unsaved.remove(comment.slot());
        if (succeeded(store().removeComment(comment.id)) && !isBlank(comment.body)) {
            m_deleted.append(comment);
            emit commentDeleted();
        }
    });
    connect(editor, &DraftEditor::verdictChanged, this,
            [this](Verdict verdict) { succeeded(store().setVerdict(verdict)); });
    // This also comes once a minute, so a store that has recovered is noticed without a keystroke.
    connect(&document.cards, &CardContext::changed, this, &DraftController::flush);
    connect(&document.actions, &DiscussionActions::addToReviewRequested, this, &DraftController::finishComment);
}

DraftController::~DraftController()
{
    // A last try, with nobody left to tell.
    for (const auto &[slot, unsaved] : m_unsaved.asKeyValueRange())
        std::ignore = store().changeText(slot, unsaved.before, unsaved.text);
    if (const ReviewDraft &draft = m_document.editor.draft(); draft.writtenComments().size() < draft.comments.size())
        std::ignore = store().removeBlankComments();
}

std::optional<qint64> DraftController::commentOn(const LineAnchor &anchor)
{
    const Placement placement = m_document.placeShown(anchor);
    for (const DraftComment &comment : m_document.editor.draft().comments) {
        if (placementOf(comment, m_document.editor.placements()) == placement)
            return comment.id;
    }
    return addComment(anchor, placement);
}

std::optional<qint64> DraftController::beginComment(const LineAnchor &anchor)
{
    return addComment(anchor, std::nullopt);
}

void DraftController::placeComment(qint64 id, const LineAnchor &anchor, const Placement &placement)
{
    ReviewDraft draft = m_document.editor.draft();
    const auto comment = std::ranges::find(draft.comments, id, &DraftComment::id);
    if (comment == draft.comments.end() || !succeeded(store().setAnchor(id, anchor)))
        return;
    comment->anchor = anchor;
    DraftPlacements placements = m_document.editor.placements();
    placements.insert(id, placement);
    m_document.editor.setDraft(draft, placements);
}

std::optional<qint64> DraftController::undoDelete()
{
    if (m_deleted.isEmpty())
        return std::nullopt;
    const DraftComment deleted = m_deleted.last();
    const auto id = store().addComment(deleted.anchor, deleted.body, deleted.agent);
    if (!id) {
        emit failed(id.error());
        return std::nullopt;
    }
    m_deleted.removeLast();
    // The editor knows where it lay until the next load.
    if (DraftPlacements placements = m_document.editor.placements(); placements.contains(deleted.id)) {
        placements.insert(*id, placements.value(deleted.id));
        m_document.editor.setDraft(m_document.editor.draft(), placements);
    }
    reload();
    return *id;
}

void DraftController::reload()
{
    const auto stored = store().load();
    if (!stored) {
        emit failed(stored.error());
        return;
    }
    // A comment that somebody else added on this very head need not wait for a load to find its line.
    DraftPlacements placements = m_document.editor.placements();
    for (const DraftComment &comment : stored->comments) {
        if (const auto placed = placements.contains(comment.id)
                ? std::nullopt
                : placeWithoutFiles(m_document.wholeDiff(), m_document.revision, comment.anchor))
            placements.insert(comment.id, *placed);
    }
    m_document.editor.setDraft(withUnsaved(*stored), placements);
}

bool DraftController::isStale() const
{
    const auto stored = store().load();
    return stored && withUnsaved(*stored) != m_document.editor.draft();
}

ReviewDraft DraftController::withUnsaved(ReviewDraft stored) const
{
    for (const auto &[slot, unsaved] : m_unsaved.asKeyValueRange())
        stored.texts.insert(slot, unsaved.text);
    return stored;
}

std::optional<qint64> DraftController::addComment(const LineAnchor &anchor, const std::optional<Placement> &placement)
{
    const auto id = store().addComment(anchor, {});
    if (!id) {
        emit failed(id.error());
        return std::nullopt;
    }
    ReviewDraft draft = m_document.editor.draft();
    DraftPlacements placements = m_document.editor.placements();
    draft.comments.append({*id, anchor, {}});
    if (placement)
        placements.insert(*id, *placement);
    m_document.editor.setDraft(draft, placements);
    return *id;
}

void DraftController::storeText(TextSlot slot, const QString &text, const QString &before)
{
    m_unsaved.insert(slot, {m_unsaved.contains(slot) ? m_unsaved[slot].before : before, text});
    flush();
}

bool DraftController::flush()
{
    while (!m_unsaved.isEmpty()) {
        const TextSlot slot = m_unsaved.firstKey();
        const Unsaved unsaved = m_unsaved.first();
        const auto stored = store().changeText(slot, unsaved.before, unsaved.text);
        if (!stored) {
            emit failed(stored.error());
            return false;
        }
        m_unsaved.remove(slot);
        if (*stored != unsaved.text)
            reload();
    }
    return true;
}

void DraftController::finishComment(TextSlot slot)
{
    if (!succeeded(store().finishComment(slot.id, m_document.editor.text(slot))))
        return;
    m_unsaved.remove(slot);
    reload();
}

bool DraftController::succeeded(const Result<> &result)
{
    if (!result)
        emit failed(result.error());
    return result.has_value();
}

} // namespace proofdeck
