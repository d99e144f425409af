#include "views/diff/diffcommands.h"

#include "models/items/diffnavigation.h"
#include "views/diff/diffview.h"
#include "views/discussion/draftcard.h"
#include "views/widgets/keyactions.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace proofdeck {

namespace {

/// Where a move starts: at the cursor, unless the reader has scrolled away from it.
int startingRow(DiffView &view)
{
    const int cursor = view.selection().cursor.row;
    return view.rowRect(cursor).isValid() ? cursor : std::max(0, view.rowAt(view.stickyHeader().bottom()));
}

void goToLine(DiffView &view, int direction, bool extend)
{
    view.moveCursor(stepLine(view.model(), extend ? view.selection().cursor.row : startingRow(view), direction),
                    extend);
}

void goToChange(DiffView &view, int direction)
{
    view.jumpTo(stepChange(view.model(), startingRow(view), direction));
}

void goToFile(DiffView &view, int direction)
{
    if (const int row = stepFile(view.model(), startingRow(view), direction); row >= 0)
        view.showFile(view.model().fileIndexAt(row));
}

void goToCard(DiffView &view, int direction)
{
    if (const auto card = stepCard(view.model(), startingRow(view), direction))
        view.showCard(*card);
}

void chooseSide(DiffView &view, Side side)
{
    DiffSelection selection = view.selection();
    selection.side = side;
    selection.isText = false;
    view.setSelection(selection);
}

void showMoreContext(DiffView &view, bool wholeFile)
{
    const int row = startingRow(view);
    const FilePtr file = view.model().fileAt(row);
    if (!view.model().hasFiles() || file->hunks.empty() || !file->hasSide(Side::Old) || !file->hasSide(Side::New))
        return;
    const DiffRow &at = view.model().row(row);
    const int hunk = static_cast<int>(&file->hunkOf(std::max({0, at.oldIndex, at.newIndex})) - file->hunks.data());
    QList<Expansion> expansions{{hunk, 0, Expansion::step}, {hunk + 1, Expansion::step, 0}};
    if (wholeFile) {
        expansions.clear();
        for (int gap = 0; gap <= std::ssize(file->hunks); ++gap)
            expansions.append({gap, Expansion::everything, Expansion::everything});
    }
    emit view.contextRequested(file, expansions);
}

Card *cardAtCursor(DiffView &view, EntryId::Kind kind)
{
    const auto entry = cardNear(view.model(), view.selection().cursor.row, kind);
    return entry ? view.revealCard(*entry) : nullptr;
}

void commentAtCursor(DiffView &view)
{
    const auto card = view.model().cardAt(view.selection().cursor.row);
    if (card && card->kind == EntryId::Kind::Draft)
        view.revealCard(*card)->compose();
    else
        view.commentOnSelection();
}

void replyAtCursor(DiffView &view)
{
    if (Card *card = cardAtCursor(view, EntryId::Kind::Thread))
        card->compose();
}

void deleteDraftAtCursor(DiffView &view)
{
    if (auto *card = qobject_cast<DraftCard *>(cardAtCursor(view, EntryId::Kind::Draft)))
        card->remove();
}

void suggestAtCursor(DiffView &view)
{
    if (const auto lines = selectedLines(view.model(), view.selection()))
        emit view.suggestionRequested(*lines);
}

void linkToSelection(DiffView &view, bool opensBrowser)
{
    const FilePtr file = view.model().fileAt(startingRow(view));
    const SelectedLines whole{file, file->hasSide(Side::New) ? Side::New : Side::Old};
    emit view.linkRequested(selectedLines(view.model(), view.selection()).value_or(whole), opensBrowser);
}

void markViewedAndGoOn(DiffView &view)
{
    const DiffRowModel &model = view.model();
    const int file = view.currentFile();
    view.toggleViewed(file);
    for (int step = 1; model.isViewed(file) && step < model.fileCount(); ++step) {
        if (const int next = (file + step) % model.fileCount(); !model.isViewed(next)) {
            view.showFile(next);
            return;
        }
    }
}

void goToOtherEnd(DiffView &view)
{
    const int row = view.selection().cursor.row;
    view.followMove(row, view.model().row(row).sideNearest(view.selection().side));
}

void switchPictures(DiffView &view)
{
    view.setSlider(view.currentFile(), view.slider(view.currentFile()) ? std::nullopt : std::optional(0.5));
}

void copySelection(DiffView &view)
{
    QGuiApplication::clipboard()->setText(selectedText(view.model(), view.selection()));
}

void copyPath(DiffView &view)
{
    QGuiApplication::clipboard()->setText(view.model().diff().files()[view.currentFile()]->path);
}

} // namespace

PageCommands addDiffCommands(DiffView &view, QWidget &scope)
{
    const auto add = [&](const QString &text, const QKeySequence &key, auto run, auto... arguments) {
        return addKeyAction(&scope, text, key.isEmpty() ? QList<QKeySequence>() : QList{key},
                            [&view, run, arguments...] {
                                if (view.model().rowCount() == 0)
                                    return;
                                view.setFocus();
                                run(view, arguments...);
                            });
    };

    PageCommands commands;
    const QList<QAction *> cursor{
        add(Tr::tr("Next Line"), Qt::Key_J, goToLine, 1, false),
        add(Tr::tr("Previous Line"), Qt::Key_K, goToLine, -1, false),
        add(Tr::tr("Select Down"), Qt::SHIFT | Qt::Key_J, goToLine, 1, true),
        add(Tr::tr("Select Up"), Qt::SHIFT | Qt::Key_K, goToLine, -1, true),
        add(Tr::tr("Old Side"), Qt::Key_H, chooseSide, Side::Old),
        add(Tr::tr("New Side"), Qt::Key_L, chooseSide, Side::New),
    };
    commands.go = {
        submenuAction(&scope, Tr::tr("Move the Line Cursor"), cursor),
        add(Tr::tr("Next Change"), Qt::Key_N, goToChange, 1),
        add(Tr::tr("Previous Change"), Qt::Key_P, goToChange, -1),
        add(Tr::tr("Next File"), Qt::Key_BracketRight, goToFile, 1),
        add(Tr::tr("Previous File"), Qt::Key_BracketLeft, goToFile, -1),
        add(Tr::tr("Next Thread"), Qt::Key_BraceRight, goToCard, 1),
        add(Tr::tr("Previous Thread"), Qt::Key_BraceLeft, goToCard, -1),
        add(Tr::tr("Go to Other End of Moved Code"), Qt::Key_M, goToOtherEnd),
    };
    QList<QAction *> copying{
        add(Tr::tr("Copy"), QKeySequence::Copy, copySelection),
        add(Tr::tr("Copy File Path"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, copyPath),
    };
    commands.view = {
        add(Tr::tr("Collapse or Open File"), Qt::Key_X, [](DiffView &at) { at.toggleFile(at.currentFile()); })};
    if (view.scene().takesComments) {
        commands.view += {add(Tr::tr("Show More Context"), Qt::Key_E, showMoreContext, false),
                          add(Tr::tr("Show Whole File"), Qt::SHIFT | Qt::Key_E, showMoreContext, true),
                          add(Tr::tr("Compare Pictures with a Slider"), Qt::Key_I, switchPictures)};
        copying += {add(Tr::tr("Copy Permalink"), Qt::Key_Y, linkToSelection, false),
                    add(Tr::tr("Open Lines in Browser"), Qt::Key_O, linkToSelection, true)};
        commands.review = {
            add(Tr::tr("Comment on Selected Lines"), Qt::Key_C, commentAtCursor),
            add(Tr::tr("Suggest a Change"), Qt::Key_S, suggestAtCursor),
            add(Tr::tr("Reply to Thread"), Qt::Key_R, replyAtCursor),
            add(Tr::tr("Delete Draft Comment"), Qt::Key_Delete, deleteDraftAtCursor),
            add(Tr::tr("Mark Viewed and Go to Next File"), Qt::Key_V, markViewedAndGoOn),
        };
    }

    const QList<QAction *> offered =
        commands.review.mid(0, 2) + copying + QList{separatorAction(&scope)} + commands.view.mid(0, 3);
    view.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&view, &QWidget::customContextMenuRequested, &scope, [&view, offered](QPoint point) {
        QMenu *menu = popupMenu(&view);
        menu->addActions(offered);
        menu->popup(view.viewport()->mapToGlobal(point));
    });
    commands.review += QList{separatorAction(&scope)} + copying;
    return commands;
}

} // namespace proofdeck
