#include "app/desktop/shell/homepage.h"

#include "app/review/account/accounts.h"
#include "app/review/load/fetchahead.h"
#include "app/review/load/inboxload.h"
#include "app/review/resolvetarget.h"
#include "app/review/settingsfile.h"
#include "app/system/systemprograms.h"
#include "views/widgets/relativetime.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

constexpr std::chrono::seconds inboxLifetime = std::chrono::minutes(3);

} // namespace

HomePage::HomePage(Services services, StateStore state, OutboxSender &outbox)
    : Page({}, {})
    , m_services(std::move(services))
    , m_state(std::move(state))
    , m_outbox(outbox)
{

    QAction *refresh = addPageAction(tr("Refresh"), {Qt::Key_F5, Qt::CTRL | Qt::Key_R}, [this] {
        m_outbox.sendNow();
        load();
    });
    QAction *cancel = addPageAction(tr("Do Not Send the Review"), {Qt::CTRL | Qt::Key_Period}, [this] {
        const InboxEntry *entry = view().currentEntry();
        if (entry && entry->isInOutbox())
            cancelSending(*entry);
        else
            view().banner().showMessage(Banner::Tone::Info, tr("Choose a review in the outbox first."));
    });
    setCommands({.view = {refresh}, .review = {cancel}});

    connect(&outbox, &OutboxSender::changed, this, [this] {
        if (m_inbox && isVisible())
            showInbox(*m_inbox);
    });
    connect(&outbox, &OutboxSender::sent, this, [this](const TopicRef &ref, Verdict, const Receipt &receipt) {
        if (!isVisible())
            return;
        const QStringList news = QStringList{tr("Your review of %1 was sent.").arg(ref.label())} + receipt.notices;
        view().banner().showMessage(news.size() == 1 ? Banner::Tone::Success : Banner::Tone::Warning, news.join(u' '));
        load();
    });
}

StartPage &HomePage::view()
{
    if (m_view)
        return *m_view;
    m_view = new StartPage;
    column(this)->addWidget(m_view);
    m_view->show();
    setFocusProxy(m_view);
    connect(m_view, &StartPage::patchRequested, this, &HomePage::patchRequested);
    connect(m_view, &StartPage::folderRequested, this, &HomePage::folderRequested);
    connect(m_view, &StartPage::entered, this, &HomePage::enter);
    connect(m_view, &StartPage::openRequested, this, &HomePage::openRequested);
    connect(m_view, &StartPage::inboxRequested, this, [this] {
        if (m_repository)
            showRepository({});
    });
    connect(m_view, &StartPage::signInRequested, this, [this] { emit signInRequested({}); });
    connect(m_view, &StartPage::cancelRequested, this, &HomePage::cancelSending);
    connect(m_view, &StartPage::signOutRequested, this, &HomePage::leaveAccount);
    return *m_view;
}

void HomePage::showBadLink(const QString &text, const Error &error)
{
    view().setLinkText(text);
    view().banner().showMessage(Banner::Tone::Danger, error.text());
}

void HomePage::clearLink()
{
    if (m_view)
        m_view->setLinkText({});
}

void HomePage::remember(const Page &page)
{
    // Of each kind, so that a busy day of pull requests does not push the checkouts out.
    constexpr int mostRecent = 8;
    const auto isCheckout = [](const QString &target) {
        return parseTarget(target, {}).value_or(ReviewId()).checkout() != nullptr;
    };
    QMap<bool, int> counts{{isCheckout(page.target()), 1}};
    QJsonArray recent{
        QJsonObject{{u"target"_s, page.target()}, {u"title"_s, page.title()}, {u"reference"_s, page.reference()}}};
    for (const auto &entry : m_state.value(u"recent"_s).toArray()) {
        const QString target = entry.toObject().value("target"_L1).toString();
        if (!isSameTarget(target, page.target()) && ++counts[isCheckout(target)] <= mostRecent)
            recent.append(entry);
    }
    m_state.setValue(u"recent"_s, recent);
}

void HomePage::showRepository(const std::optional<RepoRef> &repo)
{
    m_repository = repo;
    m_inbox.reset();
    view().setLinkText({});
    view().setFocus();
    load();
}

void HomePage::wake()
{
    showAccounts();
    if (m_inbox && m_loadedAt.isValid() && m_loadedAt.secsTo(m_services.clock->now()) < inboxLifetime.count())
        showInbox(*m_inbox);
    else
        load();
}

void HomePage::accountsChanged()
{
    if (const LifetimePtr fetching = m_fetchingAhead)
        fetching->close();
    m_loading.reset();
    m_inbox.reset();
    if (isVisible())
        wake();
}

void HomePage::enter(const QString &text)
{
    // A word that happens to name a folder beside the program is still a filter.
    const auto target = resolveTarget(m_services, text);
    const bool isPath = text.startsWith(u'/') || text.startsWith(u'~') || text.startsWith(u'.');
    const bool isFilter = !isPath && (!target || target->checkout()) && !resolveRepository(m_services, text);
    if (const InboxEntry *entry = view().currentEntry(); entry && isFilter)
        emit openRequested(entry->target());
    else if (!isBlank(text))
        emit openRequested(text);
}

void HomePage::load()
{
    m_loadedAt = m_services.clock->now();
    m_loading = std::make_unique<QObject>();
    m_nextLoad = std::make_unique<QObject>();
    m_services.clock->after(inboxLifetime, m_nextLoad.get(), [this] {
        expire();
        if (isVisible())
            QMetaObject::invokeMethod(this, &HomePage::wake, Qt::QueuedConnection);
    });
    showInbox(m_inbox ? *m_inbox : m_repository ? Inbox() : cachedInbox(m_services));

    const auto progress = [this, loading = QPointer(m_loading.get())](const Inbox &inbox) {
        if (loading)
            showInbox(inbox);
    };
    const auto finish = [this](const Result<Inbox> &loaded) {
        m_loading.reset();
        showInbox(loaded ? *loaded : Inbox{m_inbox->entries, {loaded.error()}});
        if (loaded)
            startFetchingAhead(*loaded);
    };
    Services services = m_services;
    services.isBackground = !m_repository;
    if (m_repository)
        whenDone(loadRepositoryInbox(services, *m_repository, progress), m_loading.get(), finish);
    else
        whenDone(loadInbox(services, progress), m_loading.get(), finish);
}

void HomePage::startFetchingAhead(const Inbox &inbox)
{
    if (m_fetchingAhead)
        return;
    const auto isAllowed = [services = m_services] {
        const auto settings = loadSettings(services);
        return settings && settings->fetchesAhead && !isConnectionMetered();
    };
    m_fetchingAhead = Lifetime::within(*m_services.network);
    whenDone(fetchAhead(m_services, m_fetchingAhead, inbox.entries, isAllowed), this,
             [this](int /*fetched*/) { m_fetchingAhead.reset(); });
}

void HomePage::showInbox(const Inbox &inbox)
{
    m_inbox = Inbox(inbox);
    Inbox shown = m_repository ? *m_inbox : withDrafts(m_services, *m_inbox);
    for (const InboxEntry &recent : m_repository ? QList<InboxEntry>() : recentEntries()) {
        if (std::ranges::count(shown.entries, recent.target(), &InboxEntry::target) == 0)
            shown.entries.append(recent);
    }
    QStringList problems;
    for (const Error &problem : std::as_const(shown.problems))
        problems.append(problem.text());
    if (!problems.isEmpty() && !m_repository && shown.fetched.isValid())
        problems.last() += u' ' + tr("This list was fetched %1.").arg(relativeTime(shown.fetched));
    for (const Error &missing : missingSystemPrograms())
        problems.append(missing.text());
    if (problems.isEmpty())
        view().problems().hide();
    else
        view().problems().showMessage(Banner::Tone::Warning, problems.join(u'\n'), tr("Try again"), [this] { load(); });
    view().showListing({shown.entries, m_repository ? m_repository->fullName() : QString(), isLoading()});
}

QList<InboxEntry> HomePage::recentEntries() const
{
    QList<InboxEntry> checkouts;
    QList<InboxEntry> entries;
    for (const QJsonValue stored : m_state.value(u"recent"_s).toArray()) {
        const QString address = stored["target"_L1].toString();
        const auto target = parseTarget(address, {});
        if (!target)
            continue;
        InboxEntry entry{target->checkout() ? InboxEntry::Section::Checkouts : InboxEntry::Section::Recent};
        entry.listed.topic.title = stored["title"_L1].toString();
        if (const auto *ref = std::get_if<TopicRef>(&*target))
            entry.listed.topic.ref = *ref;
        else
            entry.file = address;
        (target->checkout() ? checkouts : entries).append(entry);
    }
    return checkouts + entries;
}

void HomePage::showAccounts()
{
    const auto accounts = listAccounts(m_services);
    if (!accounts)
        view().banner().showMessage(Banner::Tone::Danger, accounts.error().text());
    m_accounts = accounts.value_or(QList<Account>());
    QList<StartPage::AccountRow> rows;
    for (const Account &account : std::as_const(m_accounts)) {
        if (account.tokenPlace == TokenPlace::Environment)
            rows.append({tr("%1, through PROOFDECK_TOKEN").arg(serverName(account.server)), false});
        else
            rows.append({tr("%1 on %2").arg(account.login, serverName(account.server))});
    }
    view().showAccounts(rows);
}

void HomePage::leaveAccount(int account)
{
    whenDone(signOut(m_services, m_accounts.at(account)), this, [this](const Result<QList<qint64>> &keptRuns) {
        emit signedOut();
        if (!keptRuns)
            view().banner().showMessage(Banner::Tone::Danger, keptRuns.error().text());
        else if (!keptRuns->isEmpty())
            view().banner().showMessage(
                Banner::Tone::Info,
                tr("The agent's unpublished changes are kept for you, with their clone of the repository."));
    });
}

void HomePage::cancelSending(const InboxEntry &entry)
{
    const TopicRef ref = entry.listed.topic.ref;
    if (const auto cancelled = m_outbox.cancel(ref); !cancelled)
        view().banner().showMessage(Banner::Tone::Danger, cancelled.error().text());
    else
        view().banner().showMessage(Banner::Tone::Info,
                                    tr("Your review of %1 will not be sent. Its draft is kept.").arg(ref.label()));
}

} // namespace proofdeck
