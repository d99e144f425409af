#include "models/items/diffselection.h"

#include "models/code/names.h"

namespace proofdeck {

TextRange DiffSelection::textIn(int row, int length) const
{
    if (!hasText() || !covers(row))
        return {};
    const int from = row == first().row ? std::min(first().column, length) : 0;
    const int to = row == last().row ? std::min(last().column, length) : length;
    return {from, to - from};
}

std::optional<SelectedLines> selectedLines(const DiffRowModel &model, const DiffSelection &selection)
{
    if (selection.cursor.row < 0)
        return std::nullopt;
    const DiffRow &cursor = model.row(selection.cursor.row);
    const Side side = cursor.sideNearest(selection.side);
    if (cursor.index(side) < 0)
        return std::nullopt;

    const int fileIndex = model.fileIndexAt(selection.cursor.row);
    const FilePtr &file = model.fileAt(selection.cursor.row);
    const Hunk &hunk = file->hunkOf(cursor.index(side));
    const int number = file->lines[cursor.index(side)].number(side);
    SelectedLines lines{file, side, number, number};
    const int end = std::min(selection.last().row + 1, model.headerRow(fileIndex + 1));
    for (int row = std::max(selection.first().row, model.headerRow(fileIndex)); row < end; ++row) {
        if (const int index = model.row(row).index(side); index >= hunk.begin && index < hunk.end) {
            lines.first = std::min(lines.first, file->lines[index].number(side));
            lines.last = std::max(lines.last, file->lines[index].number(side));
        }
    }
    return lines;
}

QString selectedText(const DiffRowModel &model, const DiffSelection &selection)
{
    QStringList parts;
    for (int row = std::max(0, selection.first().row); row <= selection.last().row; ++row) {
        const DiffRow &at = model.row(row);
        const bool keepsToPane = model.isSplitAt(row) && selection.start.row != selection.cursor.row;
        const int index = at.index(keepsToPane ? selection.side : at.sideNearest(selection.side));
        if (at.kind != DiffRow::Kind::Line || index < 0)
            continue;
        const QString text = model.fileAt(row)->text(index);
        const TextRange range = selection.textIn(row, static_cast<int>(text.size()));
        parts.append(selection.hasText() ? text.mid(range.offset, range.length) : text);
    }
    return parts.join(u'\n');
}

SelectedLines wholeFile(const FilePtr &file)
{
    return {file, file->hasSide(Side::New) ? Side::New : Side::Old};
}

std::optional<SelectedName> nameAt(const DiffRowModel &model, int row, Side side, int column)
{
    const DiffRow &at = model.row(row);
    if (at.kind != DiffRow::Kind::Line)
        return std::nullopt;
    side = at.sideNearest(side);
    const FilePtr &file = model.fileAt(row);
    const QString text = file->text(at.index(side));
    const TextRange name = nameAt(text, column);
    if (name.length == 0)
        return std::nullopt;
    return SelectedName{file, side, file->lines[at.index(side)].number(side), text.sliced(name.offset, name.length),
                        name.offset};
}

QList<SelectedName> selectedNames(const DiffRowModel &model, const DiffSelection &selection)
{
    constexpr qsizetype mostNames = 200;
    const int row = selection.cursor.row;
    if (row < 0 || model.row(row).kind != DiffRow::Kind::Line)
        return {};
    const Side side = model.row(row).sideNearest(selection.side);
    const FilePtr &file = model.fileAt(row);
    const int line = file->lines[model.row(row).index(side)].number(side);
    if (const QString text = selectedText(model, selection).trimmed();
        selection.hasText() && selection.start.row == row && !text.isEmpty())
        return {{file, side, line, text, selection.first().column}};
    if (const auto clicked = selection.isText ? nameAt(model, row, side, selection.cursor.column) : std::nullopt)
        return {*clicked};

    const QString text = file->text(model.row(row).index(side));
    QList<SelectedName> names;
    for (const TextRange &range : namesIn(text).mid(0, mostNames)) {
        const QString name = text.sliced(range.offset, range.length);
        if (std::ranges::count(names, name, &SelectedName::name) == 0)
            names.append({file, side, line, name, range.offset});
    }
    return names;
}

} // namespace proofdeck
