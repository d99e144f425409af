#include "app/desktop/review/topicpage.h"

#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <QDesktopServices>

namespace proofdeck {

TopicPage::TopicPage(Workspace &workspace, const TopicRef &ref)
    : Page(ref.key(), ref.label())
    , m_document{.services = workspace.services(), .ref = ref, .hub = {ref.repo, workspace.highlighter()}}
    , m_drafts(m_document)
    , m_loader(m_document, m_drafts)
    , m_reviewButton(pushButton({}, "primary"))
    , m_conversation(new ConversationView(m_document.conversation, m_document.hub))
    , m_files(workspace.makeFilesPane(m_document.rows, m_document.hub, true))
    , m_commitList(new CommitList(m_document.commits, m_document.hub))

    , m_sender(m_document, m_loader, m_drafts)
    , m_fetcher(m_document, m_files->view())
    , m_submitter(m_document, m_loader, m_drafts, workspace.outbox(), *this)
    , m_refresher(m_document, m_loader)
    , m_place(m_document, m_loader)
    , m_scope(m_document, m_loader, m_place, *m_files, *this)
    , m_lines(m_document, m_drafts, m_scope, m_files->view())
    , m_threads(m_document, m_files->view(), *m_conversation, *this)
    , m_reactions(m_document)
    , m_banners(m_document, m_loader, m_scope, m_submitter, *m_banner)
    , m_agent(m_document, m_loader, workspace, *this, *m_banner)
{
    noteOwner();
    layOutViews();
    addCommands();
    connectControllers();
    connectBanners();
    connectAgent();
    connect(&m_submitter, &SubmitController::submitted, &workspace, &Workspace::reviewSubmitted);
    showDiscussion();
}

TopicPage::~TopicPage()
{
    destroyViews();
}

void TopicPage::wake()
{
    storeChanged();
    if (!std::exchange(m_isAwake, true))
        m_loader.begin();
    else
        m_agent.refreshRuns();
}

void TopicPage::storeChanged()
{
    if (!m_document.snapshot || !m_drafts.isStale())
        return;
    const QList<DraftComment> before = m_document.hub.draft().comments;
    m_drafts.reload();

    // Comments that have left the draft may be on the forge now, and a new one may need its file to be placed.
    const DiscussionHub &hub = m_document.hub;
    const auto hasLeft = [&](const DraftComment &comment) { return !hub.draft().comment(comment.id); };
    const auto isUnplaced = [&](const DraftComment &comment) { return !hub.placements().contains(comment.id); };
    if (std::ranges::any_of(before, hasLeft) || std::ranges::any_of(hub.draft().comments, isUnplaced))
        m_loader.refreshQuietly();
}

bool TopicPage::agreesToClose()
{
    // A flush that fails says so in the banner.
    const QString warned = m_hasRefusedToClose ? m_banner->message() : QString();
    const bool isSaved = m_drafts.flush();
    const QString risk = !isSaved ? tr("Some of your text could not be saved. Copy it, or close again to lose it.")
        : m_document.hub.isSending()
        ? tr("Something is still being sent. Close again to leave without seeing how it ends.")
        : m_agent.runs().isWorking() ? tr("The agent is still at work. Close again to stop it.")
                                     : QString();
    if (risk.isEmpty())
        return true;
    m_hasRefusedToClose = true;
    m_banner->showMessage(Banner::Tone::Warning, risk);
    return warned == risk;
}

void TopicPage::showComment(const QString &fragment)
{
    m_isAwake = true;
    m_loader.load(this, [this, fragment](const Result<OpenTopic> &opened) {
        const auto entry =
            opened ? findEntry(opened->snapshot->discussion, opened->snapshot->threads, fragment) : std::nullopt;
        if (!entry)
            return;
        if (entry->kind == EntryId::Kind::Thread)
            m_document.hub.setFolded(*findThread(opened->snapshot->threads, entry->id), false);
        reveal(*entry, false);
    });
}

void TopicPage::showJob(const Job &job)
{
    showComment(job.wake.request.url.fragment());
    m_loader.load(this, [this, job](const Result<OpenTopic> &opened) {
        if (opened && job.state == Job::State::Waiting)
            m_agent.previewJob(job);
        else if (opened && job.runId != 0)
            m_agent.showRun(job.runId);
    });
}

void TopicPage::accountsChanged()
{
    noteOwner();
    m_banner->hide();
    m_loader.load();
}

void TopicPage::paintEvent(QPaintEvent * /*event*/)
{
    m_loader.notePaint();
}

void TopicPage::resizeEvent(QResizeEvent * /*event*/)
{
    m_progress->setGeometry(0, 0, width(), 2);
}

void TopicPage::noteOwner()
{
    // If this fails, so does every use of the store, and that is reported.
    if (const auto login = signedInLogin(m_document.services, m_document.ref.repo.server);
        login && m_document.owner.isEmpty())
        m_document.owner = *login;
}

void TopicPage::layOutViews()
{
    for (int section = Conversation; section <= AgentResult; ++section)
        m_header->sections().addTab({});
    m_header->sections().setTabVisible(AgentResult, false);
    m_header->sections().setCurrentIndex(Files);
    m_header->addSectionWidget(m_threads.unreadButton());
    m_header->addSectionWidget(m_scope.button());
    m_header->addSectionWidget(m_files->toolBar());
    m_header->hide();
    m_stack->addWidget(m_conversation);
    m_stack->addWidget(m_files);
    m_stack->addWidget(m_commitList);
    m_stack->addWidget(&m_agent.resultPane());
    m_stack->addWidget(m_state);
    m_progress->setRange(0, 0);
    m_progress->setTextVisible(false);
    m_progress->hide();
    m_banner->setProperty("flush", true);

    QVBoxLayout *layout = column(this);
    layout->addWidget(m_header);
    layout->addWidget(m_banner);
    auto *splitter = new QSplitter;
    splitter->addWidget(m_stack);
    splitter->addWidget(m_agent.sidePanel());
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({900, 460});
    layout->addWidget(splitter, 1);
    m_progress->raise();
    showSection(Files);

    connect(&m_header->sections(), &QTabBar::currentChanged, this, &TopicPage::showSection);
    connect(m_header, &TopicHeader::linkActivated, this, &Page::linkActivated);
    connect(m_state, &StatePane::retryRequested, this, [this] { m_loader.load(); });
    connect(m_state, &StatePane::signInRequested, this, [this] { emit signInRequested(m_document.ref.repo.server); });
}

void TopicPage::addCommands()
{
    QAction *refresh = addPageAction(tr("Refresh"), {Qt::Key_F5, Qt::CTRL | Qt::Key_R}, [this] { m_loader.load(); });
    refresh->setIcon(icon(u"refresh"_s));
    QAction *browse = addPageAction(tr("Open in Browser"), {Qt::CTRL | Qt::Key_B},
                                    [this] { QDesktopServices::openUrl(QUrl(target())); });
    browse->setIcon(icon(u"external"_s));
    m_submitAction = addPageAction(tr("Submit Review…"),
                                   {Qt::CTRL | Qt::SHIFT | Qt::Key_Return, Qt::CTRL | Qt::SHIFT | Qt::Key_Enter},
                                   [this] { m_submitter.open(); });
    QAction *comment = addPageAction(tr("Comment in Conversation"), {Qt::CTRL | Qt::Key_M}, [this] {
        m_document.conversation.showComposer();
        reveal({EntryId::Kind::Composer, 0}, true);
    });
    QAction *undo = addPageAction(tr("Undo Deleting a Draft Comment"), {QKeySequence::Undo}, [this] { undoDelete(); });
    m_reviewButton->setToolTip(m_submitAction->toolTip());
    connect(m_reviewButton, &QPushButton::clicked, m_submitAction, &QAction::trigger);
    for (QAction *action : m_agent.buttons())
        m_header->addTitleWidget(actionButton(action));
    m_header->addTitleWidget(actionButton(refresh));
    m_header->addTitleWidget(actionButton(browse));
    m_header->addTitleWidget(m_reviewButton);

    PageCommands own{
        .view = QList{refresh, browse, separatorAction(this)} + m_scope.commands() + QList{separatorAction(this)},
        .review = QList{m_submitAction, comment} + m_threads.commands().review + QList{undo, separatorAction(this)}};
    const QStringList names{tr("Conversation"), tr("Files"), tr("Commits"), tr("Agent's Result")};
    for (int section = Conversation; section <= AgentResult; ++section) {
        own.go.append(
            addPageAction(names[section], {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + section)}, [this, section] {
                if (m_header->sections().isTabVisible(section)) {
                    m_header->sections().setCurrentIndex(section);
                    setFocus();
                }
            }));
    }
    const PageCommands &diff = m_files->commands();
    setCommands(
        {own.go + QList{separatorAction(this)} + m_threads.commands().go + QList{separatorAction(this)} + diff.go,
         own.view + diff.view, own.review + m_agent.commands() + QList{separatorAction(this)} + diff.review});
}

void TopicPage::connectAgent()
{
    QTabBar *sections = &m_header->sections();
    connect(&m_agent, &AgentController::failed, &m_banners, &BannerController::showError);
    connect(&m_agent, &AgentController::draftChanged, &m_drafts, &DraftController::reload);
    connect(&m_agent, &AgentController::activityChanged, this,
            [this](bool isActive) { emit markChanged(isActive ? icon(u"agent"_s, &Theme::merged) : QIcon()); });
    connect(&m_agent, &AgentController::pointedCommentWanted, this, [this] {
        if (const auto id = m_threads.pointedComment())
            m_agent.preview({AgentTask::Kind::Comment, *id});
    });
    connect(&m_agent, &AgentController::panelShown, m_files, [this](bool isShown) {
        constexpr int roomForThreePanes = 1400;
        if (width() < roomForThreePanes)
            m_files->setTreeShown(!isShown);
    });
    connect(&m_agent, &AgentController::resultChanged, sections, [sections](const QString &title) {
        if (title.isEmpty() && sections->currentIndex() == AgentResult)
            sections->setCurrentIndex(sections->isTabVisible(Files) ? Files : Conversation);
        sections->setTabVisible(AgentResult, !title.isEmpty());
        sections->setTabText(AgentResult, title);
    });
    connect(&m_agent, &AgentController::resultRequested, sections, [this, sections] {
        sections->setCurrentIndex(AgentResult);
        setFocus();
    });
    connect(&m_agent.resultPane(), &ApprovalPane::linkActivated, this, &Page::linkActivated);
    connect(&m_agent.resultPane(), &ApprovalPane::draftRequested, m_submitAction, &QAction::trigger);
}

void TopicPage::connectControllers()
{
    const DiscussionHub *hub = &m_document.hub;
    connect(hub, &DiscussionHub::changed, this, &TopicPage::showDiscussion);
    connect(&hub->markdown(), &MarkdownResources::linkActivated, this, &Page::linkActivated);
    connect(hub, &DiscussionHub::textChanged, this, [this] {
        m_hasRefusedToClose = false;
        // It may lie over the composer.
        m_toast->hide();
        showDraftCount();
    });
    connect(hub, &DiscussionHub::revealRequested, this, [this](EntryId entry) {
        if (m_document.rows.fileOfCard(entry) < 0)
            m_scope.showAll();
        reveal(entry, false);
    });
    connect(hub, &DiscussionHub::composeRequested, this, [this](EntryId entry) {
        if (Card *card = m_conversation->isVisible() ? m_conversation->revealCard(entry) : nullptr)
            card->compose();
        else
            reveal(entry, true);
    });
    const auto show = [this](EntryId entry) { reveal(entry, false); };
    connect(&m_threads, &ThreadCommands::revealRequested, this, show);
    connect(&m_banners, &BannerController::revealRequested, this, show);
    connect(&m_banners, &BannerController::signInRequested, m_state, &StatePane::signInRequested);
    connect(&m_submitter, &SubmitController::signInRequested, m_state, &StatePane::signInRequested);

    connect(&m_loader, &TopicLoader::started, this, &TopicPage::showLoading);
    connect(&m_loader, &TopicLoader::topicArrived, &m_fetcher, &FileFetcher::noteRevision);
    connect(&m_loader, &TopicLoader::topicArrived, this, &TopicPage::showTopic);
    connect(&m_loader, &TopicLoader::topicArrived, &m_lines, &LineCommands::noteRevision);
    connect(&m_loader, &TopicLoader::loaded, this, &TopicPage::showLoaded);
    connect(&m_loader, &TopicLoader::failed, this, &TopicPage::showLoadError);
    connect(&m_files->view(), &DiffView::viewedToggled, &m_place, &ProgressController::toggleViewed);
    connect(&m_scope, &ScopeController::chosen, this, [this] { m_header->sections().setCurrentIndex(Files); });
    connect(&m_scope, &ScopeController::shownChanged, this, &TopicPage::showDiscussion);
    connect(m_commitList, &CommitList::activated, this, [this](const QModelIndex &index) {
        emit m_scope.chosen();
        m_scope.show(scopeOfCommit(m_document.commits.commit(index.row())));
    });
    connect(&m_lines, &LineCommands::linkActivated, this, &Page::linkActivated);
}

void TopicPage::connectBanners()
{
    const auto explain = [this](const Error &error) {
        if (error.kind == Error::Kind::UnplacedComment)
            m_toast->showBriefly(Banner::Tone::Warning, error.text());
        else
            m_banners.showError(error);
    };
    connect(&m_lines, &LineCommands::failed, this, explain);
    connect(&m_sender, &CommentSender::failed, &m_banners, &BannerController::showError);
    connect(&m_fetcher, &FileFetcher::failed, &m_banners, &BannerController::showError);
    connect(&m_scope, &ScopeController::failed, &m_banners, &BannerController::showError);
    connect(&m_place, &ProgressController::failed, &m_banners, &BannerController::showError);
    connect(&m_reactions, &ReactionController::failed, &m_banners, &BannerController::showError);
    connect(&m_drafts, &DraftController::failed, this, [this](Error error) {
        error.message.prepend(tr("What you type is not being saved. "));
        m_banners.showError(error);
    });
    connect(&m_drafts, &DraftController::commentDeleted, this, [this] {
        m_toast->showBriefly(Banner::Tone::Info, tr("The draft comment is deleted."), tr("Undo (Ctrl+Z)"),
                             [this] { undoDelete(); });
    });
    connect(&m_threads, &ThreadCommands::noted, this,
            [this](const QString &message) { m_toast->showBriefly(Banner::Tone::Info, message); });
    connect(&m_lines, &LineCommands::linkCopied, this, [this](const QUrl &url) {
        m_toast->showBriefly(Banner::Tone::Success, tr("Copied %1").arg(url.toDisplayString()));
    });
    connect(&m_sender, &CommentSender::noticed, this,
            [this](const QString &message) { m_banner->showMessage(Banner::Tone::Warning, message); });
}

void TopicPage::showSection(int section)
{
    const bool showsEarly = section == Files || (section == Conversation && m_document.conversation.rowCount() > 0);
    const bool isBlankYet = !m_document.snapshot && (!showsEarly || m_header->isHidden());
    m_stack->setCurrentWidget(isBlankYet ? m_state : m_stack->widget(section));
    m_files->toolBar()->setVisible(section == Files);
    m_scope.button()->setVisible(section == Files);
    m_agent.runs().panel().setResultInFront(section == AgentResult);
    setFocusProxy(m_stack->currentWidget());
    if (isVisible())
        setFocus();
}

void TopicPage::showLoading()
{
    m_progress->show();
    if (m_document.snapshot)
        return;
    m_header->showLoading(title(), reference());
    m_header->show();
    m_files->placeholder().showNote(u"clock"_s, tr("Opening %1…").arg(reference()));
    m_state->showNote(u"clock"_s, tr("Loading…"));
    showSection(m_header->sections().currentIndex());
}

void TopicPage::showTopic(const Topic &topic)
{
    setTitle(topic.title);
    m_header->showTopic(topic, {}, {});
    m_header->show();
    QTabBar &sections = m_header->sections();
    if (!topic.pull)
        sections.setCurrentIndex(Conversation);
    sections.setTabVisible(Files, topic.pull.has_value());
    sections.setTabVisible(Commits, topic.pull.has_value());
    m_reviewButton->setVisible(topic.pull.has_value());
    m_agent.showTopic(topic);
    // That would take the focus from someone who has begun to write.
    if (m_stack->currentIndex() != sections.currentIndex())
        showSection(sections.currentIndex());
}

void TopicPage::showDiscussion()
{
    const DiscussionHub &hub = m_document.hub;
    const PullSnapshot *snapshot = m_document.snapshot.get();
    m_files->setPins(m_scope.pins());

    const auto withCount = [&](const QString &name, qsizetype count) {
        return count > 0 ? u"%1  %2"_s.arg(name).arg(count) : name;
    };
    const Discussion &discussion = hub.content().discussion;
    const qsizetype posts = discussion.comments.size() + discussion.inlineComments.size()
        + std::ranges::count_if(discussion.reviews, &Review::saysSomething);
    m_header->sections().setTabText(Conversation, withCount(tr("Conversation"), posts));
    m_header->sections().setTabText(Files, withCount(tr("Files"), snapshot ? snapshot->diff.files().size() : 0));
    m_header->sections().setTabText(Commits, withCount(tr("Commits"), snapshot ? snapshot->commits.size() : 0));

    showDraftCount();
    m_submitAction->setEnabled(snapshot && snapshot->topic.pull);
    m_reviewButton->setEnabled(m_submitAction->isEnabled());
}

void TopicPage::showDraftCount()
{
    const qsizetype drafted = m_document.hub.draft().writtenComments().size();
    m_reviewButton->setText(drafted > 0 ? tr("Review (%1)").arg(drafted) : tr("Review"));
}

void TopicPage::showLoaded(const OpenTopic &opened, const SnapshotPtr &previous)
{
    const PullSnapshot &snapshot = *opened.snapshot;
    m_progress->hide();
    setTitle(snapshot.topic.title);
    m_header->showTopic(snapshot.topic, snapshot.discussion.reviews, snapshot.checks);

    m_header->show();
    if (m_stack->currentWidget() == m_state)
        showSection(m_header->sections().currentIndex());
    const Run *run = m_agent.runs().current();
    m_banners.showLoaded(opened, previous, run && run->head == snapshot.topic.revision().head);
    // The load that follows brings the forecasts.
    if (!snapshot.isCached)
        m_agent.refresh();
    if (!previous)
        resumeWriting();
}

void TopicPage::showLoadError(const Error &error)
{
    m_progress->hide();
    if (m_document.snapshot) {
        // The load may have changed the stored draft before it failed.
        m_drafts.reload();
        m_agent.refresh();
        return;
    }
    m_header->hide();
    m_state->showError(tr("Cannot open %1").arg(reference()), error);
    showSection(Files);
}

void TopicPage::undoDelete()
{
    const auto id = m_drafts.undoDelete();
    if (!id)
        return;
    m_toast->hide();
    // A push since may have moved its line.
    if (!m_document.hub.placements().contains(*id))
        m_loader.load();
    emit m_document.hub.revealRequested({EntryId::Kind::Draft, *id});
}

void TopicPage::reveal(EntryId entry, bool composes)
{
    const bool inDiff = m_document.rows.fileOfCard(entry) >= 0;
    if (!inDiff && m_document.conversation.rowOf(entry) < 0)
        return;
    m_header->sections().setCurrentIndex(inDiff ? Files : Conversation);
    if (m_stack->currentWidget() == m_state)
        showSection(m_header->sections().currentIndex());
    Card *card = inDiff ? m_files->view().showCard(entry) : m_conversation->revealCard(entry);
    if (card && composes)
        card->compose();
}

/// Shows a comment that was half written when the program last ended. It does not take the focus, since the reader
/// may already be pressing keys that are meant for the diff.
void TopicPage::resumeWriting()
{
    if (m_files->view().selection().cursor.row > 0)
        return;
    for (const auto &[slot, text] : m_document.hub.draft().texts.asKeyValueRange()) {
        const bool isReply = slot.kind == TextSlot::Kind::Reply;
        if (!isBlank(text) && (isReply || slot.kind == TextSlot::Kind::DraftComment)) {
            reveal({isReply ? EntryId::Kind::Thread : EntryId::Kind::Draft, slot.id}, false);
            return;
        }
    }
}

} // namespace proofdeck
