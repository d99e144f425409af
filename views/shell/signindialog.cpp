#include "views/shell/signindialog.h"

#include "models/domain/target.h"
#include "views/widgets/chiprow.h"

namespace proofdeck {

SignInDialog::SignInDialog(const QString &server, QWidget *parent)
    : QDialog(parent)
    , m_scopes(new ChipRow)
    , m_signIn(pushButton(tr("Sign in"), "primary"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Sign In"));
    QLabel *heading = headingLabel(tr("Sign in to Forgejo, Gitea or GitHub"));
    m_server->setText(server);
    m_server->setPlaceholderText(u"https://git.example.org"_s);
    m_token->setEchoMode(QLineEdit::Password);
    m_guide->setTextFormat(Qt::RichText);
    m_guide->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    QPushButton *cancel = pushButton(tr("Cancel"));
    m_signIn->setDefault(true);

    QVBoxLayout *layout = column(this, {20, 18, 20, 16}, 6);
    layout->addWidget(heading);
    layout->addLayout(m_offers);
    for (const auto &[name, field] : {std::pair{tr("Server"), m_server}, {tr("Access token"), m_token}}) {
        layout->addSpacing(8);
        layout->addWidget(plainLabel(name));
        layout->addWidget(field);
        field->setAccessibleName(name);
        connect(field, &QLineEdit::textEdited, this, [this] {
            if (std::exchange(m_offersFile, false)) {
                m_banner->hide();
                setBusy(false);
            }
        });
    }
    layout->addSpacing(4);
    layout->addWidget(m_guide);
    layout->addWidget(m_scopes);
    layout->addSpacing(6);
    layout->addWidget(m_plainHttp);
    layout->addWidget(m_banner);
    layout->addStretch();
    QHBoxLayout *buttons = row(nullptr, {0, 6, 0, 0}, 8);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_signIn);
    layout->addLayout(buttons);
    resize(560, 400);

    showGuide();
    const auto warn = [this] {
        const QString warning = plainHttpWarning(parseServer(m_server->text()).value_or(QUrl()));
        warning.isEmpty() ? m_plainHttp->hide() : m_plainHttp->showMessage(Banner::Tone::Warning, warning);
    };
    warn();
    connect(m_server, &QLineEdit::textChanged, this, warn);
    connect(m_server, &QLineEdit::textEdited, this, [this] { showGuide(); });
    connect(m_server, &QLineEdit::editingFinished, this, &SignInDialog::serverEntered);
    connect(m_guide, &QLabel::linkActivated, this, [this](const QString &link) { emit linkActivated(QUrl(link)); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_signIn, &QPushButton::clicked, this, &SignInDialog::signInRequested);
    (server.isEmpty() ? m_server : m_token)->setFocus();
}

SignInDialog::~SignInDialog()
{
    // QDialog's destructor hides the field, which finishes its editing.
    m_server->disconnect(this);
}

void SignInDialog::offerLogin(const QString &text, const std::function<void()> &chosen)
{
    QPushButton *button = pushButton(withoutMnemonic(text));
    button->setAutoDefault(false);
    m_offers->setContentsMargins(0, 6, 0, 0);
    m_offers->addWidget(button);
    connect(button, &QPushButton::clicked, this, chosen);
}

void SignInDialog::fillIn(const QString &server, const QString &token)
{
    m_server->setText(server);
    m_token->setText(token);
}

void SignInDialog::showGuide(const QUrl &page, const QString &place, const QStringList &scopes)
{
    const QString link = u"<a href=\"%1\">%2</a>"_s.arg(page.toString(QUrl::FullyEncoded).toHtmlEscaped(), place);
    m_guide->setText(page.isEmpty() ? tr("Enter the server to see where to get a token.")
                                    : tr("Create one on the server under %1, with these scopes:").arg(link));
    QList<Chip> chips;
    for (const QString &scope : scopes)
        chips.append({.text = scope, .color = &Theme::text, .background = &Theme::hover, .isCode = true});
    m_scopes->setChips(chips);
}

void SignInDialog::offerFile(const QString &path)
{
    m_offersFile = true;
    setBusy(false);
    m_banner->showMessage(
        Banner::Tone::Warning,
        tr("The token works, but no keychain is running. It can be kept in a file that only you can read, in %1")
            .arg(path));
}

void SignInDialog::setBusy(bool busy)
{
    m_signIn->setEnabled(!busy);
    m_signIn->setText(busy ? tr("Checking…") : m_offersFile ? tr("Keep it in the file") : tr("Sign in"));
    if (busy)
        m_banner->hide();
}

} // namespace proofdeck
