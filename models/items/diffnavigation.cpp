#include "models/items/diffnavigation.h"

#include "models/diff/filenotice.h"

namespace proofdeck {

namespace {

template<typename Accept>
int findRow(const DiffRowModel &model, int from, int direction, Accept accept)
{
    for (int row = from + direction; row >= 0 && row < model.rowCount(); row += direction) {
        if (accept(row))
            return row;
    }
    return -1;
}

bool isChangedLine(const DiffRowModel &model, int row)
{
    const DiffRow &at = model.row(row);
    return at.kind == DiffRow::Kind::Line && at.oldIndex != at.newIndex;
}

bool startsChange(const DiffRowModel &model, int row)
{
    const auto isNoCard = [&](int other) { return model.row(other).kind != DiffRow::Kind::Card; };
    return isChangedLine(model, row) && !isChangedLine(model, findRow(model, row, -1, isNoCard));
}

bool showsLines(const DiffRowModel &model, int file)
{
    return !model.isCollapsed(file) && showsHunks(*model.diff().files()[file]);
}

} // namespace

int stepLine(const DiffRowModel &model, int from, int direction)
{
    return findRow(model, from, direction, [&](int row) {
        const DiffRow::Kind kind = model.row(row).kind;
        return kind == DiffRow::Kind::Line
            || (kind == DiffRow::Kind::FileHeader && !showsLines(model, model.fileIndexAt(row)));
    });
}

int stepChange(const DiffRowModel &model, int from, int direction)
{
    return findRow(model, from, direction, [&](int row) { return startsChange(model, row); });
}

int stepFile(const DiffRowModel &model, int from, int direction)
{
    const int file = model.fileIndexAt(from) + direction;
    return file >= 0 && file < model.fileCount() ? firstChangeIn(model, file) : -1;
}

int firstChangeIn(const DiffRowModel &model, int file)
{
    const int change = showsLines(model, file) ? stepChange(model, model.headerRow(file), 1) : -1;
    return change >= 0 && change < model.headerRow(file + 1) ? change : model.headerRow(file);
}

std::optional<EntryId> stepCard(const DiffRowModel &model, int from, int direction,
                                const std::function<bool(EntryId)> &accept)
{
    const auto hiddenPins = [&](int row) {
        const int file = model.fileIndexAt(row);
        QList<Pin> pins = model.row(row).kind == DiffRow::Kind::FileEnd && model.isCollapsed(file) ? model.pinsIn(file)
                                                                                                   : QList<Pin>();
        pins.removeIf([&](const Pin &pin) { return accept && !accept(pin.entry); });
        return pins;
    };
    const int row = findRow(model, from, direction, [&](int at) {
        const auto card = model.cardAt(at);
        return card ? !accept || accept(*card) : !hiddenPins(at).isEmpty();
    });
    if (row < 0)
        return std::nullopt;
    if (const auto card = model.cardAt(row))
        return card;
    const QList<Pin> pins = hiddenPins(row);
    const auto order = [&](const Pin &pin) {
        return direction * (pin.placement.isOutdated() ? 0 : pin.placement.range.last);
    };
    return std::ranges::min(pins, {}, order).entry;
}

std::optional<EntryId> cardNear(const DiffRowModel &model, int row, EntryId::Kind kind)
{
    if (row < 0)
        return std::nullopt;
    if (const auto card = model.cardAt(row); card && card->kind == kind)
        return card;
    while (model.cardAt(row))
        --row;
    // A file's last row is never a card, so this stays in range.
    for (++row; row < model.rowCount() && model.cardAt(row); ++row) {
        if (model.cardAt(row)->kind == kind)
            return model.cardAt(row);
    }
    return std::nullopt;
}

} // namespace proofdeck
