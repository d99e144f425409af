#include "app/desktop/review/reviewpage.h"

#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <ranges>

namespace proofdeck {

namespace {

/// On a page lower than this, the code gets the room of the header's facts.
constexpr int compactHeight = 700;

} // namespace

ReviewPage::ReviewPage(Workspace &workspace, const ReviewId &id)
    : Page(id.key(), id.label())
    , m_document(workspace.services(), id, workspace.highlighter())
    , m_drafts(m_document)
    , m_loader(m_document, m_drafts)
    , m_files(workspace.makeFilesPane(m_document.rows, m_document.cards, true))
    , m_refresh(addPageAction(tr("Refresh"), {Qt::Key_F5, Qt::CTRL | Qt::Key_R}, [this] { m_loader.load(); }))
{
    m_refresh->setIcon(icon(u"refresh"_s));
    if (const auto files = m_document.source->files()) {
        m_fetcher.emplace(m_document, *files, m_files->view());
        connect(&*m_fetcher, &FileFetcher::failed, this, &ReviewPage::showError);
        connect(&m_loader, &ReviewLoader::topicArrived, &*m_fetcher, &FileFetcher::noteRevision);
    }
    layOutViews();
    connectLoader();
    collectCommands();
    connect(&m_document.cards.markdown(), &MarkdownResources::linkActivated, this, &ReviewPage::followLink);
    connect(&m_files->view(), &DiffView::noted, this, &ReviewPage::showHint);
    connect(m_files, &FilesPane::showRequested, this, [this] {
        m_history.noteJump();
        showSection(Files);
    });
    connect(&m_document.editor, &DraftEditor::textChanged, this, [this] {
        m_hasRefusedToClose = false;
        // It may lie over the composer.
        m_toast->hide();
    });
}

ReviewPage::~ReviewPage()
{
    destroyViews();
    // A part may use those that were made before it.
    while (!m_parts.empty())
        m_parts.pop_back();
}

bool ReviewPage::isLoading() const
{
    return m_loader.isLoading() || (m_fetcher && m_fetcher->isLoading())
        || std::ranges::any_of(m_parts, &PagePart::isLoading);
}

void ReviewPage::addSection(Section section, QWidget *view, const QString &name)
{
    const QKeyCombination key = Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(section));
    QAction *action = addPageAction(name, {key}, [this, section] {
        if (!m_header->sections().isTabVisible(section)) {
            showHint(tr("There is no “%1” to show here.").arg(m_sections.at(section).name));
            return;
        }
        showSection(section);
        setFocus();
    });
    m_sections.at(section) = {nullptr, name, action};
    if (view)
        setSectionView(section, view);
    setSectionCount(section, 0);
}

void ReviewPage::setSectionView(Section section, QWidget *view)
{
    m_sections.at(section).view = view;
    m_stack->keepWidget(view);
}

void ReviewPage::setSectionVisible(Section section, bool isVisible)
{
    m_header->sections().setTabVisible(section, isVisible);
}

void ReviewPage::setSectionCount(Section section, qsizetype count)
{
    const QString &name = m_sections.at(section).name;
    m_header->sections().setTabText(section, count > 0 ? u"%1  %2"_s.arg(name).arg(count) : name);
}

void ReviewPage::showSection(Section section)
{
    m_header->sections().setCurrentIndex(section);
    // Showing it again would take the focus from someone who has begun to write.
    if (m_stack->currentWidget() != m_sections.at(section).view || m_stack->isHidden())
        showCurrentSection();
}

Banner *ReviewPage::addBanner()
{
    auto *banner = new Banner(true);
    banner->setProperty("flush", true);
    auto *rows = qobject_cast<QBoxLayout *>(layout());
    rows->insertWidget(rows->indexOf(m_splitter), banner);
    return banner;
}

void ReviewPage::addSidePanel(QWidget *panel)
{
    m_splitter->addWidget(panel);
    m_splitter->setSizes({900, 460});
}

void ReviewPage::addBottomPanel(QWidget *panel)
{
    m_sectionSplitter->addWidget(panel);
    m_sectionSplitter->setSizes({height() / 2, height() / 2});
}

void ReviewPage::showBottomPanel(bool isShown, bool fillsPage)
{
    DiffView &view = m_files->view();
    const int cursor = view.selection().cursor.row;
    const bool wasCursorShown = view.isVisible() && cursor >= 0 && view.rowRect(cursor).isValid();
    m_sectionSplitter->widget(1)->setVisible(isShown);
    m_stack->setHidden(fillsPage);
    m_files->toolBar()->setVisible(currentSection() == Files && !fillsPage);
    setFocusProxy(fillsPage ? m_sectionSplitter->widget(1) : m_stack->currentWidget());
    // The line that was asked about stays in sight.
    m_sectionSplitter->refresh();
    if (isShown && wasCursorShown && view.isVisible())
        view.ensureVisible(cursor, 2 * view.scene().metrics.lineHeight);
}

void ReviewPage::loadThen(ReviewLoader::Callback done)
{
    m_isAwake = true;
    m_loader.load(this, std::move(done));
}

void ReviewPage::reveal(EntryId entry, bool composes)
{
    Card *card = nullptr;
    if (m_document.rows.fileOfCard(entry) >= 0) {
        showSection(Files);
        card = m_files->view().showCard(entry);
    } else if (auto *conversation = qobject_cast<RowScroller *>(m_sections.at(Conversation).view);
               conversation && m_document.conversation.rowOf(entry) >= 0) {
        m_history.noteJump();
        showSection(Conversation);
        card = conversation->revealCard(entry);
    }
    if (card && composes)
        card->compose();
}

void ReviewPage::showError(const Error &error)
{
    const bool needsSignIn = error.kind == Error::Kind::SignInNeeded;
    m_banner->showMessage(Banner::Tone::Danger, error.text(), needsSignIn ? tr("Sign in…") : QString(),
                          [this] { emit signInWanted(); });
}

void ReviewPage::showHint(const QString &message)
{
    m_toast->showBriefly(Banner::Tone::Info, message);
}

void ReviewPage::wake()
{
    storeChanged();
    if (!std::exchange(m_isAwake, true)) {
        m_loader.begin();
        return;
    }
    for (const auto &part : m_parts)
        part->wake();
}

bool ReviewPage::agreesToClose()
{
    // Read first, since a last try at saving may put its own error there.
    const QString warned = m_hasRefusedToClose ? m_banner->message() : QString();
    const QString risk = closingRisk();
    if (risk.isEmpty())
        return true;
    m_hasRefusedToClose = true;
    m_banner->showMessage(Banner::Tone::Warning, risk);
    return warned == risk;
}

void ReviewPage::accountsChanged()
{
    if (!m_document.id.topic())
        return;
    m_document.noteOwner();
    m_banner->hide();
    m_loader.load();
}

void ReviewPage::storeChanged()
{
    for (const auto &part : m_parts)
        part->storeChanged();
}

bool ReviewPage::pickFile()
{
    // The agent's result has files of its own.
    if (auto *other = m_stack->currentWidget()->findChild<FilesPane *>(); other && other->isVisible())
        other->pickFile();
    else if (std::ranges::none_of(m_parts, &PagePart::pickFile))
        showHint(m_document.snapshot ? tr("There are no files here.") : tr("This is still loading."));
    return true;
}

QJsonObject ReviewPage::place() const
{
    if (!m_document.snapshot)
        return Page::place();
    QJsonObject place;
    for (const auto &part : m_parts)
        part->savePlace(place);
    return place;
}

void ReviewPage::paintEvent(QPaintEvent * /*event*/)
{
    m_loader.notePaint();
}

void ReviewPage::resizeEvent(QResizeEvent * /*event*/)
{
    m_progress->setGeometry(0, 0, width(), 2);
    m_header->setCompact(currentSection() == Files && height() < compactHeight);
}

void ReviewPage::layOutViews()
{
    QTabBar &tabs = m_header->sections();
    for (int section = 0; section < SectionCount; ++section) {
        tabs.addTab({});
        tabs.setTabVisible(section, section == Files);
    }
    tabs.setCurrentIndex(Files);
    addSection(Files, m_files, tr("Files"));
    m_stack->keepWidget(m_state);
    m_header->addSectionWidget(m_files->toolBar());
    m_header->hide();
    m_progress->setRange(0, 0);
    m_progress->setTextVisible(false);
    m_progress->hide();
    m_banner->setProperty("flush", true);

    m_sectionSplitter->addWidget(m_stack);
    m_sectionSplitter->setHandleWidth(1);
    m_sectionSplitter->setChildrenCollapsible(false);
    setLook(m_sectionSplitter, "strong");
    m_splitter->addWidget(m_sectionSplitter);
    m_splitter->setHandleWidth(1);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(0, 1);
    QVBoxLayout *layout = column(this);
    layout->addWidget(m_header);
    layout->addWidget(m_banner);
    layout->addWidget(m_splitter, 1);
    m_progress->raise();

    connect(&tabs, &QTabBar::currentChanged, this, &ReviewPage::showCurrentSection);
    connect(&tabs, &QTabBar::tabBarClicked, this, [this](int section) {
        if (section == currentSection())
            showSection(currentSection());
    });
    connect(m_state, &StatePane::retryRequested, m_refresh, &QAction::trigger);
    connect(m_state, &StatePane::signInRequested, this, &ReviewPage::signInWanted);
}

void ReviewPage::connectLoader()
{
    connect(&m_loader, &ReviewLoader::started, this, &ReviewPage::showLoading);
    connect(&m_loader, &ReviewLoader::snapshotArrived, this,
            [this] { setSectionCount(Files, m_document.snapshot->diff.files().size()); });
    connect(&m_loader, &ReviewLoader::settled, this, &ReviewPage::showLoaded);
    connect(&m_loader, &ReviewLoader::failed, this, &ReviewPage::showLoadError);
}

void ReviewPage::collectCommands()
{
    PageCommands all{.view = {m_refresh}};
    all.go.append(m_sectionMenu->menuAction());
    m_sectionMenu->clear();
    for (const SectionView &section : m_sections) {
        if (section.action)
            m_sectionMenu->addAction(section.action);
    }
    const auto append = [&](const PageCommands &more, auto menus) {
        for (const auto menu : menus) {
            if (!(all.*menu).isEmpty() && !(more.*menu).isEmpty())
                (all.*menu).append(separatorAction(this));
            (all.*menu).append(more.*menu);
        }
    };
    // The later a part, the more particular its commands. Those go first, except among the steps of a review.
    for (const auto &part : std::views::reverse(m_parts))
        append(part->commands(), std::array{&PageCommands::go, &PageCommands::view, &PageCommands::agent});
    for (const auto &part : m_parts)
        append(part->commands(), std::array{&PageCommands::review});
    append(m_files->commands(), std::array{&PageCommands::go, &PageCommands::view, &PageCommands::review});
    setCommands(all);
}

QString ReviewPage::closingRisk()
{
    if (!m_drafts.flush())
        return tr("Some of your text could not be saved. Copy it, or close again to lose it.");
    if (m_document.editor.isSending())
        return tr("Something is still being sent. Close again to leave without seeing how it ends.");
    for (const auto &part : m_parts) {
        if (QString risk = part->closingRisk(); !risk.isEmpty())
            return risk;
    }
    return {};
}

void ReviewPage::followLink(const QUrl &url)
{
    if (std::ranges::none_of(m_parts, [&](const auto &part) { return part->followLink(url); }))
        emit linkActivated(url);
}

void ReviewPage::showCurrentSection()
{
    const Section section = currentSection();
    if (m_document.snapshot && (section != m_shownSection || m_stack->isHidden()))
        m_history.noteJump();
    m_shownSection = section;
    m_header->setCompact(section == Files && height() < compactHeight);
    const bool showsEarly = section == Files || (section == Conversation && m_document.conversation.rowCount() > 0);
    const bool isBlankYet = !m_document.snapshot && (!showsEarly || m_header->isHidden());
    m_stack->showWidget(isBlankYet ? m_state : m_sections.at(section).view);
    m_files->toolBar()->setVisible(section == Files);
    emit sectionShown(section);
    setFocusProxy(m_stack->currentWidget());
    if (isVisible())
        setFocus();
}

void ReviewPage::showLoading()
{
    m_progress->show();
    if (m_document.snapshot)
        return;
    m_header->showLoading(title(), reference());
    m_header->show();
    m_files->placeholder().showNote(u"clock"_s, tr("Opening %1…").arg(reference()));
    m_state->showNote(u"clock"_s, tr("Loading…"));
    showCurrentSection();
}

void ReviewPage::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    m_progress->hide();
    setTitle(opened.snapshot->topic.title);
    m_header->show();
    if (!m_stack->currentWidget() || m_stack->currentWidget() == m_state)
        showCurrentSection();
    if (const QString error = std::exchange(m_refreshError, {}); !error.isEmpty() && m_banner->message() == error)
        m_banner->hide();
    if (const QJsonObject kept = Page::place(); !previous && !kept.isEmpty()) {
        for (const auto &part : m_parts)
            part->restorePlace(kept);
    }
    for (const auto &part : m_parts)
        part->showLoaded(opened, previous);
}

void ReviewPage::showLoadError(const Error &error)
{
    m_progress->hide();
    if (!m_document.snapshot) {
        m_header->hide();
        m_state->showError(tr("Cannot open %1").arg(reference()), error);
        showCurrentSection();
        return;
    }
    bool isHandled = false;
    for (const auto &part : m_parts)
        isHandled = part->handleRefreshError(error) || isHandled;
    if (isHandled)
        return;
    m_refreshError = tr("Could not refresh. %1").arg(error.text());
    m_banner->showMessage(Banner::Tone::Danger, m_refreshError);
}

} // namespace proofdeck
