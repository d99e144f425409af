#pragma once

#include "app/desktop/review/reviewpage.h"
#include "app/desktop/topic/bannercontroller.h"
#include "app/desktop/topic/commentsender.h"
#include "app/desktop/topic/imagefetcher.h"
#include "app/desktop/topic/mentionfetcher.h"
#include "app/desktop/topic/permalinkcommand.h"
#include "app/desktop/topic/reactioncontroller.h"
#include "app/desktop/topic/threadcommands.h"
#include "app/desktop/topic/topicrefresher.h"
#include "views/review/conversationview.h"

namespace proofdeck {

/// For a pull request or an issue: the conversation, and all that is sent to the forge.
class TopicPart : public PagePart
{
    Q_OBJECT

public:
    /// Whether the agent's run pushed that commit.
    using AgentPushTest = std::function<bool(const QString &head)>;

    TopicPart(ReviewPage &page, Workspace &workspace, ScopeController &scope, bool isFirstVisit);

    [[nodiscard]] QAction *submitAction() const { return m_submit; }
    [[nodiscard]] std::optional<qint64> pointedComment() const { return m_threads.pointedPost(); }
    void setAgentPushTest(AgentPushTest test) { m_isAgentsPush = std::move(test); }
    /// Scrolls to the comment whose link has that fragment, once it is loaded.
    void showComment(const QString &fragment);

    PageCommands commands() const override { return m_commands; }
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;
    /// The banner controller follows the loader itself.
    bool handleRefreshError(const Error & /*error*/) override { return true; }

private:
    void addCommands();
    void connectControllers();
    void connectMessages();
    void showTopic(const Topic &topic);
    void showDescription(const Topic &topic);
    void showDiscussion();
    void showDraftCount();
    void compose(EntryId entry);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    ConversationView *m_conversation;
    QPushButton *m_reviewButton;
    QAction *m_submit = nullptr;
    PageCommands m_commands;
    AgentPushTest m_isAgentsPush;
    bool m_owesDescription;

    CommentSender m_sender;
    SubmitController m_submitter;
    TopicRefresher m_refresher;
    ThreadCommands m_threads;
    PermalinkCommand m_permalinks;
    ReactionController m_reactions;
    MentionFetcher m_mentions;
    ImageFetcher m_images;
    BannerController m_banners;
};

} // namespace proofdeck
