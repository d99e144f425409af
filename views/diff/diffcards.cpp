#include "views/diff/diffcards.h"

#include "views/discussion/draftcard.h"
#include "views/discussion/findingcard.h"
#include "views/discussion/questioncard.h"
#include "views/discussion/threadcard.h"

namespace proofdeck {

Card *makeDiffCard(CardContext &context, EntryId entry)
{
    if (entry.kind == EntryId::Kind::Draft)
        return new DraftCard(context, entry.id, DraftCard::Setting::Diff);
    if (entry.kind == EntryId::Kind::Question)
        return new QuestionCard(context, entry.id);
    if (entry.kind == EntryId::Kind::Finding)
        return new FindingCard(context, entry.id);
    return new ThreadCard(context, entry.id, ThreadCard::Setting::Diff);
}

bool hangsUnderLine(const DiffRow &row)
{
    return row.oldIndex >= 0 || row.newIndex >= 0;
}

QMargins diffCardMargins(const DiffScene &scene, int row, const QRect &area)
{
    constexpr int widestCard = 820;
    const DiffRowModel &model = scene.model;
    const DiffRow &at = model.row(row);
    const DiffMetrics::Pane pane = scene.pane(row, area, at.sideNearest(Side::New));
    // A narrow pane cannot hold a composer.
    const bool usesPane = (hangsUnderLine(at) || !model.isSplitAt(row)) && pane.all.width() >= 420;
    const QRect room = (usesPane ? pane.all : DiffMetrics::inner(area)).adjusted(10, 0, -10, 0);
    const int left = usesPane && !model.isSplitAt(row) ? pane.sign.left() : room.left();
    const int right = std::min(room.right(), left + widestCard);
    return {left, model.cardAt(row - 1) ? 0 : 8, area.right() - right, 8};
}

} // namespace proofdeck
