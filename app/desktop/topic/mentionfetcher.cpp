#include "app/desktop/topic/mentionfetcher.h"

namespace proofdeck {

MentionFetcher::MentionFetcher(const Services &services, RepoRef repo, DiscussionState &discussion)
    : m_reader(services, repo.server)
    , m_repo(std::move(repo))
    , m_discussion(discussion)
{
    connect(&discussion.mentionables(), &Mentionables::peopleWanted, this, &MentionFetcher::fetchPeople);
    connect(&discussion.mentionables(), &Mentionables::topicsWanted, this, &MentionFetcher::fetchTopics);
}

void MentionFetcher::fetchPeople()
{
    const DiscussionState::Content &content = m_discussion.content();
    QStringList logins{m_discussion.forecasts().agent};
    for (const Comment &comment : allComments(content.topic, content.discussion)) {
        if (!content.viewer.is(comment.author.login))
            logins.append(comment.author.login);
    }
    m_discussion.mentionables().addPeople(logins);

    const auto request = [repo = m_repo](const ForgePtr &forge) { return forge->repositories().collaborators(repo); };
    whenDone(m_reader.read<QStringList>(request), this, [this](const Result<QStringList> &people) {
        m_discussion.mentionables().addPeople(people.value_or(QStringList()));
    });
}

void MentionFetcher::fetchTopics()
{
    constexpr int mostOffered = 200;
    const auto request = [repo = m_repo](const ForgePtr &forge) {
        return forge->topics().list(repo, {.onlyOpen = true, .most = mostOffered});
    };
    whenDone(m_reader.read<QList<ListedTopic>>(request), this, [this](const Result<QList<ListedTopic>> &topics) {
        m_discussion.mentionables().setTopics(topics.value_or(QList<ListedTopic>()));
    });
}

} // namespace proofdeck
