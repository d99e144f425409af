#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/topic.h"

namespace proofdeck {

struct TopicQuery
{
    /// Only those that changed since then, if it is valid.
    QDateTime since;
    bool onlyOpen = false;
    /// Paging stops once it has as many. 0 for no limit.
    int most = 0;
};

/// What pull requests and issues have in common.
class TopicsApi : public SubjectApi
{
public:
    virtual Task<Topic> topic(const TopicRef &ref) const = 0;
    virtual Task<QList<ListedTopic>> list(const RepoRef &repo, const TopicQuery &query) const = 0;
    virtual Task<Topic> createIssue(const RepoRef &repo, const QString &title, const QString &body,
                                    const QList<Label> &labels) const = 0;
};

} // namespace proofdeck
