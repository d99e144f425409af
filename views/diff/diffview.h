#pragma once

#include "views/diff/diffpainter.h"
#include "views/discussion/rowscroller.h"

namespace proofdeck {

/// All files as one continuous diff, with threads and drafts under their lines. It paints only the rows in view.
/// `DiffPointer` gives it the mouse, `handleDiffKey` the cursor keys, and `addDiffCommands` the other keys.
class DiffView : public RowScroller
{
    Q_OBJECT

public:
    /// Where the reader is, in terms that outlast a change of the rows.
    struct Position
    {
        RowPlace top;
        int topOffset = 0;
        RowPlace cursor;
        Side side = Side::New;
    };

    DiffView(DiffRowModel &model, CardContext &context);

    [[nodiscard]] DiffRowModel &model() const { return m_model; }
    [[nodiscard]] DiffScene &scene() { return m_scene; }
    [[nodiscard]] const DiffSelection &selection() const { return m_scene.selection; }
    /// The file under the cursor if that is in view, else the one at the top; -1 without files.
    [[nodiscard]] int currentFile();
    /// Where the top file's header is held while its lines scroll. Empty when it is in its own place.
    [[nodiscard]] QRect stickyHeader();
    [[nodiscard]] int topFile() const { return m_model.fileIndexAt(topRow()); }

    /// The newest comment of the thread at the cursor comes before one that the mouse happens to rest on.
    std::optional<qint64> pointedComment() override;

    [[nodiscard]] Position position() const;
    /// It is no jump.
    void setPosition(const Position &position);
    /// Neither the view nor the cursor has left the start.
    [[nodiscard]] bool isAtStart() const { return topRow() == 0 && topOffset() <= 0 && selection().cursor.row <= 0; }
    /// Emits `aboutToJump`, before a move that “Back” should undo.
    void noteJump();
    /// While `move` runs, `aboutToJump` is not emitted.
    void moveSilently(const std::function<void()> &move);

    /// Takes a widget that scrolls with the rows, above the first file. Null for none.
    void setLead(QWidget *lead);
    /// At the top of its context menu.
    void addMenuActions(const QList<QAction *> &actions);
    [[nodiscard]] const QList<QAction *> &menuActions() const { return m_menuActions; }

    void setWraps(bool wraps);
    void setPictures(const FilePtr &file, const QImage &before, const QImage &after);
    /// Absent puts the file's pictures side by side. False if they cannot be slid over each other.
    bool setSlider(int file, std::optional<qreal> position);
    [[nodiscard]] std::optional<qreal> slider(int file) const;
    void setSelection(const DiffSelection &selection);

    /// Moves the cursor there, and scrolls just enough. Ignores -1.
    void moveCursor(int row, bool extend = false);
    /// Moves the cursor there. A row that is out of sight, or low, comes up to where the lines below it show.
    void jumpTo(int row);
    /// Puts the file's header at the top, and the cursor on its first change.
    void showFile(int file);
    /// Opens the card's file if need be. Null if that file is not in the diff.
    Card *showCard(EntryId entry);
    /// Opens its file if need be, and puts the cursor there. Without wrapping, `part` is scrolled into view.
    void showLine(int file, Side side, int number, TextRange part = {});
    /// As `showLine` for the first of them, or `showFile` for line 0.
    void selectLines(int file, const LineRange &lines);
    /// Goes to the other end of the moved block that holds that line. False if none does.
    bool followMove(int row, Side side);
    void toggleFile(int file);
    void toggleViewed(int file);
    /// Asks for a comment on the selected lines or, on a header, on its whole file.
    void commentOnSelection();

signals:
    void commentRequested(const proofdeck::SelectedLines &lines);
    void suggestionRequested(const proofdeck::SelectedLines &lines);
    /// For a draft comment that is elsewhere.
    void moveRequested(const proofdeck::SelectedLines &lines);
    void linkRequested(const proofdeck::SelectedLines &lines, bool opensBrowser);
    void viewedToggled(int file);
    void contextRequested(const proofdeck::FilePtr &file, const QList<proofdeck::Expansion> &expansions);
    void picturesRequested(const proofdeck::FilePtr &file);
    /// For its colours: the whole new version, to be given to `SyntaxColors::correct`.
    void contentRequested(const proofdeck::FilePtr &file);
    void definitionRequested(const proofdeck::SelectedName &name);
    /// The mouse rests on it. `area` is where it is in the viewport.
    void nameHovered(const proofdeck::SelectedName &name, const QRect &area);
    void selectionChanged();
    void aboutToJump();
    /// Says why a command did nothing, or what it did out of sight.
    void noted(const QString &message);

protected:
    int estimateHeight(int row) const override;
    void estimateHeights(int first, std::span<int> heights) const override;
    int measureHeight(int row) override;
    int coveredHeight() const override { return m_scene.metrics.headerHeight; }
    std::optional<EntryId> cardAt(int row) const override { return m_model.cardAt(row); }
    int rowOfCard(EntryId entry) const override { return m_model.rowOfCard(entry); }
    Card *makeCard(EntryId entry) override;
    bool isCardAtLine(int row) const override;
    QMargins cardMargins(int row) const override;

    void changeEvent(QEvent *event) override;
    void repaintAfterScroll(int distance) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void placeLead();
    void holdHeader(int file);
    void followRowChanges();
    void keepPlaceAcrossResets();
    void updateSideways();

    DiffRowModel &m_model;
    DiffScene m_scene;
    /// How far the widest line met so far sticks out, when lines do not wrap.
    int m_overhang = 0;
    Position m_beforeReset;
    bool m_isSilent = false;
    QWidget *m_lead = nullptr;
    /// With the margin above it.
    int m_leadHeight = 0;
    QList<QAction *> m_menuActions;
};

} // namespace proofdeck
