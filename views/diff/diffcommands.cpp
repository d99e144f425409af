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
    if (const int row = stepChange(view.model(), startingRow(view), direction); row >= 0)
        view.jumpTo(row);
    else
        emit view.noted(direction > 0 ? Tr::tr("There is no change below.") : Tr::tr("There is no change above."));
}

void goToFile(DiffView &view, int direction)
{
    if (const int row = stepFile(view.model(), startingRow(view), direction); row >= 0)
        view.showFile(view.model().fileIndexAt(row));
    else
        emit view.noted(direction > 0 ? Tr::tr("This is the last file.") : Tr::tr("This is the first file."));
}

void goToCard(DiffView &view, int direction)
{
    if (const auto card = stepCard(view.model(), startingRow(view), direction))
        view.showCard(*card);
    else
        emit view.noted(direction > 0 ? Tr::tr("There is no thread below.") : Tr::tr("There is no thread above."));
}

void chooseSide(DiffView &view, Side side)
{
    DiffSelection selection = view.selection();
    selection.side = side;
    selection.isText = false;
    view.setSelection(selection);
}

void showMoreContext(DiffView &view, bool showsAll)
{
    const int row = startingRow(view);
    const FilePtr file = view.model().fileAt(row);
    if (!view.model().hasFiles() || file->hunks.empty() || !file->hasSide(Side::Old) || !file->hasSide(Side::New)) {
        emit view.noted(Tr::tr("There are no more lines of this file to show here."));
        return;
    }
    const DiffRow &at = view.model().row(row);
    const int hunk = static_cast<int>(&file->hunkOf(std::max({0, at.oldIndex, at.newIndex})) - file->hunks.data());
    QList<Expansion> expansions{{hunk, 0, Expansion::step}, {hunk + 1, Expansion::step, 0}};
    if (showsAll) {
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

void commentOnFile(DiffView &view)
{
    emit view.commentRequested(wholeFile(view.model().fileAt(startingRow(view))));
}

void moveDraftHere(DiffView &view)
{
    const FilePtr file = view.model().fileAt(view.selection().cursor.row);
    emit view.moveRequested(selectedLines(view.model(), view.selection()).value_or(wholeFile(file)));
}

void foldFormatting(DiffView &view)
{
    QList<int> files;
    for (const QString &path : std::as_const(view.scene().onlyFormatted))
        files.append(view.model().diff().indexOf(path, Side::New));
    const bool folds = !std::ranges::all_of(files, [&](int file) { return view.model().isCollapsed(file); });
    for (const int file : files)
        view.model().setCollapsed(file, folds);
    const int count = static_cast<int>(files.size());
    emit view.noted(count == 0  ? Tr::tr("No file was found to change in its formatting alone.")
                        : folds ? Tr::tr("Collapsed %n files that change only in formatting.", nullptr, count)
                                : Tr::tr("Opened %n files that change only in formatting.", nullptr, count));
}

void replyAtCursor(DiffView &view)
{
    if (Card *card = cardAtCursor(view, EntryId::Kind::Thread))
        card->compose();
    else
        emit view.noted(Tr::tr("This line has no thread. Press } to go to the next one."));
}

void deleteDraftAtCursor(DiffView &view)
{
    if (auto *card = qobject_cast<DraftCard *>(cardAtCursor(view, EntryId::Kind::Draft)))
        card->remove();
    else
        emit view.noted(Tr::tr("This line has no draft comment."));
}

void suggestAtCursor(DiffView &view)
{
    if (const auto lines = selectedLines(view.model(), view.selection()))
        emit view.suggestionRequested(*lines);
    else
        emit view.noted(Tr::tr("Select the lines to replace first."));
}

void linkToSelection(DiffView &view, bool opensBrowser)
{
    const FilePtr file = view.model().fileAt(startingRow(view));
    emit view.linkRequested(selectedLines(view.model(), view.selection()).value_or(wholeFile(file)), opensBrowser);
}

void markViewedAndGoOn(DiffView &view)
{
    const DiffRowModel &model = view.model();
    const int file = view.currentFile();
    view.toggleViewed(file);
    for (int step = 1; model.isViewed(file) && step < model.fileCount(); ++step) {
        if (const int next = (file + step) % model.fileCount(); model.takesViewedMark(next) && !model.isViewed(next)) {
            view.showFile(next);
            return;
        }
    }
}

void goToOtherEnd(DiffView &view)
{
    const int row = view.selection().cursor.row;
    if (!view.followMove(row, view.model().row(row).sideNearest(view.selection().side)))
        emit view.noted(Tr::tr("This line was not moved."));
}

void switchPictures(DiffView &view)
{
    if (!view.setSlider(view.currentFile(), view.slider(view.currentFile()) ? std::nullopt : std::optional(0.5)))
        emit view.noted(Tr::tr("This file has no two pictures to compare."));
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
                                if (view.model().rowCount() == 0) {
                                    emit view.noted(Tr::tr("There are no files here."));
                                    return;
                                }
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
            add(Tr::tr("Comment on Whole File"), Qt::SHIFT | Qt::Key_C, commentOnFile),
            add(Tr::tr("Reply to Thread"), Qt::Key_R, replyAtCursor),
            add(Tr::tr("Move a Draft Comment to Selected Lines"), Qt::SHIFT | Qt::Key_M, moveDraftHere),
            add(Tr::tr("Delete Draft Comment"), Qt::Key_Delete, deleteDraftAtCursor),
            add(Tr::tr("Mark Viewed and Go to Next File"), Qt::Key_V, markViewedAndGoOn),
        };
    }

    view.addMenuActions(commands.review.mid(0, 3) + copying + QList{separatorAction(&scope)} + commands.view.mid(0, 3));
    commands.view.append(add(Tr::tr("Collapse Reformatted Files"), Qt::SHIFT | Qt::Key_X, foldFormatting));
    view.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&view, &QWidget::customContextMenuRequested, &scope, [&view](QPoint point) {
        QMenu *menu = popupMenu(&view);
        menu->addActions(view.menuActions());
        menu->popup(view.viewport()->mapToGlobal(point));
    });
    commands.review += QList{separatorAction(&scope)} + copying;
    return commands;
}

} // namespace proofdeck
