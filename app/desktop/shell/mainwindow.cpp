#include "app/desktop/shell/mainwindow.h"

#include "app/desktop/agent/agentpart.h"
#include "app/desktop/agent/queuebutton.h"
#include "app/desktop/agent/queuepage.h"
#include "app/desktop/local/roundpart.h"
#include "app/desktop/shell/desktopnotifier.h"
#include "app/desktop/shell/dormantpage.h"
#include "app/desktop/shell/preferences.h"
#include "app/desktop/shell/reviewpages.h"
#include "app/desktop/shell/signin.h"
#include "app/review/account/accounts.h"
#include "app/review/resolvetarget.h"
#include "views/markdown/markdownhtml.h"
#include "views/widgets/quickpick.h"

#include <QCloseEvent>
#include <QDesktopServices>
#include <QFileDialog>
#include <QGuiApplication>
#include <QScreen>
#include <QWindow>

namespace proofdeck {

namespace {

/// Without an account that the environment's token hides.
Result<QMap<QUrl, QString>> storedLogins(const Services &services)
{
    const auto accounts = AccountStore(services.database).load();
    if (!accounts)
        return failure(accounts);
    QMap<QUrl, QString> logins;
    for (const Account &account : *accounts) {
        if (services.environmentToken.isEmpty() || account.server != services.environmentServer)
            logins.insert(account.server, account.login);
    }
    return logins;
}

RoundPart *roundsOf(const Page &page)
{
    const auto *review = qobject_cast<const ReviewPage *>(&page);
    return review ? review->part<RoundPart>() : nullptr;
}

/// A program that waits for a checkout's review goes on waiting on its other branch.
void passWaitersOn(const Page &from, const Page &to)
{
    if (!roundsOf(from) || !roundsOf(to))
        return;
    for (QObject *waiter : roundsOf(from)->takeWaiters())
        roundsOf(to)->addWaiter(waiter);
}

} // namespace

MainWindow::MainWindow(Workspace &workspace)
    : m_workspace(workspace)
    , m_home(new HomePage(workspace.services(), workspace.state(), workspace.outbox()))
    , m_menus(*this, workspace)
    , m_logins(storedLogins(workspace.services()))
{
    auto *strip = new QFrame;
    setLook(strip, "tabstrip");
    QHBoxLayout *tabs = row(strip, {8, 0, 8, 0});
    tabs->addWidget(m_tabs, 1);
    auto *queueButton = new QueueButton(workspace.queue());
    tabs->addWidget(queueButton);
    workspace.queue().refresh();
    auto *content = new QWidget;
    QVBoxLayout *layout = column(content);
    layout->addWidget(strip);
    layout->addWidget(m_pages, 1);
    setCentralWidget(content);
    if (!restoreGeometry(QByteArray::fromBase64(workspace.state().value(u"geometry"_s).toString().toLatin1())))
        resize(QSize(1360, 880).boundedTo(screen()->availableSize().shrunkBy({4, 40, 4, 8})));

    addPage(m_home);
    m_tabs->restore(workspace.state().value(u"tabs"_s).toArray(), [this](Page *page) { addPage(page); });
    connect(m_tabs, &PageTabs::closeRequested, this, &MainWindow::closeTab);
    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::showCurrentPage);
    connect(&workspace, &Workspace::inboxOutdated, m_home, &HomePage::expire);
    connect(&workspace.merges(), &MergeWaiter::ended, m_home, [this] {
        if (m_home->isVisible())
            m_home->wake();
    });
    connect(&workspace, &Workspace::settingsChanged, m_home, &HomePage::expire);
    connect(&workspace, &Workspace::storeChanged, this, &MainWindow::followStore);
    connect(m_home, &HomePage::patchRequested, this, &MainWindow::askForPatch);
    connect(m_home, &HomePage::folderRequested, this, &MainWindow::askForFolder);
    connect(m_home, &HomePage::signedOut, this, &MainWindow::announceAccounts);
    connect(queueButton, &QToolButton::clicked, this, &MainWindow::showQueue);
    // A click behind a dialog can take the keyboard from it, though nothing there accepts a key.
    connect(qGuiApp, &QGuiApplication::focusWindowChanged, this, [this](const QWindow *focused) {
        if (QWindow *dialog = QGuiApplication::modalWindow(); dialog && focused == windowHandle())
            dialog->requestActivate();
    });
    connectMenus();
    connectNotifications();
}

void MainWindow::connectMenus()
{
    connect(&m_menus, &WindowMenus::linkRequested, this, &MainWindow::askForLink);
    connect(&m_menus, &WindowMenus::patchRequested, this, &MainWindow::askForPatch);
    connect(&m_menus, &WindowMenus::folderRequested, this, &MainWindow::askForFolder);
    connect(&m_menus, &WindowMenus::preferencesRequested, this,
            [this] { openPreferences(m_workspace, this, currentPage()->target()); });
    connect(&m_menus, &WindowMenus::signInRequested, this, [this] { askToSignIn({}); });
    connect(&m_menus, &WindowMenus::queueRequested, this, &MainWindow::showQueue);
    connect(&m_menus, &WindowMenus::fileRequested, this, &MainWindow::pickFile);
    connect(&m_menus, &WindowMenus::closeTabRequested, this, &MainWindow::closeCurrentTab);
    connect(&m_menus, &WindowMenus::tabStepRequested, this, &MainWindow::stepTab);
}

void MainWindow::connectNotifications()
{
    auto *notifier = new DesktopNotifier(this);
    connect(&m_workspace.queue(), &QueueMonitor::announced, notifier, &DesktopNotifier::show);
    connect(notifier, &DesktopNotifier::clicked, this, [this] {
        showQueue();
        comeForward();
    });

    auto *outboxNotifier = new DesktopNotifier(this);
    connect(&m_workspace.outbox(), &OutboxSender::heldBack, outboxNotifier,
            [=](const TopicRef &ref, const QString &reason) {
                outboxNotifier->show(tr("Your review of %1 was not sent").arg(ref.label()), reason);
            });
    connect(outboxNotifier, &DesktopNotifier::clicked, this, [this] {
        askForLink();
        comeForward();
    });
}

void MainWindow::open(const QString &text)
{
    const auto target = resolveTarget(m_workspace.services(), text);
    if (!target) {
        if (const auto repo = resolveRepository(m_workspace.services(), text))
            m_home->showRepository(*repo);
        else
            m_home->showBadLink(text, target.error());
        m_tabs->setCurrentPage(m_home);
        return;
    }
    m_home->clearLink();
    ReviewPage *page = pageFor(*target);
    if (auto *topic = page->part<TopicPart>(); topic && !commentFragment(text).isEmpty())
        topic->showComment(commentFragment(text));
    // A page that took another's place in the tab that is in front has yet to be shown.
    if (page == currentPage() && m_pages->currentWidget() != page)
        showCurrentPage();
    m_tabs->setCurrentPage(page);
}

void MainWindow::openAwaited(const QString &text, QObject *connection)
{
    open(text);
    if (RoundPart *rounds = roundsOf(*currentPage()))
        rounds->addWaiter(connection);
    else
        connection->deleteLater();
}

void MainWindow::setVisible(bool visible)
{
    if (visible) {
        // Replies that came while the widgets were made lead to the next requests, which need not wait for a frame.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
        // Before anything is laid out or styled, which costs less for all widgets at once.
        raiseCurrentPage();
    }
    m_workspace.dress(*this);
    QMainWindow::setVisible(visible);
}

void MainWindow::comeForward()
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    raise();
    activateWindow();
}

void MainWindow::showQueue()
{
    if (m_tabs->tabOf(m_queuePage) == 0) {
        auto *page = new QueuePage(m_workspace.queue());
        connect(page, &QueuePage::jobOpened, this, &MainWindow::openJob);
        addPage(page);
        m_queuePage = page;
    }
    m_tabs->setCurrentPage(m_queuePage);
}

void MainWindow::askForLink()
{
    m_tabs->setCurrentPage(m_home);
    m_home->setFocus(Qt::ShortcutFocusReason);
}

void MainWindow::askForPatch()
{
    auto *dialog = new QFileDialog(this, tr("Open Patch"), {}, tr("Patches (*.diff *.patch);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString &path) { open(QUrl::fromLocalFile(path).toString()); });
    dialog->open();
}

void MainWindow::askForFolder()
{
    auto *dialog = new QFileDialog(this, tr("Open Folder"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::open);
    dialog->open();
}

void MainWindow::askToSignIn(const QUrl &server)
{
    openSignIn(m_workspace.services(), server, this, [this] { announceAccounts(); });
}

void MainWindow::stepTab(int direction)
{
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + direction + tabCount()) % tabCount());
}

bool MainWindow::event(QEvent *event)
{
    const bool handled = QMainWindow::event(event);
    if (event->type() == QEvent::Show && !event->spontaneous())
        showCurrentPage();
    else if (event->type() == QEvent::WindowActivate)
        currentPage()->wake();
    else if (event->type() == QEvent::WindowDeactivate && isVisible())
        storeTabs();
    return handled;
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    m_workspace.state().setValue(u"geometry"_s, QString::fromLatin1(saveGeometry().toBase64()));
    storeTabs();
    for (int tab = 0; tab < tabCount() && event->isAccepted(); ++tab)
        event->setAccepted(agreesToClose(m_tabs->pageAt(tab)));
}

bool MainWindow::agreesToClose(Page *page)
{
    const bool agrees = page->agreesToClose();
    if (!agrees)
        m_tabs->setCurrentPage(page);
    return agrees;
}

ReviewPage *MainWindow::pageFor(const ReviewId &id)
{
    const QString key = id.key();
    for (Page *any : m_tabs->pages()) {
        if (auto *page = qobject_cast<ReviewPage *>(any); page && page->target() == key)
            return page;
    }
    int tab = tabCount() - 1;
    while (tab >= 0 && !isSameTarget(m_tabs->pageAt(tab)->target(), key))
        --tab;
    // A checkout's tab goes on to its other branch or base, unless that would end something.
    if (auto *existing = qobject_cast<ReviewPage *>(m_tabs->pageAt(tab)); existing && !existing->isSafeToClose())
        tab = -1;
    ReviewPage *page = makeReviewPage(m_workspace, id);
    addPage(page, tab);
    return page;
}

void MainWindow::pickFile()
{
    if (currentPage()->pickFile())
        return;
    QList<PickItem> items;
    QStringList targets;
    for (const Page *page : m_tabs->pages()) {
        if (page->target().isEmpty())
            continue;
        items.append({page->title(), page->reference(), u"pull"_s});
        targets.append(page->target());
    }
    QuickPick::open(this,
                    items.isEmpty() ? tr("Open a pull request first, to go to its files") : tr("A file of which tab?"),
                    items, [this, targets](int picked) {
                        open(targets[picked]);
                        currentPage()->pickFile();
                    });
}

void MainWindow::openJob(const Job &job)
{
    ReviewPage *page = pageFor(job.ref);
    page->part<AgentPart>()->showJob(job);
    m_tabs->setCurrentPage(page);
}

void MainWindow::addPage(Page *page, int tab)
{
    m_pages->addWidget(page);
    if (Page *former = m_tabs->pageAt(tab)) {
        page->setTitle(former->title());
        if (qobject_cast<DormantPage *>(former) && former->target() == page->target())
            page->setKeptPlace(former->place());
        passWaitersOn(*former, *page);
        delete former;
    }
    m_tabs->setPage(tab, page);
    connect(page, &Page::linkActivated, this, &MainWindow::followLink);
    connect(page, &Page::openRequested, this, &MainWindow::open);
    connect(
        page, &Page::reopenRequested, this,
        [this, page = QPointer(page)] {
            if (page && page == currentPage())
                open(page->target());
        },
        Qt::QueuedConnection);
    connect(page, &Page::signInRequested, this, &MainWindow::askToSignIn);
    connect(page, &Page::titleChanged, this, [this, page] {
        if (page != currentPage() || !isVisible())
            return;
        showTitles();
        storeTabs();
        m_home->remember(*page);
    });
}

void MainWindow::closeTab(Page *page)
{
    if (page == m_home || !agreesToClose(page))
        return;
    m_tabs->removeTab(m_tabs->tabOf(page));
    m_pages->removeWidget(page);
    page->deleteLater();
    storeTabs();
}

Page *MainWindow::raiseCurrentPage()
{
    Page *page = currentPage();
    // A checkout may be on another branch by now. One that is gone says so on its page.
    if (const auto *dormant = qobject_cast<DormantPage *>(page)) {
        const int tab = m_tabs->currentIndex();
        page = makeReviewPage(m_workspace,
                              resolveTarget(m_workspace.services(), dormant->target()).value_or(dormant->id()));
        addPage(page, tab);
    }
    m_pages->showWidget(page);
    return page;
}

void MainWindow::showCurrentPage()
{
    if (!isVisible())
        return;
    Page *page = raiseCurrentPage();
    m_menus.showCommands(page->commands());
    page->wake();
    page->setFocus();
    showTitles();
    storeTabs();
}

void MainWindow::showTitles()
{
    m_tabs->showTitles();
    QStringList parts{currentPage()->title(), currentPage()->reference(), u"Proofdeck"_s};
    if (parts[0].startsWith(parts[1]))
        parts[1].clear();
    parts.removeAll(QString());
    setWindowTitle(parts.join(u" · "_s).replace("[*]"_L1, "[*][*]"_L1));
}

void MainWindow::followLink(const QUrl &url)
{
    // A topic of the same server opens here, unless the link is to a commit or some other place within it.
    const auto target = parseTarget(url.toString(), {});
    const auto *ref = target && !url.path().contains("/commits/"_L1)
            && (!url.hasFragment() || !commentFragment(url.toString()).isEmpty())
        ? target->topic()
        : nullptr;
    if (ref && currentPage()->target().startsWith(ref->repo.server.toString() + u'/'))
        open(url.toString());
    else if (isOpenable(url))
        QDesktopServices::openUrl(url);
}

void MainWindow::announceAccounts()
{
    const auto before = std::exchange(m_logins, storedLogins(m_workspace.services()));
    if (before && m_logins) {
        for (const auto &[server, login] : before->asKeyValueRange()) {
            if (m_logins->value(server) == login)
                continue;
            leaveServer(server);
            // If another program signed out, this one may have written there since.
            cacheOf(m_workspace.services(), Account{server, login}).clear();
        }
    }
    for (Page *page : m_tabs->pages())
        page->accountsChanged();
    m_workspace.queue().refresh();
    m_workspace.outbox().refresh();
    showCurrentPage();
}

void MainWindow::leaveServer(const QUrl &server)
{
    for (int tab = 1; tab < tabCount(); ++tab) {
        const auto target = parseTarget(m_tabs->pageAt(tab)->target(), {});
        const auto *ref = target ? target->topic() : nullptr;
        if (!ref || ref->repo.server != server)
            continue;
        m_tabs->pageAt(tab)->disconnect(this);
        m_tabs->pageAt(tab)->setTitle({});
        m_tabs->pageAt(tab)->setKeptPlace({});
        m_tabs->setTabIcon(tab, {});
        addPage(new DormantPage(*ref), tab);
    }
}

void MainWindow::followStore()
{
    if (const auto logins = storedLogins(m_workspace.services()); logins && m_logins && *logins != *m_logins)
        announceAccounts();
    for (Page *page : m_tabs->pages())
        page->storeChanged();
}

void MainWindow::storeTabs() const
{
    m_workspace.state().setValue(u"tabs"_s, m_tabs->toJson());
}

} // namespace proofdeck
