#include "views/diff/filespane.h"

#include "views/common/chiprow.h"
#include "views/common/icons.h"
#include "views/common/statepane.h"
#include "views/diff/filetree.h"

namespace proofdeck {

FilesPane::FilesPane(DiffRowModel &rows, DiscussionHub &hub, const Options &options, bool takesComments)
    : m_rows(rows)
    , m_options(options)
    , m_view(new DiffView(rows, hub))
    , m_tree(new FileTree(*m_treeModel))
    , m_placeholder(new StatePane)
    , m_totals(new ChipRow)
{
    rows.setSplit(options.split);
    m_view->setWraps(options.wraps);
    m_view->scene().takesComments = takesComments;
    m_commands = addDiffCommands(*m_view, *this);
    m_commands.go.append(addKeyAction(this, tr("Go to File…"), {Qt::CTRL | Qt::Key_P}, [this] {
        setTreeShown(true);
        m_tree->focusFilter();
    }));
    addLayoutActions();

    m_splitter->addWidget(m_tree);
    m_splitter->addWidget(m_view);
    m_splitter->setHandleWidth(1);
    m_splitter->setCollapsible(1, false);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({options.treeWidth, 1000});
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(m_splitter);
    column(this)->addWidget(m_stack);

    connect(m_splitter, &QSplitter::splitterMoved, this, [this] {
        m_options.treeWidth = m_splitter->sizes().first();
        emit optionsChanged(m_options);
    });
    connect(m_tree, &FileTree::fileChosen, this, [this](int file, bool isFinal) {
        m_view->showFile(file);
        if (isFinal)
            m_view->setFocus();
    });
    connect(m_tree, &FileTree::dismissed, m_view, qOverload<>(&QWidget::setFocus));
    const auto markFile = [this] { m_tree->markFile(m_view->currentFile()); };
    connect(m_view, &DiffView::rowsLaidOut, this, markFile);
    connect(m_view, &DiffView::selectionChanged, this, markFile, Qt::QueuedConnection);

    m_treeDelay.setSingleShot(true);
    connect(&m_treeDelay, &QTimer::timeout, this, &FilesPane::showFiles);
    connect(&rows, &QAbstractItemModel::modelReset, this, &FilesPane::showFiles);
    connect(&rows, &QAbstractItemModel::rowsInserted, this, [this] {
        if (m_stack->currentWidget() == m_placeholder)
            showFiles();
        else if (!m_treeDelay.isActive())
            m_treeDelay.start(100);
    });
    showFiles();
}

void FilesPane::setPins(const QList<Pin> &pins)
{
    m_rows.setPins(pins);
    m_treeModel->setPins(pins);
}

void FilesPane::setTreeShown(bool shown)
{
    const int width = shown ? std::max(m_options.treeWidth, 200) : 0;
    m_splitter->setSizes({width, std::max(1, m_splitter->width() - width)});
}

void FilesPane::showEvent(QShowEvent * /*event*/)
{
    setActionsEnabled(true);
}

void FilesPane::hideEvent(QHideEvent * /*event*/)
{
    setActionsEnabled(false);
}

void FilesPane::addLayoutActions()
{
    QAction *unified = addKeyAction(this, tr("Unified"), {});
    QAction *split = addKeyAction(this, tr("Split"), {});
    auto *layouts = new QActionGroup(this);
    for (QAction *action : {unified, split}) {
        action->setCheckable(true);
        action->setActionGroup(layouts);
    }
    (m_options.split ? split : unified)->setChecked(true);
    connect(split, &QAction::toggled, this, [this](bool isSplit) {
        m_rows.setSplit(m_options.split = isSplit);
        emit optionsChanged(m_options);
    });
    QAction *toggle = addKeyAction(this, tr("Switch Unified and Split"), {Qt::Key_U},
                                   [=] { (split->isChecked() ? unified : split)->setChecked(true); });

    QAction *wrap = addKeyAction(this, tr("Wrap Lines"), {Qt::Key_W});
    wrap->setIcon(icon(u"wrap"_s));
    wrap->setCheckable(true);
    wrap->setChecked(m_options.wraps);
    connect(wrap, &QAction::toggled, this, [this](bool wraps) {
        m_view->setWraps(m_options.wraps = wraps);
        emit optionsChanged(m_options);
    });
    QAction *tree = addKeyAction(this, tr("Show or Hide File Tree"), {Qt::Key_T}, [this] {
        setTreeShown(m_splitter->sizes().first() == 0);
        m_view->setFocus();
    });
    m_commands.view = QList{toggle, wrap, tree} + m_commands.view;

    QHBoxLayout *bar = row(m_toolBar, {}, 2);
    bar->addWidget(m_totals);
    bar->addSpacing(14);
    bar->addWidget(actionButton(unified, "segment"));
    bar->addWidget(actionButton(split, "segment"));
    bar->addSpacing(8);
    bar->addWidget(actionButton(wrap));
}

void FilesPane::showFiles()
{
    const QList<FilePtr> &files = m_rows.diff().files();
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    QWidget *const before = m_stack->currentWidget();
    m_stack->setCurrentWidget(files.isEmpty() ? static_cast<QWidget *>(m_placeholder) : m_splitter);
    setFocusProxy(files.isEmpty() ? static_cast<QWidget *>(m_placeholder) : m_view);
    if (hadFocus && m_stack->currentWidget() != before)
        setFocus();

    // More context or another layout makes no other tree, and a reset would reopen the reader's closed folders.
    const auto isSameEntry = [](const FilePtr &first, const FilePtr &second) {
        return std::tie(first->path, first->status, first->additions, first->deletions)
            == std::tie(second->path, second->status, second->additions, second->deletions);
    };
    if (std::ranges::equal(files, m_treeModel->diff().files(), isSameEntry))
        return;
    m_treeModel->setDiff(m_rows.diff());
    m_tree->markFile(m_view->currentFile());
    qint64 additions = 0;
    qint64 deletions = 0;
    for (const FilePtr &file : files) {
        additions += file->additions;
        deletions += file->deletions;
    }
    m_totals->setChips({{.text = u'+' + QLocale().toString(additions), .color = &Theme::success},
                        {.text = u'−' + QLocale().toString(deletions), .color = &Theme::danger}});
}

void FilesPane::setActionsEnabled(bool enabled)
{
    for (QAction *action : actions())
        action->setEnabled(enabled);
}

} // namespace proofdeck
