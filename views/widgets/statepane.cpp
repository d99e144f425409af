#include "views/widgets/statepane.h"

namespace proofdeck {

StatePane::StatePane() : m_signIn(pushButton(tr("Sign in…"), "primary")), m_retry(pushButton(tr("Try again")))
{
    m_signIn->setAutoDefault(true);
    m_retry->setAutoDefault(true);
    m_title->setFont(textFont(1.2, QFont::DemiBold));
    m_title->setAlignment(Qt::AlignHCenter);
    m_detail->setAlignment(Qt::AlignHCenter);

    QHBoxLayout *buttons = row(nullptr, {0, 8, 0, 0}, 8);
    buttons->addStretch();
    buttons->addWidget(m_signIn);
    buttons->addWidget(m_retry);
    buttons->addStretch();

    auto *middle = new QWidget;
    middle->setMaximumWidth(560);
    QVBoxLayout *stack = column(middle, {}, 10);
    stack->addStretch(2);
    stack->addWidget(m_icon, 0, Qt::AlignHCenter);
    stack->addWidget(m_title);
    stack->addWidget(m_detail);
    stack->addLayout(buttons);
    stack->addStretch(3);
    row(this, {16, 16, 16, 16})->addWidget(middle);

    connect(m_signIn, &QPushButton::clicked, this, &StatePane::signInRequested);
    connect(m_retry, &QPushButton::clicked, this, &StatePane::retryRequested);
    showNote(u"clock"_s, tr("Loading…"));
}

void StatePane::showNote(const QString &iconName, const QString &title, const QString &detail)
{
    m_icon->setIcon(iconName, &Theme::faint);
    m_title->setText(title);
    m_detail->setText(detail);
    m_signIn->hide();
    m_retry->hide();
    setFocusProxy(nullptr);
}

void StatePane::showInvitation(const QString &title, const QString &detail)
{
    showNote(u"key"_s, title, detail);
    m_signIn->show();
}

void StatePane::showError(const QString &title, const Error &error)
{
    const bool needsSignIn = error.kind == Error::Kind::SignInNeeded;
    showNote({}, title, error.message + u'\n' + error.advice);
    m_icon->setIcon(needsSignIn ? u"key"_s : u"warning"_s, needsSignIn ? &Theme::link : &Theme::danger);
    m_signIn->setVisible(needsSignIn);
    m_retry->show();
    setFocusProxy(needsSignIn ? m_signIn : m_retry);
}

} // namespace proofdeck
