#pragma once

#include "app/desktop/page.h"
#include "app/review/services.h"
#include "app/store/accountstore.h"
#include "app/store/statestore.h"
#include "views/review/startpage.h"

namespace proofdeck {

/// The first tab, which never closes.
class HomePage : public Page
{
    Q_OBJECT

public:
    HomePage(Services services, StateStore state);

    [[nodiscard]] StartPage &view() const { return *m_view; }

    /// Puts the page first among the recent ones.
    void remember(const Page &page);

    void wake() override;
    void accountsChanged() override { wake(); }

signals:
    void signedOut();

private:
    void leaveAccount(int account);

    Services m_services;
    StateStore m_state;
    StartPage *m_view = new StartPage;
    QList<Account> m_accounts;
};

} // namespace proofdeck
