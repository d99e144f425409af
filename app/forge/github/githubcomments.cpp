#include "app/forge/github/githubdiscussion.h"
#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restcomments.h"

namespace proofdeck::github {

namespace {

class GitHubComments final : public RestComments
{
public:
    explicit GitHubComments(const Backend &backend) : RestComments(backend.api, backend.capabilities) {}

    Task<Discussion> discussion(const Topic &topic, const User & /*viewer*/) const override
    {
        return fetchDiscussion(api(), topic);
    }

    /// It sends nothing yet. Lines are counted on the head, so they must not be older than the look at that.
    BegunDiscussion beginDiscussion(const TopicRef & /*ref*/) const override
    {
        return [api = api()](const Topic &topic, const User & /*viewer*/) { return fetchDiscussion(api, topic); };
    }

    Task<> editComment(const TopicRef &ref, const Comment &comment, const QString &body) const override
    {
        if (comment.kind == Comment::Kind::ReviewSummary)
            return replaceBody("PUT", reviewRoute(ref, comment.forgeId), body);
        return replaceBody("PATCH", commentRoute(ref, comment), body);
    }

    Task<> deleteComment(const TopicRef &ref, const Comment &comment) const override
    {
        return api().removeAndCheck(commentRoute(ref, comment));
    }
};

} // namespace

std::unique_ptr<CommentsApi> createComments(const Backend &backend)
{
    return std::make_unique<GitHubComments>(backend);
}

} // namespace proofdeck::github
