#pragma once

#include "models/items/filetreemodel.h"
#include "views/diff/diffcommands.h"
#include "views/diff/diffview.h"
#include "views/widgets/lazystack.h"

#include <QActionGroup>
#include <QSplitter>
#include <QTimer>

namespace proofdeck {

class ChipRow;
class FileTree;
class FindBar;
class FindingsBanner;
class StatePane;

/// The file tree beside the diff, with the actions of both.
class FilesPane : public QWidget
{
    Q_OBJECT

public:
    struct Options
    {
        bool split = false;
        bool wraps = true;
        int treeWidth = 280;
        bool hidesWhitespace = false;
        bool usesReadingOrder = true;
    };

    FilesPane(DiffRowModel &rows, CardContext &context, const Options &options, bool takesComments);

    [[nodiscard]] DiffView &view() const { return *m_view; }
    /// Shown while the diff has no files.
    [[nodiscard]] StatePane &placeholder() const { return *m_placeholder; }
    [[nodiscard]] const PageCommands &commands() const { return m_commands; }
    /// The totals and the layout switches, for the owner to put in its header.
    [[nodiscard]] QWidget *toolBar() const { return m_toolBar; }

    /// Across the top, also while there are no files.
    void addBar(QWidget *bar);
    void setTreeShown(bool shown);
    void setPins(const QList<Pin> &pins);
    /// All but the tree's width. It does not emit `optionsChanged`.
    void setOptions(const Options &options);

    /// Lets the reader choose between that order and the tree.
    void offerReadingOrder();
    /// Unless it may move the reader, a new order waits until they ask for it.
    void setReadingOrder(const QStringList &order, bool mayMove);

    /// Offers its files by name, and after them those of `others` that it lacks.
    void pickFile(const QStringList &others = {}, const std::function<void(const QString &)> &openOther = {});

signals:
    void optionsChanged(const proofdeck::FilesPane::Options &options);
    /// The reader has picked one of its files, so it must come to the front.
    void showRequested();

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void addLayoutActions();
    void addGoActions();
    /// Made on first use.
    FindBar &findBar();
    void addOrderActions();
    void applyOrder();
    void showFront();
    void showFiles();
    void showProgress();
    void setActionsEnabled(bool enabled);

    DiffRowModel &m_rows;
    FileTreeModel *m_treeModel = new FileTreeModel(this);
    Options m_options;
    DiffView *m_view;
    FileTree *m_tree;
    StatePane *m_placeholder;
    FindBar *m_findBar = nullptr;
    FindingsBanner *m_findings;
    QVBoxLayout *m_layout;
    QVBoxLayout *m_readingColumn = nullptr;
    QSplitter *m_splitter = new QSplitter;
    LazyStack *m_stack = new LazyStack;
    QWidget *m_toolBar = new QWidget(this);
    ChipRow *m_totals;
    ChipRow *m_progress;
    QAction *m_unified = nullptr;
    QAction *m_split = nullptr;
    QAction *m_wrap = nullptr;
    QAction *m_whitespace = nullptr;
    QAction *m_inReadingOrder = nullptr;
    QAction *m_inTree = nullptr;
    QWidget *m_orderBar = new QWidget;
    QWidget *m_sortNow = nullptr;
    QStringList m_readingOrder;
    PageCommands m_commands;
    /// While a diff streams in, the tree is rebuilt a few times and not once per piece.
    QTimer m_treeDelay;
};

} // namespace proofdeck
