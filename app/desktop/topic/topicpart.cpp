#include "app/desktop/topic/topicpart.h"

#include "views/review/descriptioncard.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <QDesktopServices>

namespace proofdeck {

TopicPart::TopicPart(ReviewPage &page, Workspace &workspace, ScopeController &scope, bool isFirstVisit)
    : m_page(page)
    , m_document(page.document())
    , m_conversation(new ConversationView(m_document.conversation, m_document.cards))
    , m_reviewButton(pushButton({}, "primary"))
    , m_owesDescription(isFirstVisit)
    , m_sender(m_document, page.loader(), page.drafts())
    , m_submitter(m_document, page.loader(), page.drafts(), workspace.outbox(), page)
    , m_refresher(m_document, page.loader())
    , m_threads(m_document, page.files().view(), *m_conversation, page)
    , m_permalinks(m_document, page.files().view())
    , m_reactions(m_document)
    , m_mentions(m_document.services, m_document.topicRef().repo, m_document.discussion)
    , m_images(m_document.services, m_document.topicRef().repo, m_document.cards.markdown().images())
    , m_banners(m_document, page.loader(), scope, m_submitter, page.banner())
{
    page.addSection(ReviewPage::Conversation, m_conversation, tr("Conversation"));
    page.setSectionVisible(ReviewPage::Conversation, true);
    page.header().addSectionWidget(m_threads.unreadButton());
    addCommands();
    connectControllers();
    connectMessages();
    connect(&m_submitter, &SubmitController::submitted, &workspace, &Workspace::inboxOutdated);
    showDiscussion();
}

void TopicPart::showComment(const QString &fragment)
{
    m_page.loadThen([this, fragment](const Result<OpenReview> &opened) {
        if (!opened)
            return;
        const ReviewSnapshot &snapshot = *opened->snapshot;
        const auto entry = findEntry(snapshot.discussion, snapshot.threads, fragment);
        if (!entry)
            return;
        if (entry->kind == EntryId::Kind::Thread) {
            const auto fragmentOf = [](const Comment &comment) { return comment.url.fragment(); };
            const QList<Comment> &comments = findThread(snapshot.threads, entry->id)->comments;
            m_document.discussion.unfoldComment(std::ranges::find(comments, fragment, fragmentOf)->id);
        }
        m_page.reveal(*entry);
    });
}

void TopicPart::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    const ReviewSnapshot &snapshot = *opened.snapshot;
    m_page.header().showTopic(snapshot.topic, snapshot.discussion.reviews, snapshot.checks);
    m_banners.showLoaded(opened, previous, m_isAgentsPush && m_isAgentsPush(snapshot.topic.revision().head));
}

void TopicPart::addCommands()
{
    QAction *browse = addWindowKeyAction(&m_page, tr("Open in Browser"), {Qt::CTRL | Qt::Key_B},
                                         [this] { QDesktopServices::openUrl(QUrl(m_page.target())); });
    browse->setIcon(icon(u"external"_s));
    m_submit = addWindowKeyAction(&m_page, tr("Submit Review…"),
                                  {Qt::CTRL | Qt::SHIFT | Qt::Key_Return, Qt::CTRL | Qt::SHIFT | Qt::Key_Enter},
                                  [this] { m_submitter.open(); });
    QAction *comment = addWindowKeyAction(&m_page, tr("Comment in Conversation"), {Qt::CTRL | Qt::Key_M}, [this] {
        m_document.conversation.showComposer();
        m_page.reveal({EntryId::Kind::Composer, 0}, true);
    });
    m_commands = {.go = {submenuAction(&m_page, tr("Through the Comments"), m_threads.commands().go)},
                  .view = {browse},
                  .review = QList{m_submit, comment} + m_threads.commands().review};

    m_reviewButton->setToolTip(m_submit->toolTip());
    connect(m_reviewButton, &QPushButton::clicked, m_submit, &QAction::trigger);
    m_page.header().addTitleWidgets({actionButton(m_page.refreshAction()), actionButton(browse), m_reviewButton});
}

void TopicPart::connectControllers()
{
    connect(&m_document.cards, &CardContext::changed, this, &TopicPart::showDiscussion);
    connect(&m_document.editor, &DraftEditor::textChanged, this, &TopicPart::showDraftCount);
    connect(&m_document.actions, &DiscussionActions::composeRequested, this, &TopicPart::compose);
    connect(&m_page.loader(), &ReviewLoader::topicArrived, this, &TopicPart::showTopic);

    const auto reveal = [this](EntryId entry) { m_page.reveal(entry); };
    connect(&m_threads, &ThreadCommands::revealRequested, this, reveal);
    connect(&m_banners, &BannerController::revealRequested, this, reveal);
    connect(&m_permalinks, &PermalinkCommand::linkActivated, &m_page, &Page::linkActivated);

    const auto signIn = [this] { emit m_page.signInRequested(m_document.topicRef().repo.server); };
    connect(&m_page, &ReviewPage::signInWanted, this, signIn);
    connect(&m_banners, &BannerController::signInRequested, this, signIn);
    connect(&m_submitter, &SubmitController::signInRequested, this, signIn);
}

void TopicPart::connectMessages()
{
    connect(&m_sender, &CommentSender::failed, &m_page, &ReviewPage::showError);
    connect(&m_submitter, &SubmitController::failed, &m_page, &ReviewPage::showError);
    connect(&m_reactions, &ReactionController::failed, &m_page, &ReviewPage::showError);
    connect(&m_sender, &CommentSender::noticed, this,
            [this](const QString &message) { m_page.banner().showMessage(Banner::Tone::Warning, message); });
    connect(&m_threads, &ThreadCommands::noted, this,
            [this](const QString &message) { m_page.toast().showBriefly(Banner::Tone::Info, message); });
    connect(&m_permalinks, &PermalinkCommand::refused, this,
            [this](const QString &reason) { m_page.toast().showBriefly(Banner::Tone::Warning, reason); });
    connect(&m_permalinks, &PermalinkCommand::linkCopied, this, [this](const QUrl &url) {
        m_page.toast().showBriefly(Banner::Tone::Success, tr("Copied %1").arg(url.toDisplayString()));
    });
}

void TopicPart::showTopic(const Topic &topic)
{
    const bool isPull = topic.pull.has_value();
    m_page.setTitle(topic.title);
    m_page.header().showTopic(topic, {}, {});
    m_page.header().show();
    m_page.showSection(isPull ? m_page.currentSection() : ReviewPage::Conversation);
    m_page.setSectionVisible(ReviewPage::Files, isPull);
    m_page.setSectionVisible(ReviewPage::Commits, isPull);
    m_reviewButton->setVisible(isPull);
    if (isPull && std::exchange(m_owesDescription, false))
        showDescription(topic);
}

void TopicPart::showDescription(const Topic &topic)
{
    DiffView &view = m_page.files().view();
    // It would push down the code of someone who has begun.
    if (isBlank(topic.body) || !view.isAtStart())
        return;
    auto *card = new DescriptionCard(m_document.cards.markdown(), topic.author.login, topic.body);
    connect(card, &DescriptionCard::dismissed, &view, [&view] { view.setLead(nullptr); });
    view.setLead(card);
}

void TopicPart::showDiscussion()
{
    const Discussion &discussion = m_document.discussion.content().discussion;
    const qsizetype posts = discussion.comments.size() + discussion.inlineComments.size()
        + std::ranges::count_if(discussion.reviews, &Review::saysSomething);
    m_page.setSectionCount(ReviewPage::Conversation, posts);

    showDraftCount();
    m_submit->setEnabled(m_document.snapshot && m_document.snapshot->topic.pull);
    m_reviewButton->setEnabled(m_submit->isEnabled());
}

void TopicPart::showDraftCount()
{
    const qsizetype drafted = m_document.editor.draft().writtenComments().size();
    m_reviewButton->setText(drafted > 0 ? tr("Review (%1)").arg(drafted) : tr("Review"));
}

/// A reader who is in the conversation stays there.
void TopicPart::compose(EntryId entry)
{
    if (Card *card = m_conversation->isVisible() ? m_conversation->revealCard(entry) : nullptr)
        card->compose();
    else
        m_page.reveal(entry, true);
}

} // namespace proofdeck
