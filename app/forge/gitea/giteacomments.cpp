#include "app/forge/gitea/giteadiscussion.h"
#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restcomments.h"

namespace proofdeck::gitea {

namespace {

class GiteaComments final : public RestComments
{
public:
    explicit GiteaComments(const Backend &backend)
        : RestComments(backend.api, backend.capabilities)
        , m_features(backend.features)
    {
    }

    Task<Discussion> discussion(const Topic &topic, const User &viewer) const override
    {
        return gitea::beginDiscussion(api(), topic.ref, topic.pull.has_value(), m_features.tracesLines)(topic, viewer);
    }

    BegunDiscussion beginDiscussion(const TopicRef &ref) const override
    {
        return gitea::beginDiscussion(api(), ref, true, m_features.tracesLines);
    }

    Task<> editComment(const TopicRef &ref, const Comment &comment, const QString &body) const override
    {
        // This route serves summaries and comments on lines too.
        return replaceBody("PATCH", issueCommentRoute(ref, comment), body);
    }

    Task<> deleteComment(const TopicRef &ref, const Comment &comment) const override
    {
        // For a comment on a line, Forgejo answers Gitea's route with 204 and deletes nothing, as Gitea itself did
        // until 2025.
        if (m_features.hasReviewCommentRoute && comment.kind == Comment::Kind::Inline)
            return api().removeAndCheck(reviewCommentRoute(ref, comment));
        return api().removeAndCheck(issueCommentRoute(ref, comment));
    }

private:
    Features m_features;
};

} // namespace

std::unique_ptr<CommentsApi> createComments(const Backend &backend)
{
    return std::make_unique<GiteaComments>(backend);
}

} // namespace proofdeck::gitea
