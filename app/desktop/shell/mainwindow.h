#pragma once

#include "app/desktop/shell/homepage.h"
#include "app/desktop/shell/windowmenus.h"
#include "app/desktop/workspace.h"
#include "views/widgets/lazystack.h"

#include "app/desktop/shell/pagetabs.h"
#include <QMainWindow>
#include <QPointer>

namespace proofdeck {

class ReviewPage;

/// The tabs and their pages. It opens with those of last time.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(Workspace &workspace);

    [[nodiscard]] Page *currentPage() const { return m_tabs->currentPage(); }
    [[nodiscard]] int tabCount() const { return m_tabs->count(); }

    /// Brings its tab to the front, or says on the home page what is wrong with `text`.
    void open(const QString &text);

    /// The same for a program that waits for a review. See `RoundPart::addWaiter`.
    void openAwaited(const QString &text, QObject *connection);
    void setVisible(bool visible) override;
    /// In front of other programs' windows, also from being minimised.
    void comeForward();
    void showQueue();
    void askForLink();
    void askForPatch();
    void askForFolder();
    void askToSignIn(const QUrl &server);
    void closeCurrentTab() { closeTab(currentPage()); }
    void stepTab(int direction);

protected:
    bool event(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;

private:
    void connectMenus();
    void connectNotifications();
    /// Brings the page to the front if it does not, so that its reason is seen.
    bool agreesToClose(Page *page);
    /// Made now, unless a tab has it.
    ReviewPage *pageFor(const ReviewId &id);
    /// On a page without files, the reader first picks a tab that has some.
    void pickFile();
    void openJob(const Job &job);
    /// In a new tab, or in place of a dormant page.
    void addPage(Page *page, int tab = -1);
    void closeTab(Page *page);
    /// A dormant one is replaced by the real one first.
    Page *raiseCurrentPage();
    void showCurrentPage();
    void showTitles();
    void followLink(const QUrl &url);
    void announceAccounts();
    /// Its tabs start afresh, without what was read or typed as that account.
    void leaveServer(const QUrl &server);
    void followStore();
    void storeTabs() const;

    Workspace &m_workspace;
    PageTabs *m_tabs = new PageTabs;
    LazyStack *m_pages = new LazyStack;
    HomePage *m_home;
    QPointer<Page> m_queuePage;
    WindowMenus m_menus;
    /// The stored accounts' logins by server, as the pages know them.
    Result<QMap<QUrl, QString>> m_logins;
};

} // namespace proofdeck
