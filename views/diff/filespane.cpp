#include "views/diff/filespane.h"

#include "views/diff/filetree.h"
#include "views/diff/findbar.h"
#include "views/diff/findingsbanner.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/quickpick.h"
#include "views/widgets/statepane.h"

namespace proofdeck {

FilesPane::FilesPane(DiffRowModel &rows, CardContext &context, const Options &options, bool takesComments)
    : m_rows(rows)
    , m_options(options)
    , m_view(new DiffView(rows, context))
    , m_tree(new FileTree(*m_treeModel))
    , m_placeholder(new StatePane)
    , m_findings(new FindingsBanner(*m_view))
    , m_layout(column(this))
    , m_totals(new ChipRow)
    , m_progress(new ChipRow)
{
    rows.setSplit(options.split);
    rows.setHidesWhitespace(options.hidesWhitespace);
    m_view->setWraps(options.wraps);
    m_view->scene().takesComments = takesComments;
    m_commands = addDiffCommands(*m_view, *this);
    addGoActions();
    addLayoutActions();
    addOrderActions();

    m_splitter->addWidget(m_tree);
    auto *reading = new QWidget;
    m_readingColumn = column(reading);
    m_readingColumn->addWidget(m_findings);
    m_readingColumn->addWidget(m_view, 1);
    m_splitter->addWidget(reading);
    m_splitter->setHandleWidth(1);
    m_splitter->setCollapsible(1, false);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({options.treeWidth, 1000});
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(m_splitter);
    m_layout->addWidget(m_stack, 1);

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
    connect(&rows, &QAbstractItemModel::modelReset, this, [this] {
        // The diff is painted first, since a tree of thousands of files takes longer.
        constexpr int mostAtOnce = 100;
        const bool hasTree = !m_treeModel->diff().files().isEmpty();
        if (m_rows.fileCount() <= mostAtOnce || (hasTree && !m_treeDelay.isActive())) {
            showFiles();
            return;
        }
        showFront();
        m_treeDelay.start(hasTree ? 0 : 100);
    });
    connect(&rows, &DiffRowModel::viewedChanged, this, &FilesPane::showProgress);
    connect(&rows, &QAbstractItemModel::rowsInserted, this, [this] {
        if (m_stack->currentWidget() == m_placeholder)
            showFiles();
        else if (!m_treeDelay.isActive())
            m_treeDelay.start(100 + m_rows.fileCount() / 2); // It is built anew each time, so a larger one less often.
    });
    showFiles();
}

void FilesPane::addBar(QWidget *bar)
{
    m_layout->insertWidget(0, bar);
}

void FilesPane::setPins(const QList<Pin> &pins)
{
    m_rows.setPins(pins);
    // Pins come once the files are all there.
    if (m_treeDelay.isActive() && !m_treeModel->diff().files().isEmpty())
        m_treeDelay.start(0);
    m_treeModel->setPins(pins);
}

void FilesPane::setOptions(const Options &options)
{
    const QSignalBlocker blocker(this);
    (options.split ? m_split : m_unified)->setChecked(true);
    m_wrap->setChecked(options.wraps);
    m_whitespace->setChecked(options.hidesWhitespace);
    (options.usesReadingOrder ? m_inReadingOrder : m_inTree)->setChecked(true);
}

void FilesPane::offerReadingOrder()
{
    m_orderBar->show();
    m_commands.view.insert(
        1, addKeyAction(this, tr("Switch Between Reading Order and Tree"), {Qt::SHIFT | Qt::Key_T}, [this] {
            if (m_sortNow->isHidden())
                (m_inTree->isChecked() ? m_inReadingOrder : m_inTree)->setChecked(true);
            else
                applyOrder();
        }));
    showFiles();
}

void FilesPane::setReadingOrder(const QStringList &order, bool mayMove)
{
    m_readingOrder = order;
    const QList<FilePtr> &given = m_rows.givenDiff().files();
    const QList<FilePtr> wanted = inOrder(given, order);
    bool isShownSo = true;
    for (int file = 0; file < wanted.size(); ++file)
        isShownSo = isShownSo && wanted[file] == m_rows.givenFile(file);
    if (mayMove || isShownSo || !m_options.usesReadingOrder)
        applyOrder();
    else
        m_sortNow->show();
}

void FilesPane::applyOrder()
{
    const bool wasAtStart = m_view->isAtStart();
    releaseFocus(m_sortNow);
    m_sortNow->hide();
    m_rows.setOrder(m_options.usesReadingOrder ? m_readingOrder : QStringList());
    if (wasAtStart && m_rows.fileCount() > 0) {
        m_view->scrollToRow(0);
        m_view->setSelection({.cursor = {0}});
    }
}

void FilesPane::addOrderActions()
{
    m_inReadingOrder = addKeyAction(this, tr("Reading order"), {});
    m_inReadingOrder->setToolTip(tr("Definitions before their uses, and tests after their code (Shift+T)"));
    m_inTree = addKeyAction(this, tr("Tree"), {});
    m_inTree->setToolTip(tr("By folder (Shift+T)"));
    auto *orders = new QActionGroup(this);
    QHBoxLayout *bar = row(m_orderBar, {6, 0, 2, 6}, 2);
    for (QAction *action : {m_inReadingOrder, m_inTree}) {
        action->setCheckable(true);
        action->setActionGroup(orders);
        bar->addWidget(actionButton(action, "segment"));
    }
    (m_options.usesReadingOrder ? m_inReadingOrder : m_inTree)->setChecked(true);
    connect(m_inReadingOrder, &QAction::toggled, this, [this](bool isChosen) {
        m_options.usesReadingOrder = isChosen;
        applyOrder();
        showFiles();
        emit optionsChanged(m_options);
    });

    QPushButton *sortNow = pushButton(tr("Sort now"), "link");
    sortNow->setToolTip(tr("You had begun to read when the order was worked out, so the files have stayed in place."));
    connect(sortNow, &QPushButton::clicked, this, &FilesPane::applyOrder);
    m_sortNow = sortNow;
    bar->addStretch();
    bar->addWidget(m_sortNow);
    m_tree->addBar(m_orderBar);
    m_sortNow->hide();
    m_orderBar->hide();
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
    QAction *unified = m_unified = addKeyAction(this, tr("Unified"), {});
    QAction *split = m_split = addKeyAction(this, tr("Split"), {});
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
    QAction *toggle = addKeyAction(this, tr("Switch Between Unified and Split"), {Qt::Key_U},
                                   [=] { (split->isChecked() ? unified : split)->setChecked(true); });

    QAction *wrap = m_wrap = addKeyAction(this, tr("Wrap Lines"), {Qt::Key_W});
    wrap->setIcon(icon(u"wrap"_s));
    wrap->setCheckable(true);
    wrap->setChecked(m_options.wraps);
    connect(wrap, &QAction::toggled, this, [this](bool wraps) {
        m_view->setWraps(m_options.wraps = wraps);
        emit optionsChanged(m_options);
    });
    QAction *whitespace = m_whitespace = addKeyAction(this, tr("Hide Whitespace Changes"), {Qt::SHIFT | Qt::Key_W});
    whitespace->setIcon(icon(u"whitespace"_s));
    whitespace->setCheckable(true);
    whitespace->setChecked(m_options.hidesWhitespace);
    connect(whitespace, &QAction::toggled, this, [this](bool hides) {
        m_rows.setHidesWhitespace(m_options.hidesWhitespace = hides);
        emit optionsChanged(m_options);
    });
    QAction *tree = addKeyAction(this, tr("Show or Hide File Tree"), {Qt::Key_T}, [this] {
        setTreeShown(m_splitter->sizes().first() == 0);
        m_view->setFocus();
    });
    m_commands.view = QList{toggle, wrap, whitespace, tree} + m_commands.view;

    QHBoxLayout *bar = row(m_toolBar, {}, 2);
    bar->addWidget(m_progress);
    bar->addSpacing(14);
    bar->addWidget(m_totals);
    bar->addSpacing(14);
    bar->addWidget(actionButton(unified, "segment"));
    bar->addWidget(actionButton(split, "segment"));
    bar->addSpacing(8);
    bar->addWidget(actionButton(wrap));
    bar->addWidget(actionButton(whitespace));
}

FindBar &FilesPane::findBar()
{
    if (!m_findBar) {
        m_findBar = new FindBar(*m_view);
        m_readingColumn->insertWidget(0, m_findBar);
    }
    return *m_findBar;
}

void FilesPane::addGoActions()
{
    m_commands.go += {
        addKeyAction(this, tr("Next Invisible Character"), {Qt::Key_Exclam},
                     [this] { m_findings->showNextHiddenCharacter(); }),
        separatorAction(this),
        addKeyAction(this, tr("Filter Files"), {Qt::Key_F},
                     [this] {
                         setTreeShown(true);
                         m_tree->focusFilter();
                     }),
        submenuAction(
            this, tr("Search"),
            {
                addWindowKeyAction(this, tr("Search…"), {Qt::CTRL | Qt::Key_F, Qt::Key_Slash},
                                   [this] { findBar().open(); }),
                addKeyAction(this, tr("Next Match"), {Qt::Key_F3, Qt::CTRL | Qt::Key_G}, [this] { findBar().step(1); }),
                addKeyAction(this, tr("Previous Match"), {Qt::SHIFT | Qt::Key_F3, Qt::CTRL | Qt::SHIFT | Qt::Key_G},
                             [this] { findBar().step(-1); }),
            }),
    };
}

void FilesPane::pickFile(const QStringList &others, const std::function<void(const QString &)> &openOther)
{
    const QList<FilePtr> files = m_rows.diff().files();
    QList<PickItem> items;
    const auto add = [&](const QString &path, FileStatus status) {
        const auto [iconName, color] = statusIcon(status);
        const qsizetype slash = path.lastIndexOf(u'/');
        items.append({.title = path.sliced(slash + 1),
                      .detail = path.first(std::max<qsizetype>(slash, 0)),
                      .icon = iconName,
                      .color = color,
                      .key = path,
                      .isPreferred = status != FileStatus::Unchanged});
    };
    for (const FilePtr &file : files)
        add(file->path, file->status);
    for (const QString &path : others) {
        if (const FilePtr listed = m_rows.diff().find(path, Side::New); !listed || listed->path != path)
            add(path, FileStatus::Unchanged);
    }
    const QString prompt = others.isEmpty() ? tr("Go to a changed file") : tr("Go to any file");
    QuickPick::open(this, prompt, items, [=, this](int picked) {
        if (picked >= files.size()) {
            openOther(items[picked].key);
            return;
        }
        const int file = m_rows.diff().indexOf(files[picked]->path, wholeFile(files[picked]).side);
        if (file < 0)
            return;
        emit showRequested();
        m_rows.setCollapsed(file, false);
        m_view->showFile(file);
        m_view->setFocus();
    });
}

void FilesPane::showFront()
{
    const QList<FilePtr> &files = m_rows.diff().files();
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    QWidget *const before = m_stack->currentWidget();
    m_stack->showWidget(files.isEmpty() ? static_cast<QWidget *>(m_placeholder) : m_splitter);
    setFocusProxy(files.isEmpty() ? static_cast<QWidget *>(m_placeholder) : m_view);
    if (hadFocus && m_stack->currentWidget() != before)
        setFocus();
}

void FilesPane::showFiles()
{
    m_treeDelay.stop();
    showFront();
    const QList<FilePtr> &files = m_rows.diff().files();
    const bool isFlat = m_options.usesReadingOrder && !m_orderBar->isHidden();
    // More context or another layout makes no other tree, and a reset would reopen the reader's closed folders.
    const auto isSameEntry = [](const FilePtr &first, const FilePtr &second) {
        return std::tie(first->path, first->status, first->additions, first->deletions)
            == std::tie(second->path, second->status, second->additions, second->deletions);
    };
    if (std::ranges::equal(files, m_treeModel->diff().files(), isSameEntry) && !files.isEmpty()
        && isFlat == m_treeModel->isFlat()) {
        showProgress();
        return;
    }
    m_treeModel->setDiff(m_rows.diff(), isFlat);
    showProgress();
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

void FilesPane::showProgress()
{
    const qsizetype count = m_rows.givenDiff().files().size();
    for (int file = 0; file < std::min<qsizetype>(m_rows.fileCount(), m_treeModel->diff().files().size()); ++file)
        m_treeModel->setViewed(file, m_rows.isViewed(file));
    const bool isDone = m_rows.viewedCount() == count;
    const Chip progress{tr("%1 / %2 viewed").arg(m_rows.viewedCount()).arg(count), isDone ? u"check"_s : QString(),
                        isDone ? &Theme::success : &Theme::muted};
    m_progress->setChips(m_rows.takesViewedMarks() && count > 0 ? QList{progress} : QList<Chip>());
}

void FilesPane::setActionsEnabled(bool enabled)
{
    for (QAction *action : actions())
        action->setEnabled(enabled);
}

} // namespace proofdeck
