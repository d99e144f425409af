#pragma once

#include "app/review/load/forgereader.h"
#include "views/discussion/discussionstate.h"

namespace proofdeck {

/// Fetches the people and topics that a composer offers after `@` and `#`. If that fails, it offers fewer.
class MentionFetcher : public QObject
{
    Q_OBJECT

public:
    MentionFetcher(const Services &services, RepoRef repo, DiscussionState &discussion);
    ~MentionFetcher() override { m_reader.cancel(); }

private:
    void fetchPeople();
    void fetchTopics();

    ForgeReader m_reader;
    RepoRef m_repo;
    DiscussionState &m_discussion;
};

} // namespace proofdeck
