#include "app/desktop/draftkeeper.h"

#include "models/diff/placement.h"

namespace proofdeck {

DraftKeeper::DraftKeeper(TopicDocument &document)
    : m_document(document)
    , m_store(document.services.database, document.ref)
{
    const DiscussionHub *hub = &document.hub;
    connect(hub, &DiscussionHub::textChanged, this, &DraftKeeper::storeText);
    connect(hub, &DiscussionHub::textClosed, this, [this](TextSlot slot) {
        m_unsaved.remove(slot);
        succeeded(m_store.removeText(slot));
    });
    connect(hub, &DiscussionHub::draftCommentRemoved, this, [this](const DraftComment &comment) {
        m_unsaved.remove(comment.slot());
        if (succeeded(m_store.removeComment(comment.id)) && !isBlank(comment.body)) {
            m_deleted.append(comment);
            emit commentDeleted();
        }
    });
    connect(hub, &DiscussionHub::verdictChanged, this,
            [this](Verdict verdict) { succeeded(m_store.setVerdict(verdict)); });
    // The hub also says this once a minute, so a store that has recovered is noticed without a keystroke.
    connect(hub, &DiscussionHub::changed, this, &DraftKeeper::flush);
    connect(hub, &DiscussionHub::sendRequested, this, &DraftKeeper::finishComment);
}

DraftKeeper::~DraftKeeper()
{
    if (const ReviewDraft &draft = m_document.hub.draft(); draft.writtenComments().size() < draft.comments.size())
        std::ignore = m_store.removeBlankComments();
}

std::optional<qint64> DraftKeeper::commentOn(const LineAnchor &anchor)
{
    const Placement placement = placeLines(m_document.pullDiff(), anchor.range);
    ReviewDraft draft = m_document.hub.draft();
    DraftPlacements placements = m_document.hub.placements();
    for (const DraftComment &comment : std::as_const(draft.comments)) {
        if (placementOf(comment, placements) == placement)
            return comment.id;
    }

    const auto id = m_store.addComment(anchor, {});
    if (!id) {
        emit failed(id.error());
        return std::nullopt;
    }
    draft.comments.append({*id, anchor, {}});
    placements.insert(*id, placement);
    m_document.hub.setDraft(draft, placements);
    return *id;
}

std::optional<qint64> DraftKeeper::undoDelete()
{
    if (m_deleted.isEmpty())
        return std::nullopt;
    const DraftComment deleted = m_deleted.last();
    const auto id = m_store.addComment(deleted.anchor, deleted.body, deleted.agent);
    if (!id) {
        emit failed(id.error());
        return std::nullopt;
    }
    m_deleted.removeLast();
    // The hub knows where it lay until the next load.
    if (DraftPlacements placements = m_document.hub.placements(); placements.contains(deleted.id)) {
        placements.insert(*id, placements.value(deleted.id));
        m_document.hub.setDraft(m_document.hub.draft(), placements);
    }
    reload();
    return *id;
}

void DraftKeeper::reload()
{
    const auto stored = m_store.load();
    if (!stored) {
        emit failed(stored.error());
        return;
    }
    // A comment that somebody else added on this very head need not wait for a load to find its line.
    DraftPlacements placements = m_document.hub.placements();
    for (const DraftComment &comment : stored->comments) {
        if (const auto placed = placements.contains(comment.id)
                ? std::nullopt
                : placeWithoutFiles(m_document.pullDiff(), m_document.revision, comment.anchor))
            placements.insert(comment.id, *placed);
    }
    m_document.hub.setDraft(withUnsaved(*stored), placements);
}

bool DraftKeeper::isStale() const
{
    const auto stored = m_store.load();
    return stored && withUnsaved(*stored) != m_document.hub.draft();
}

ReviewDraft DraftKeeper::withUnsaved(ReviewDraft stored) const
{
    stored.texts.insert(m_unsaved);
    return stored;
}

void DraftKeeper::storeText(TextSlot slot, const QString &text)
{
    m_unsaved.insert(slot, text);
    flush();
}

bool DraftKeeper::flush()
{
    for (const TextSlot &unsaved : m_unsaved.keys()) {
        if (!succeeded(m_store.setText(unsaved, m_unsaved.value(unsaved))))
            return false;
        m_unsaved.remove(unsaved);
    }
    return true;
}

void DraftKeeper::finishComment(TextSlot slot)
{
    if (slot.kind != TextSlot::Kind::DraftComment
        || !succeeded(m_store.finishComment(slot.id, m_document.hub.draft().texts.value(slot))))
        return;
    m_unsaved.remove(slot);
    reload();
}

bool DraftKeeper::succeeded(const Result<> &result)
{
    if (!result)
        emit failed(result.error());
    return result.has_value();
}

} // namespace proofdeck
