#pragma once

#include "app/forge/api/subjectapi.h"
#include "app/forge/http/httpmessage.h"
#include "models/domain/discussion.h"
#include "models/domain/merge.h"

namespace proofdeck {

/// The code that a pull request changes.
class PullsApi : public SubjectApi
{
public:
    /// The ref that git fetches from the base repository to get the head, even if the branch is in a fork or deleted.
    [[nodiscard]] virtual QString gitRef(const TopicRef &ref) const = 0;

    /// The newest 200 that are open.
    virtual Task<QList<Topic>> openPulls(const RepoRef &repo) const = 0;
    /// All open ones whose base is that branch.
    virtual Task<QList<Topic>> pullsInto(const RepoRef &repo, const QString &branch) const = 0;
    /// From a branch of the same repository. A server refuses a second open one for the same two branches.
    virtual Task<Topic> create(const RepoRef &repo, const QString &branch, const QString &base, const QString &title,
                               const QString &body) const = 0;
    /// See `Landing::reviewers`.
    virtual Task<QStringList> requestedReviewers(const TopicRef &ref) const = 0;
    /// `topic` is the pull request as it is now. It can take several requests, and is safe to repeat. A server may
    /// pass over a part without saying so.
    virtual Task<> edit(const Topic &topic, const PullEdit &edit) const = 0;
    /// Oldest first.
    virtual Task<QList<Commit>> commits(const TopicRef &ref) const = 0;
    /// Streams the pull request's diff as git writes it, and gives how many files had to be left out.
    virtual Task<int> diff(const TopicRef &ref, ByteSink sink) const = 0;
    /// The same in one request. It fails as `TooLarge` where `diff` would go on by other means.
    virtual Task<> plainDiff(const TopicRef &ref, ByteSink sink) const = 0;
    /// The head that `diff` would be of now, which can lag behind a push. With `awaited`, it gives that a few seconds
    /// to catch up. Empty for an issue. It costs the server far less than `TopicsApi::topic`.
    virtual Task<QString> diffHead(const TopicRef &ref, const QString &awaited) const = 0;
};

} // namespace proofdeck
