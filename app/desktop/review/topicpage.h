#pragma once

#include "app/desktop/agent/agentcontroller.h"
#include "app/desktop/discussion/commentsender.h"
#include "app/desktop/discussion/reactioncontroller.h"
#include "app/desktop/discussion/threadcommands.h"
#include "app/desktop/page.h"
#include "app/desktop/review/bannercontroller.h"
#include "app/desktop/review/filefetcher.h"
#include "app/desktop/review/linecommands.h"
#include "app/desktop/review/submitcontroller.h"
#include "app/desktop/review/topicrefresher.h"
#include "app/desktop/workspace.h"
#include "views/review/commitlist.h"
#include "views/review/conversationview.h"
#include "views/review/topicheader.h"
#include "views/widgets/statepane.h"
#include "views/widgets/toast.h"

#include <QProgressBar>

namespace proofdeck {

/// A pull request or an issue: puts its document, views and controllers together, and says what they report.
class TopicPage : public Page
{
    Q_OBJECT

public:
    TopicPage(Workspace &workspace, const TopicRef &ref);
    ~TopicPage() override;

    [[nodiscard]] const TopicDocument &document() const { return m_document; }
    [[nodiscard]] AgentController &agent() { return m_agent; }
    [[nodiscard]] bool isLoading() const { return m_loader.isLoading() || m_scope.isLoading() || m_place.isLoading(); }

    void wake() override;
    bool agreesToClose() override;
    void accountsChanged() override;
    void storeChanged() override;
    /// Scrolls to the comment whose link has that fragment, once it is loaded.
    void showComment(const QString &fragment);
    /// Once it is loaded afresh: the job's comment, with its seed if it waits and else with its run.
    void showJob(const Job &job);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    /// In the order of the tabs.
    enum Section { Conversation, Files, Commits, AgentResult };

    void noteOwner();
    void layOutViews();
    void addCommands();
    void connectAgent();
    void connectControllers();
    void connectBanners();

    void showSection(int section);
    void showLoading();
    void showTopic(const Topic &topic);
    void showDiscussion();
    void showDraftCount();

    void showLoaded(const OpenTopic &opened, const SnapshotPtr &previous);
    void showLoadError(const Error &error);
    void undoDelete();
    void reveal(EntryId entry, bool composes);
    void resumeWriting();

    TopicDocument m_document;
    DraftController m_drafts;
    TopicLoader m_loader;

    TopicHeader *m_header = new TopicHeader;
    QPushButton *m_reviewButton;
    QProgressBar *m_progress = new QProgressBar(this);
    Banner *m_banner = new Banner(true);
    Toast *m_toast = new Toast(*this);
    QStackedWidget *m_stack = new QStackedWidget;
    ConversationView *m_conversation;
    FilesPane *m_files;
    CommitList *m_commitList;
    StatePane *m_state = new StatePane;
    QAction *m_submitAction = nullptr;

    CommentSender m_sender;
    FileFetcher m_fetcher;
    SubmitController m_submitter;
    TopicRefresher m_refresher;
    ProgressController m_place;
    ScopeController m_scope;
    LineCommands m_lines;
    ThreadCommands m_threads;
    ReactionController m_reactions;
    BannerController m_banners;
    AgentController m_agent;
    bool m_isAwake = false;

    bool m_hasRefusedToClose = false;
};

} // namespace proofdeck
