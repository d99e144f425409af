#include "app/desktop/homepage.h"

#include "app/review/accounts.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

HomePage::HomePage(Services services, StateStore state)
    : Page({}, {})
    , m_services(std::move(services))
    , m_state(std::move(state))
{
    column(this)->addWidget(m_view);
    setFocusProxy(m_view);
    connect(m_view, &StartPage::signInRequested, this, [this] { emit signInRequested({}); });
    connect(m_view, &StartPage::signOutRequested, this, &HomePage::leaveAccount);
}

void HomePage::remember(const Page &page)
{
    constexpr qsizetype mostRecent = 8;
    QJsonArray recent{
        QJsonObject{{u"target"_s, page.target()}, {u"title"_s, page.title()}, {u"reference"_s, page.reference()}}};
    for (const auto &entry : m_state.value(u"recent"_s).toArray()) {
        if (entry.toObject().value("target"_L1) != page.target() && recent.size() < mostRecent)
            recent.append(entry);
    }
    m_state.setValue(u"recent"_s, recent);
}

void HomePage::wake()
{
    QList<StartPage::Recent> recent;
    for (const auto &value : m_state.value(u"recent"_s).toArray()) {
        const QJsonObject entry = value.toObject();
        recent.append({entry["target"_L1].toString(), entry["title"_L1].toString(), entry["reference"_L1].toString()});
    }
    m_view->showRecent(recent);

    const auto accounts = listAccounts(m_services);
    if (!accounts)
        m_view->banner().showMessage(Banner::Tone::Danger, accounts.error().text());
    m_accounts = accounts.value_or(QList<Account>());
    QList<StartPage::AccountRow> rows;
    for (const Account &account : std::as_const(m_accounts)) {
        if (account.tokenPlace == TokenPlace::Environment)
            rows.append({tr("%1, through PROOFDECK_TOKEN").arg(serverName(account.server)), false});
        else
            rows.append({tr("%1 on %2").arg(account.login, serverName(account.server))});
    }
    m_view->showAccounts(rows);
}

void HomePage::leaveAccount(int account)
{
    whenDone(signOut(m_services, m_accounts.at(account)), this, [this](const Result<> &done) {
        if (done)
            emit signedOut();
        else
            m_view->banner().showMessage(Banner::Tone::Danger, done.error().text());
    });
}

} // namespace proofdeck
