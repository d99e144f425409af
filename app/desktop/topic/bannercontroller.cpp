#include "app/desktop/topic/bannercontroller.h"

#include "views/widgets/relativetime.h"

namespace proofdeck {

namespace {

QString newerVersionKey(const ReviewSnapshot &snapshot)
{
    return snapshot.newerHead + u' ' + snapshot.newerBase;
}

QString describeSinceReview(const DiffScope &scope)
{
    if (scope.from == scope.to)
        return BannerController::tr("The base changed since your last review.");
    return scope.changesBaseBranch()
        ? BannerController::tr("The base changed since your last review, and there was a push.")
        : BannerController::tr("There was a push since your last review.");
}

QString describeNewVersion(const Version &before, const Version &now, bool isAgentsPush)
{
    QStringList sentences;
    if (before.head != now.head)
        sentences.append((isAgentsPush ? BannerController::tr("The agent's changes are pushed. You now see %1.")
                                       : BannerController::tr("There was a push. You now see %1."))
                             .arg(shortCommit(now.head)));
    if (before.base.branch != now.base.branch)
        sentences.append(
            BannerController::tr("The base changed from %1 to %2.").arg(before.base.branch, now.base.branch));
    else if (before.head == now.head)
        sentences.append(BannerController::tr("The diff now starts at another commit of %1.").arg(now.base.branch));
    return sentences.join(u' ');
}

QString describeNewerVersion(const ReviewSnapshot &snapshot)
{
    const Version shown = versionOf(snapshot);
    QStringList sentences;
    if (snapshot.newerBase == shown.base.branch)
        sentences.append(BannerController::tr("The diff now starts at another commit of %1.").arg(snapshot.newerBase));
    else if (!snapshot.newerBase.isEmpty())
        sentences.append(
            BannerController::tr("The base changed from %1 to %2.").arg(shown.base.branch, snapshot.newerBase));

    if (snapshot.newerHead.isEmpty())
        sentences.append(BannerController::tr("You still see the earlier diff, until you refresh with F5."));
    else
        sentences.append(BannerController::tr("There is a new push, %1. You still see %2, until you refresh with F5.")
                             .arg(shortCommit(snapshot.newerHead), shortCommit(shown.head)));
    return sentences.join(u' ');
}

} // namespace

BannerController::BannerController(ReviewDocument &document, ReviewLoader &loader, ScopeController &scope,
                                   SubmitController &submitter, Banner &banner)
    : m_document(document)
    , m_loader(loader)
    , m_scope(scope)
    , m_submitter(submitter)
    , m_banner(banner)
{
    connect(document.services.network.get(), &Network::waitingForRateLimit, this,
            [this](const QUrl &server, const QString &message) {
                if (server == m_document.topicRef().repo.server)
                    showUntilLoaded(Banner::Tone::Warning, message);
            });
    const auto hideSuccess = [this] {
        if (m_banner.tone() == Banner::Tone::Success)
            m_banner.hide();
    };
    connect(&document.actions, &DiscussionActions::postRequested, this, hideSuccess);
    connect(&document.actions, &DiscussionActions::addToReviewRequested, this, hideSuccess);
    connect(&document.actions, &DiscussionActions::submitRequested, this, hideSuccess);
    connect(&loader, &ReviewLoader::failed, this, &BannerController::showLoadError);
    connect(&scope, &ScopeController::chosen, this, [this] {
        if (m_banner.tone() == Banner::Tone::Info && !m_document.snapshot->isBehind())
            m_banner.hide();
    });
    connect(&submitter, &SubmitController::waitingChanged, this, [this] {
        if (m_loadError)
            showOffline();
    });
    connect(
        &submitter, &SubmitController::heldBack, this,
        [this](const QString &reason) {
            m_banner.showMessage(Banner::Tone::Warning, reason, tr("Look at it"), [this] { m_submitter.open(); });
        },
        Qt::QueuedConnection);
    connect(&submitter, &SubmitController::submitted, this, &BannerController::showSubmitted);
}

void BannerController::showSubmitted(Verdict verdict, const Receipt &receipt)
{
    m_banner.showMessage(Banner::Tone::Success,
                         verdict == Verdict::Comment ? tr("Review submitted.")
                                                     : tr("Review submitted: you %1.").arg(verdictPhrase(verdict)));
    if (receipt.notices.isEmpty())
        return;
    m_loader.load(this, [this, receipt](const Result<OpenReview> &) {
        m_banner.showMessage(Banner::Tone::Warning, tr("Review submitted. %1").arg(receipt.notices.join(u' ')));
    });
}

void BannerController::showLoaded(const OpenReview &opened, const SnapshotPtr &previous, bool isAgentsPush)
{
    const ReviewSnapshot &snapshot = *opened.snapshot;
    m_loadError.reset();
    const bool warnedAlready =
        m_loader.isQuiet() && previous && !previous->warnings.isEmpty() && !snapshot.warnings.isEmpty();
    if (!warnedAlready && m_banner.message() == std::exchange(m_loadNotice, {}))
        m_banner.hide();
    const auto offer = [this](const QString &message, EntryId entry) {
        m_banner.showMessage(Banner::Tone::Warning, message, tr("Show it"),
                             [this, entry] { emit revealRequested(entry); });
    };
    const auto &pending = snapshot.discussion.pending;
    const auto sinceReview = m_scope.sinceReview();
    if (opened.recovered > 0) {
        m_banner.showMessage(Banner::Tone::Success,
                             tr("Your last post did arrive, so it was removed from your draft."));
    } else if (opened.rescued > 0) {
        offer(tr("A comment that you were answering or editing is gone. Your text is at the end of the conversation."),
              {EntryId::Kind::Composer, 0});
    } else if (snapshot.isBehind()) {
        if (m_announced != newerVersionKey(snapshot))
            announceNewVersion(snapshot);
    } else if (previous && previous->topic.revision() != snapshot.topic.revision()) {
        showNewVersion(opened, versionOf(*previous), isAgentsPush);
    } else if (pending && !pending->isEmpty() && !(previous && previous->discussion.pending)) {
        offer(tr("You left a review pending in the browser."), {EntryId::Kind::PendingReview, 0});
    } else if (!snapshot.warnings.isEmpty() && !warnedAlready) {
        showUntilLoaded(Banner::Tone::Warning, snapshot.warnings.first().text());
    } else if (!previous && sinceReview && !sinceReview->isEmpty()) {
        m_banner.showMessage(Banner::Tone::Info, describeSinceReview(*sinceReview), tr("Show what changed (d)"),
                             [this] { m_scope.showSinceReview(); });
    }
    if (!opened.notices.isEmpty())
        m_banner.showMessage(Banner::Tone::Warning, opened.notices.join(u' '));
}

void BannerController::showNewVersion(const OpenReview &opened, const Version &before, bool isAgentsPush)
{
    const QString news = describeNewVersion(before, versionOf(*opened.snapshot), isAgentsPush);
    const qint64 unplacedComments =
        std::ranges::count(placedComments(opened.draft, opened.placements), false, &PlacedComment::fits);
    if (unplacedComments == 0)
        m_banner.showMessage(Banner::Tone::Info, news, tr("Show what changed"),
                             [this, before] { showChangesSince(before); });
    else
        m_banner.showMessage(Banner::Tone::Warning,
                             news + u' '
                                 + tr("%n of your draft comments no longer fit.", nullptr, int(unplacedComments)),
                             tr("Show the draft"), [this] { m_submitter.open(); });
}

void BannerController::announceNewVersion(const ReviewSnapshot &snapshot)
{
    m_announced = newerVersionKey(snapshot);
    m_banner.showMessage(Banner::Tone::Info, describeNewerVersion(snapshot), tr("Show what changed"),
                         [this, before = versionOf(snapshot)] {
                             m_loader.load(this, [this, before](const Result<OpenReview> &opened) {
                                 if (opened)
                                     showChangesSince(before);
                             });
                         });
}

void BannerController::showChangesSince(const Version &before)
{
    const auto reviewed = m_scope.sinceReview();
    emit m_scope.chosen();
    m_scope.show(reviewed && reviewed->startsAt(before) ? *reviewed
                                                        : scopeBetween(before, versionOf(*m_document.snapshot)));
}

void BannerController::showLoadError(const Error &error)
{
    const bool isKnown = m_loadError && m_loadError->kind == error.kind;
    m_loadError = error;
    // A reader who has dismissed it, or has something else to read there, is not told again by a background retry.
    if (!m_document.snapshot
        || (m_loader.isQuiet() && isKnown && (m_banner.isHidden() || m_banner.message() != m_loadNotice)))
        return;
    if (error.kind == Error::Kind::Unreachable)
        showOffline();
    else if (error.kind == Error::Kind::SignInNeeded)
        showUntilLoaded(Banner::Tone::Danger, error.text(), tr("Sign in…"), [this] { emit signInRequested(); });
    else
        showUntilLoaded(Banner::Tone::Danger,
                        tr("Could not refresh. %1 What you see was fetched %2.")
                            .arg(error.text(), relativeTime(m_document.snapshot->fetched)),
                        tr("Try again"), [this] { m_loader.load(); });
}

void BannerController::showOffline()
{
    if (!m_document.snapshot)
        return;
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    const QString state =
        (!snapshot.isBehind() ? tr("Offline: what you see was fetched %1. %2")
             : snapshot.newerHead.isEmpty()
             ? tr("Offline: what you see was fetched %1, and its base had changed by then. %2")
             : tr("Offline: what you see was fetched %1, and lacks a push that was known by then. %2"))
            .arg(relativeTime(snapshot.fetched), m_loadError->message);
    if (m_submitter.isWaiting())
        showUntilLoaded(Banner::Tone::Warning, state + u' ' + tr("Your review waits for the connection."),
                        tr("Do not send"), [this] { m_submitter.stopWaiting(); });
    else
        showUntilLoaded(Banner::Tone::Warning, state + u' ' + tr("You can go on with your draft."), tr("Try again"),
                        [this] { m_loader.load(); });
}

void BannerController::showUntilLoaded(Banner::Tone tone, const QString &message, const QString &buttonText,
                                       std::function<void()> onButton)
{
    m_announced.clear();
    m_banner.showMessage(tone, m_loadNotice = message, buttonText, std::move(onButton));
}

} // namespace proofdeck
