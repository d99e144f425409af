#include "views/diff/bookmark.h"

#include "models/diff/commonruns.h"

namespace proofdeck {

namespace {

QList<QByteArrayView> linesOf(const FileDiff &file)
{
    QList<QByteArrayView> lines;
    for (int index = 0; index < std::ssize(file.lines); ++index)
        lines.append(file.bytes(index));
    return lines;
}

/// The index in `now` of that line of `then`. One that was itself changed keeps its distance from the line above.
int followLine(const FileDiff &then, const FileDiff &now, int index)
{
    int found = index;
    for (const CommonRun &run : commonRuns(linesOf(then), linesOf(now))) {
        if (run.oldIndex > index)
            return std::min(found, run.newIndex);
        found = run.newIndex + index - run.oldIndex;
        if (index < run.oldIndex + run.length)
            break;
    }
    return std::min(found, static_cast<int>(now.lines.size()) - 1);
}

} // namespace

Bookmark::Bookmark(const DiffView &view)
    : m_position(view.position())
    , m_selection(view.selection())
    , m_wasAtStart(view.isAtStart())
    , m_top(markOf(view.model(), view.topRow()))
    , m_start(markOf(view.model(), m_selection.start.row))
    , m_cursor(markOf(view.model(), m_selection.cursor.row))
{
}

void Bookmark::restore(DiffView &view) const
{
    const DiffRowModel &model = view.model();
    if (model.rowCount() == 0)
        return;
    DiffView::Position position = m_position;
    position.top = model.placeOf(m_wasAtStart ? 0 : rowOf(model, m_top));
    view.setPosition(position);

    DiffSelection selection = m_selection;
    selection.start.row = m_wasAtStart ? 0 : rowOf(model, m_start);
    selection.cursor.row = m_wasAtStart ? 0 : rowOf(model, m_cursor);
    // Its columns may count in other text.
    selection.isText = selection.isText && model.fileAt(selection.cursor.row) == m_cursor.file;
    view.setSelection(selection);
}

Bookmark::Mark Bookmark::markOf(const DiffRowModel &model, int row)
{
    return {model.placeOf(row), row >= 0 && row < model.rowCount() ? model.fileAt(row) : nullptr};
}

int Bookmark::rowOf(const DiffRowModel &model, const Mark &mark)
{
    const RowKey &key = mark.place.key;
    const int file = mark.file ? model.diff().indexOf(mark.place.path, Side::New) : -1;
    const FilePtr now = model.diff().files().value(file);
    if (!now || now == mark.file || now->lines.empty() || key.kind != DiffRow::Kind::Line)
        return model.rowNearest(mark.place);

    const int index =
        key.newNumber > 0 ? mark.file->indexOf(Side::New, key.newNumber) : mark.file->indexOf(Side::Old, key.oldNumber);
    const DiffLine &line = now->lines[followLine(*mark.file, *now, std::max(index, 0))];
    const Side side = line.newNumber > 0 ? Side::New : Side::Old;
    const int row = model.rowOfLine(file, side, line.number(side));
    return row >= 0 ? row : model.rowNearest(mark.place);
}

} // namespace proofdeck
