#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/discussion.h"

#include <functional>

namespace proofdeck {

/// Takes the arguments of `CommentsApi::discussion`. It can be called once.
using BegunDiscussion = std::move_only_function<Task<Discussion>(const Topic &, const User &)>;

/// Reading all that was said on a topic, and writing single comments.
class CommentsApi : public SubjectApi
{
public:
    virtual Task<Discussion> discussion(const Topic &topic, const User &viewer) const = 0;
    /// For a caller that is still asking for those two: sends the requests that depend on neither.
    [[nodiscard]] virtual BegunDiscussion beginDiscussion(const TopicRef &ref) const = 0;
    /// By topic, when a comment was last written or edited, as far as that was since then.
    virtual Task<QHash<int, QDateTime>> commentedSince(const RepoRef &repo, const QDateTime &since) const = 0;

    /// Gives the comment's `forgeId`.
    virtual Task<qint64> postComment(const TopicRef &ref, const QString &body) const = 0;
    virtual Task<> editComment(const TopicRef &ref, const Comment &comment, const QString &body) const = 0;
    /// Succeeds if it is gone already.
    virtual Task<> deleteComment(const TopicRef &ref, const Comment &comment) const = 0;
};

} // namespace proofdeck
