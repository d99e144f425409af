#include "app/desktop/local/checkoutpart.h"

#include "app/review/local/remoterepository.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"

#include <QApplication>
#include <QPlainTextEdit>

namespace proofdeck {

CheckoutPart::CheckoutPart(ReviewPage &page, CodeBrowser &browser)
    : m_page(page)
    , m_document(page.document())
    , m_watcher(m_document.services.network, m_document.id.checkout()->folder)
    , m_pullButton(pushButton({}, "link"))
{
    m_openPull = addWindowKeyAction(&page, tr("Open the Branch's Pull Request"), {Qt::CTRL | Qt::Key_B}, [this] {
        if (m_pull)
            emit m_page.openRequested(m_pull->key());
        else
            m_page.showHint(tr("No open pull request is known for this branch. Proofdeck looks only on servers that "
                               "you are signed in to."));
    });
    m_pullButton->setIcon(icon(u"pull"_s, &Theme::link));
    m_pullButton->hide();
    page.header().addTitleWidgets({m_pullButton});
    connect(m_pullButton, &QPushButton::clicked, m_openPull, &QAction::trigger);

    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &CheckoutPart::refreshIfStale);
    connect(&m_watcher, &CheckoutWatcher::changed, this, &CheckoutPart::noteChange);
    connect(&m_watcher, &CheckoutWatcher::failed, this, [this](const Error &error) {
        m_page.banner().showMessage(Banner::Tone::Warning,
                                    tr("Changes are looked for every two seconds. %1").arg(error.text()));
    });
    const ReviewLoader *loader = &page.loader();
    connect(loader, &ReviewLoader::aboutToApply, this, [this] {
        m_bookmark.emplace(m_page.files().view());
        m_formerHead = m_document.revision.head;
    });
    connect(loader, &ReviewLoader::snapshotArrived, this, [this, &browser] {
        if (m_formerHead != m_document.revision.head)
            browser.followFiles(m_formerHead);
    });
    connect(loader, &ReviewLoader::loaded, this,
            [this] { std::exchange(m_bookmark, std::nullopt)->restore(m_page.files().view()); });
}

/// Also for what no watch shows, such as a submodule's commit or a folder on another machine.
void CheckoutPart::wake()
{
    noteChange();
}

void CheckoutPart::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    m_hasFailed = false;
    m_watcher.follow(*opened.snapshot);
    showWarnings(*opened.snapshot);
    if (!previous || (!m_page.loader().isQuiet() && !m_pull))
        findPullRequest();
    // A file that is written all the time leaves the machine half of its time.
    m_pause.start(static_cast<int>(m_loadTime.isValid() ? m_loadTime.elapsed() : 0));
    m_loadTime.invalidate();
}

bool CheckoutPart::handleRefreshError(const Error &error)
{
    if (error.kind == Error::Kind::HeadMoved) {
        followBranch(error);
        return true;
    }
    const bool isFirst = !std::exchange(m_hasFailed, true) && m_page.loader().isQuiet();
    m_isStale = m_isStale || isFirst;
    m_pause.start(std::chrono::milliseconds(200));
    return isFirst;
}

/// Under someone who is typing, the page stays: on another, their next keys would be commands.
void CheckoutPart::followBranch(const Error &news)
{
    const bool isTyping =
        qobject_cast<QPlainTextEdit *>(m_page.window()->focusWidget()) || QApplication::activeModalWidget();
    if (!isTyping && m_page.isSafeToClose()) {
        emit m_page.reopenRequested();
        return;
    }
    m_warning = tr("%1 What you write here stays with this one.").arg(news.message);
    m_page.banner().showMessage(Banner::Tone::Warning, m_warning, tr("Show the other branch"),
                                [this] { emit m_page.reopenRequested(); });
}

void CheckoutPart::noteChange()
{
    m_isStale = true;
    refreshIfStale();
}

/// A page in the background waits until it comes to the front.
void CheckoutPart::refreshIfStale()
{
    if (!m_isStale || !m_page.isVisible() || m_page.loader().isLoading() || m_pause.isActive())
        return;
    m_isStale = false;
    m_loadTime.start();
    m_page.loader().refreshQuietly();
}

void CheckoutPart::showWarnings(const ReviewSnapshot &snapshot)
{
    const QString warning = snapshot.warnings.isEmpty() ? QString() : snapshot.warnings.first().text();
    const QString before = std::exchange(m_warning, warning);
    if (!warning.isEmpty() && warning != before)
        m_page.banner().showMessage(Banner::Tone::Warning, warning);
    else if (warning.isEmpty() && !before.isEmpty() && m_page.banner().message() == before)
        m_page.banner().hide();
}

void CheckoutPart::findPullRequest()
{
    // A review of a checkout needs no network, so a server that cannot be asked is no news.
    whenDone(findPullRequestOf(m_document.services, m_document.snapshot), this,
             [this](const Result<std::optional<Topic>> &found) {
                 if (!found || !*found)
                     return;
                 m_pull = (*found)->ref;
                 m_pullButton->setText(tr("Open pull request #%1").arg(m_pull->number));
                 m_pullButton->setToolTip(toolTipText((*found)->title));
                 m_pullButton->show();
             });
}

} // namespace proofdeck
