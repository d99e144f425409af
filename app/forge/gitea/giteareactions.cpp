#include "app/forge/gitea/giteaforge.h"
#include "app/forge/gitea/giteapaging.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restreactions.h"

namespace proofdeck::gitea {

namespace {

class GiteaReactions final : public RestReactions
{
public:
    explicit GiteaReactions(const Backend &backend) : RestReactions(backend.api) {}

    Task<QList<Reaction>> list(const TopicRef &ref, const Comment &comment) const override
    {
        return readEach(fetchCountedRows(api(), reactionsRoute(ref, comment)), readReaction);
    }

    Task<> setReaction(const TopicRef &ref, const Comment &comment, const QString &content, bool isSet) const override
    {
        return withoutValue(
            api().write(isSet ? "POST" : "DELETE", reactionsRoute(ref, comment), {{u"content"_s, content}}));
    }

protected:
    QString reactionsRoute(const TopicRef &ref, const Comment &comment) const override
    {
        return issueCommentRoute(ref, comment) + "/reactions"_L1;
    }
};

} // namespace

std::unique_ptr<ReactionsApi> createReactions(const Backend &backend)
{
    return std::make_unique<GiteaReactions>(backend);
}

} // namespace proofdeck::gitea
