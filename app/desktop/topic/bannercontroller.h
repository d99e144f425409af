#pragma once

#include "app/desktop/review/scopecontroller.h"
#include "app/desktop/topic/submitcontroller.h"

namespace proofdeck {

/// Says in a topic's banner what loading and submitting turned up, each with the way on.
class BannerController : public QObject
{
    Q_OBJECT

public:
    BannerController(ReviewDocument &document, ReviewLoader &loader, ScopeController &scope,
                     SubmitController &submitter, Banner &banner);

    /// `isAgentsPush` says that the head is one that the agent's run made.
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous, bool isAgentsPush);

signals:
    void revealRequested(proofdeck::EntryId entry);
    void signInRequested();

private:
    void showSubmitted(Verdict verdict, const Receipt &receipt);
    void showNewVersion(const OpenReview &opened, const Version &before, bool isAgentsPush);
    void announceNewVersion(const ReviewSnapshot &snapshot);
    void showChangesSince(const Version &before);
    void showLoadError(const Error &error);
    void showOffline();
    /// The next load takes it down.
    void showUntilLoaded(Banner::Tone tone, const QString &message, const QString &buttonText = {},
                         std::function<void()> onButton = {});

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    ScopeController &m_scope;
    SubmitController &m_submitter;
    Banner &m_banner;
    QString m_loadNotice;
    /// The `newerHead` and `newerBase` that the reader has been told of.
    QString m_announced;
    /// Why the last load failed, if it did.
    std::optional<Error> m_loadError;
};

} // namespace proofdeck
