#include "views/shell/startpage.h"

#include <QKeyEvent>

namespace proofdeck {

StartPage::StartPage() : m_back(pushButton(tr("Back to the inbox"), "link"))
{
    auto *logo = new IconLabel(30);
    logo->setIcon(u"proofdeck"_s);
    m_title->setFont(textFont(1.5, QFont::DemiBold));
    makeSearchField(m_field, tr("Filter or link"));
    m_field->setPlaceholderText(tr("Filter, or paste the link of a pull request, an issue or a repository"));
    m_field->installEventFilter(this);
    setLook(m_field, "large");
    QPushButton *signIn = pushButton(tr("Sign in to a server…"), "link");
    QPushButton *folder = pushButton(tr("Open a folder…"), "link");
    QPushButton *patch = pushButton(tr("Open a .diff or .patch file…"), "link");

    QHBoxLayout *heading = row(nullptr, {}, 10);
    heading->addWidget(logo);
    heading->addWidget(m_title, 1);
    heading->addWidget(m_status);
    heading->addWidget(m_back);
    QHBoxLayout *footer = row(nullptr, {}, 4);
    footer->addLayout(m_accounts, 1);
    footer->addWidget(signIn, 0, Qt::AlignTop);
    footer->addWidget(folder, 0, Qt::AlignTop);
    footer->addWidget(patch, 0, Qt::AlignTop);
    auto *middle = new QWidget;
    middle->setMaximumWidth(920);
    QVBoxLayout *stack = column(middle, {}, 12);
    stack->addLayout(heading);
    stack->addWidget(m_field);
    stack->addWidget(m_banner);
    stack->addWidget(m_problems);
    stack->addWidget(m_list, 1);
    stack->addWidget(m_empty, 1);
    stack->addLayout(footer);
    row(this, {16, 24, 16, 10})->addWidget(middle);
    setFocusProxy(m_field);

    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        if (m_hasChosen && currentEntry())
            emit openRequested(currentEntry()->target());
        else
            emit entered(m_field->text());
    });
    connect(m_field, &QLineEdit::textChanged, this, [this] {
        m_hasChosen = false;
        m_banner->hide();
        showEntries();
    });
    connect(m_list, &InboxList::chosen, this, &StartPage::openRequested);
    connect(m_list, &InboxList::cancelRequested, this, &StartPage::cancelRequested);
    connect(m_back, &QPushButton::clicked, this, &StartPage::inboxRequested);
    connect(signIn, &QPushButton::clicked, this, &StartPage::signInRequested);
    connect(m_empty, &StatePane::signInRequested, this, &StartPage::signInRequested);
    connect(folder, &QPushButton::clicked, this, &StartPage::folderRequested);
    connect(patch, &QPushButton::clicked, this, &StartPage::patchRequested);
}

void StartPage::setLinkText(const QString &text)
{
    m_field->setText(text);
    m_field->selectAll();
}

void StartPage::showListing(const Listing &listing)
{
    m_listing = listing;
    m_title->setText(listing.repository.isEmpty() ? tr("Inbox") : listing.repository);
    m_status->setText(listing.isLoading ? tr("Updating…") : QString());
    m_back->setVisible(!listing.repository.isEmpty());
    showEntries();
}

void StartPage::showAccounts(const QList<AccountRow> &accounts)
{
    while (const std::unique_ptr<QLayoutItem> item{m_accounts->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (int at = 0; at < accounts.size(); ++at) {
        auto *line = new QWidget;
        QHBoxLayout *layout = row(line, {2, 0, 0, 0}, 4);
        layout->addWidget(plainLabel(accounts[at].text, "muted"));
        if (accounts[at].canSignOut) {
            QPushButton *signOut = pushButton(tr("Sign out"), "link");
            layout->addWidget(signOut);
            connect(signOut, &QPushButton::clicked, this, [this, at] { emit signOutRequested(at); });
        }
        layout->addStretch();
        m_accounts->addWidget(line);
    }
}

bool StartPage::eventFilter(QObject * /*watched*/, QEvent *event)
{
    static const QHash<int, int> steps{
        {Qt::Key_Down, 1}, {Qt::Key_Up, -1}, {Qt::Key_PageDown, 8}, {Qt::Key_PageUp, -8}};
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (steps.contains(key)) {
        m_hasChosen = true;
        m_list->step(steps[key]);
    } else if (key == Qt::Key_Escape && m_field->text().isEmpty()) {
        emit inboxRequested();
    } else if (key == Qt::Key_Escape) {
        m_field->clear();
    }
    return steps.contains(key) || key == Qt::Key_Escape;
}

void StartPage::showEntries()
{
    m_list->showEntries(m_listing.entries, m_field->text());
    m_list->setVisible(currentEntry() != nullptr);
    m_empty->setVisible(currentEntry() == nullptr);
    if (m_field->text().contains(u'/'))
        m_empty->showNote(u"external"_s, tr("Press Return to open it"));
    else if (!isBlank(m_field->text()))
        m_empty->showNote(u"search"_s, tr("Nothing matches"),
                          tr("Words are looked for in titles, names, labels and checks."));
    else if (m_listing.isLoading)
        m_empty->showNote(u"clock"_s, tr("Loading…"));
    else if (!m_problems->isHidden())
        m_empty->showNote(u"warning"_s, tr("Nothing to show"));
    else if (!m_listing.repository.isEmpty())
        m_empty->showNote(u"check"_s, tr("Nothing is open here"));
    else if (m_accounts->isEmpty())
        m_empty->showInvitation(tr("Sign in to see what waits for your review"),
                                tr("To read a public pull request without signing in, paste its link above."));
    else
        m_empty->showNote(u"check"_s, tr("Nothing waits for you"),
                          tr("Paste a link above, or type owner/repo to list what is open there."));
}

} // namespace proofdeck
