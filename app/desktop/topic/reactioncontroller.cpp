#include "app/desktop/topic/reactioncontroller.h"

#include "app/review/account/accounts.h"

namespace proofdeck {

namespace {

Task<> sendReaction(Services services, TopicRef ref, Comment comment, QString content, bool isSet)
{
    const auto forge = co_await connectTo(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    co_return co_await (*forge)->reactions().setReaction(ref, comment, content, isSet);
}

} // namespace

ReactionController::ReactionController(ReviewDocument &document)
    : m_document(document)
    , m_reader(document.services.inBackground(), document.topicRef().repo.server)
{
    connect(&document.discussion.reactions(), &Reactions::wanted, this, &ReactionController::readReactions);
    connect(&document.discussion.reactions(), &Reactions::toggled, this, &ReactionController::react);
}

void ReactionController::readReactions(const Comment &comment)
{
    if (!m_document.snapshot || m_document.snapshot->isCached)
        return;
    const auto request = [comment, ref = m_document.topicRef()](const ForgePtr &forge) {
        return forge->reactions().list(ref, comment);
    };
    whenDone(m_reader.read<QList<Reaction>>(request), this,
             [this, id = comment.id, changes = m_changes.value(comment.id)](const Result<QList<Reaction>> &reactions) {
                 if (reactions && changes == m_changes.value(id))
                     m_document.discussion.reactions().provide(id, *reactions);
             });
}

void ReactionController::react(const Comment &comment, const QString &content, bool isSet)
{
    ++m_changes[comment.id];
    whenDone(sendReaction(m_document.services, m_document.topicRef(), comment, content, isSet), this,
             [=, this](const Result<> &done) {
                 ++m_changes[comment.id];
                 if (!done) {
                     DiscussionState &discussion = m_document.discussion;
                     discussion.reactions().show(comment.id, {content, discussion.content().viewer, {}}, !isSet);
                     emit failed(done.error());
                 }
                 readReactions(comment);
             });
}

} // namespace proofdeck
