#include "app/desktop/discussion/reactioncontroller.h"

#include "app/review/account/accounts.h"

namespace proofdeck {

namespace {

constexpr int mostTopicsOffered = 200;

template<typename T>
Task<T> askForge(Services services, QUrl server, std::function<Task<T>(Forge &)> request)
{
    const auto forge = co_await connectTo(services, server);
    co_return forge ? co_await request(**forge) : failure(forge);
}

} // namespace

ReactionController::ReactionController(TopicDocument &document) : m_document(document)
{
    connect(&document.hub.reactions(), &Reactions::wanted, this, &ReactionController::readReactions);
    connect(&document.hub.reactions(), &Reactions::toggled, this, &ReactionController::react);
    Mentionables *mentionables = &document.hub.mentionables();
    const RepoRef repo = document.ref.repo;
    connect(mentionables, &Mentionables::peopleWanted, this, [=, this] {
        const DiscussionHub::Content &content = m_document.hub.content();
        QStringList logins{m_document.hub.forecasts().agent};
        for (const Comment &comment : allComments(content.topic, content.discussion))
            logins.append(content.viewer.is(comment.author.login) ? QString() : comment.author.login);
        mentionables->addPeople(logins);
        ask<QStringList>(
            false, [repo](Forge &forge) { return forge.collaborators(repo); },
            [=](const Result<QStringList> &people) { mentionables->addPeople(people.value_or(QStringList())); });
    });
    connect(mentionables, &Mentionables::topicsWanted, this, [=, this] {
        ask<QList<ListedTopic>>(
            false, [repo](Forge &forge) { return forge.topics(repo, {.onlyOpen = true, .most = mostTopicsOffered}); },
            [=](const auto &topics) { mentionables->setTopics(topics.value_or(QList<ListedTopic>())); });
    });
}

template<typename T>
void ReactionController::ask(bool isBackground, std::function<Task<T>(Forge &)> request,
                             std::function<void(const Result<T> &)> done)
{
    Services services = m_document.services;
    services.isBackground = isBackground;
    whenDone(askForge<T>(services, m_document.ref.repo.server, std::move(request)), this, std::move(done));
}

void ReactionController::readReactions(const Comment &comment)
{
    if (!m_document.snapshot || m_document.snapshot->isCached)
        return;
    ask<QList<Reaction>>(
        true, [=, ref = m_document.ref](Forge &forge) { return forge.reactions(ref, comment); },
        [this, id = comment.id, changes = m_changes.value(comment.id)](const auto &reactions) {
            if (reactions && changes == m_changes.value(id))
                m_document.hub.reactions().provide(id, *reactions);
        });
}

void ReactionController::react(const Comment &comment, const QString &content, bool isSet)
{
    ++m_changes[comment.id];
    ask<void>(
        false, [=, ref = m_document.ref](Forge &forge) { return forge.setReaction(ref, comment, content, isSet); },
        [=, this](const Result<> &done) {
            ++m_changes[comment.id];
            if (!done) {
                m_document.hub.reactions().show(comment.id, {content, m_document.hub.content().viewer, {}}, !isSet);
                emit failed(done.error());
            }
            readReactions(comment);
        });
}

} // namespace proofdeck
