#pragma once

#include "app/desktop/page.h"
#include "app/desktop/topic/outboxsender.h"
#include "app/review/services.h"
#include "app/store/accountstore.h"
#include "app/store/statestore.h"
#include "views/shell/startpage.h"

namespace proofdeck {

/// The first tab, which never closes: the inbox, or what is open in one repository.
class HomePage : public Page
{
    Q_OBJECT

public:
    HomePage(Services services, StateStore state, OutboxSender &outbox);

    [[nodiscard]] bool isLoading() const { return m_loading != nullptr; }
    [[nodiscard]] bool isFetchingAhead() const { return m_fetchingAhead != nullptr; }

    /// Puts the page first among the recent ones.
    void remember(const Page &page);
    /// Without one, the inbox.
    void showRepository(const std::optional<RepoRef> &repo);
    /// Leaves what could not be opened in the field, under the reason.
    void showBadLink(const QString &text, const Error &error);
    void clearLink();
    /// The next `wake` loads afresh.
    void expire() { m_loadedAt = {}; }

    void wake() override;
    void accountsChanged() override;

signals:
    void patchRequested();
    void folderRequested();
    void signedOut();

private:
    /// Made on first use, since a start with a link never shows it.
    StartPage &view();
    void enter(const QString &text);
    void load();
    void startFetchingAhead(const Inbox &inbox);
    void showInbox(const Inbox &inbox);
    [[nodiscard]] QList<InboxEntry> recentEntries() const;
    void showAccounts();
    void leaveAccount(int account);
    void cancelSending(const InboxEntry &entry);

    Services m_services;
    StateStore m_state;
    OutboxSender &m_outbox;
    StartPage *m_view = nullptr;
    QList<Account> m_accounts;
    std::optional<RepoRef> m_repository;
    /// Absent until the cache has been read.
    std::optional<Inbox> m_inbox;
    QDateTime m_loadedAt;
    /// Each stands for one load or alarm, which goes with it.
    std::unique_ptr<QObject> m_loading;
    std::unique_ptr<QObject> m_nextLoad;
    /// Null unless pull requests are being fetched ahead.
    LifetimePtr m_fetchingAhead;
};

} // namespace proofdeck
