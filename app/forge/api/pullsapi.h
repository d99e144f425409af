#pragma once

#include "app/forge/api/subjectapi.h"
#include "app/forge/http/httpmessage.h"
#include "models/domain/discussion.h"

namespace proofdeck {

/// The code that a pull request changes.
class PullsApi : public SubjectApi
{
public:
    /// The ref that git fetches from the base repository to get the head, even if the branch is in a fork or deleted.
    [[nodiscard]] virtual QString gitRef(const TopicRef &ref) const = 0;

    /// Oldest first.
    virtual Task<QList<Commit>> commits(const TopicRef &ref) const = 0;
    /// Streams the pull request's diff as git writes it, and gives how many files had to be left out.
    virtual Task<int> diff(const TopicRef &ref, ByteSink sink) const = 0;
    /// The head that `diff` would be of now, which can lag behind a push. With `awaited`, it gives that a few seconds
    /// to catch up. Empty for an issue. It costs the server far less than `TopicsApi::topic`.
    virtual Task<QString> diffHead(const TopicRef &ref, const QString &awaited) const = 0;
};

} // namespace proofdeck
