#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// Open pull requests in all repositories.
struct PullSearch
{
    enum class Kind { ReviewRequested, Reviewed, Own, ByAuthor };

    Kind kind = Kind::Own;
    /// For `ByAuthor`: who opened them, and whose repositories to look in.
    QString author;
    QString owner;
};

/// Finding topics through the server's own search.
class SearchApi : public SubjectApi
{
public:
    /// Open and closed ones that hold all of `words`.
    virtual Task<QList<ListedTopic>> searchTopics(const RepoRef &repo, const QString &words, int most) const = 0;
    /// At most a few hundred. Needs a token.
    virtual Task<QList<ListedTopic>> searchPulls(const PullSearch &search) const = 0;
};

} // namespace proofdeck
