#include "views/review/startpage.h"

#include "models/domain/text.h"

namespace proofdeck {

namespace {

/// Empties `layout`, and gives it a heading if it is going to have rows.
void restartSection(QLayout *layout, const QString &title, bool hasRows)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    if (!hasRows)
        return;
    QLabel *heading = plainLabel(title, "muted");
    heading->setFont(textFont(0.95, QFont::DemiBold));
    heading->setContentsMargins(0, 18, 0, 4);
    layout->addWidget(heading);
}

} // namespace

StartPage::StartPage()
{
    auto *logo = new IconLabel(56);
    logo->setIcon(u"proofdeck"_s);
    QLabel *title = plainLabel(tr("Open a pull request"));
    title->setFont(textFont(1.7, QFont::DemiBold));
    m_link->setPlaceholderText(tr("Paste the link of a pull request or an issue"));
    m_link->setAccessibleName(tr("Link"));
    setLook(m_link, "large");
    QPushButton *open = pushButton(tr("Open"), "primary");
    open->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    QPushButton *signIn = pushButton(tr("Sign in to a server…"), "link");
    QPushButton *patch = pushButton(tr("Open a .diff or .patch file…"), "link");

    QHBoxLayout *entry = row(nullptr, {0, 10, 0, 0}, 8);
    entry->addWidget(m_link);
    entry->addWidget(open);
    QHBoxLayout *others = row(nullptr, {}, 12);
    others->addStretch();
    others->addWidget(signIn);
    others->addWidget(patch);
    others->addStretch();

    auto *middle = new QWidget;
    middle->setMaximumWidth(620);
    QVBoxLayout *stack = column(middle, {}, 10);
    stack->addStretch(2);
    stack->addWidget(logo, 0, Qt::AlignHCenter);
    stack->addWidget(title, 0, Qt::AlignHCenter);
    stack->addLayout(entry);
    stack->addWidget(m_banner);
    stack->addLayout(others);
    stack->addLayout(m_recent);
    stack->addLayout(m_accounts);
    stack->addStretch(4);
    auto *content = new QWidget;
    row(content, {16, 16, 16, 16})->addWidget(middle);
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setWidget(content);
    setFocusProxy(m_link);

    const auto requestOpen = [this] {
        if (!isBlank(m_link->text()))
            emit openRequested(m_link->text());
    };
    connect(m_link, &QLineEdit::returnPressed, this, requestOpen);
    connect(m_link, &QLineEdit::textChanged, m_banner, &QWidget::hide);
    connect(open, &QPushButton::clicked, this, requestOpen);
    connect(signIn, &QPushButton::clicked, this, &StartPage::signInRequested);
    connect(patch, &QPushButton::clicked, this, &StartPage::patchRequested);
}

void StartPage::setLinkText(const QString &text)
{
    m_link->setText(text);
    m_link->selectAll();
}

void StartPage::showRecent(const QList<Recent> &recent)
{
    restartSection(m_recent, tr("Recent"), !recent.isEmpty());
    for (const Recent &entry : recent) {
        QPushButton *button = pushButton({}, "row");
        button->setAccessibleName(entry.title);
        QLabel *title = new ElidedLabel;
        title->setText(entry.title.simplified());
        QHBoxLayout *layout = row(button, {12, 0, 12, 0}, 16);
        layout->addWidget(title, 1);
        layout->addWidget(plainLabel(entry.reference, "muted"));
        m_recent->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, entry] { emit openRequested(entry.target); });
    }
}

void StartPage::showAccounts(const QList<AccountRow> &accounts)
{
    restartSection(m_accounts, tr("Signed in"), !accounts.isEmpty());
    for (int at = 0; at < accounts.size(); ++at) {
        auto *line = new QWidget;
        QHBoxLayout *layout = row(line, {12, 2, 0, 2}, 8);
        layout->addWidget(wrappingLabel(accounts[at].text), 1);
        if (accounts[at].canSignOut) {
            QPushButton *signOut = pushButton(tr("Sign out"), "link");
            layout->addWidget(signOut);
            connect(signOut, &QPushButton::clicked, this, [this, at] { emit signOutRequested(at); });
        }
        m_accounts->addWidget(line);
    }
}

} // namespace proofdeck
