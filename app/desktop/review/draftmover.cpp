#include "app/desktop/review/draftmover.h"

#include "models/diff/placement.h"
#include "views/widgets/quickpick.h"

namespace proofdeck {

DraftMover::DraftMover(ReviewDocument &document, DraftController &drafts, QWidget &page)
    : m_document(document)
    , m_drafts(drafts)
    , m_page(page)
{
    connect(&document.actions, &DiscussionActions::moveToRequested, this, &DraftMover::moveTo);
    connect(&document.actions, &DiscussionActions::moveRequested, this, [this](qint64 id) {
        m_chosen = id;
        emit choosing();
    });
}

void DraftMover::moveTo(const LineAnchor &anchor)
{
    const auto move = [this, anchor, revision = m_document.revision](qint64 id) {
        if (revision != m_document.revision)
            return;
        m_drafts.placeComment(id, anchor, m_document.placeShown(anchor));
        emit noted(tr("The draft comment is now on %1.").arg(anchor.range.text()));
    };

    const QList<PlacedComment> all = placedComments(m_document.editor.draft(), m_document.editor.placements());
    QList<PlacedComment> lost = all;
    lost.removeIf([](const PlacedComment &placed) { return !placed.placement.isOutdated(); });
    if (const auto chosen = std::exchange(m_chosen, std::nullopt);
        chosen && m_document.editor.draft().comment(*chosen)) {
        move(*chosen);
    } else if (lost.size() == 1) {
        move(lost.first().comment.id);
    } else if (all.isEmpty()) {
        emit noted(tr("You have no draft comment to move."));
    } else {
        const QList<PlacedComment> offered = lost.isEmpty() ? all : lost;
        QList<PickItem> items;
        for (const auto &[comment, placement] : offered)
            items.append({placement.range.text(), comment.body.simplified(), u"pencil"_s});
        QuickPick::open(&m_page, tr("Move which draft comment here?"), items,
                        [=](int picked) { move(offered[picked].comment.id); });
    }
}

} // namespace proofdeck
