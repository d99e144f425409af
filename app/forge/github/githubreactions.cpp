#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restreactions.h"

namespace proofdeck::github {

namespace {

Task<> writeReaction(RestApi api, QString route, QString content, bool isSet)
{
    // Adding one that is there gives its id, which removing takes.
    const QJsonObject body{{u"content"_s, content}};
    const auto reaction = co_await api.write("POST", route, body);
    if (!reaction)
        co_return failure(reaction);
    if (isSet)
        co_return Result<>();
    co_return co_await api.remove(route + u'/' + QString::number(idOf(*reaction)));
}

class GitHubReactions final : public RestReactions
{
public:
    explicit GitHubReactions(const Backend &backend) : RestReactions(backend.api) {}

    Task<QList<Reaction>> list(const TopicRef &ref, const Comment &comment) const override
    {
        return readEach(api().pagedList(reactionsRoute(ref, comment)), readReaction);
    }

    Task<> setReaction(const TopicRef &ref, const Comment &comment, const QString &content, bool isSet) const override
    {
        return writeReaction(api(), reactionsRoute(ref, comment), content, isSet);
    }

protected:
    /// The REST API has no reactions for a review, so its pull request stands in.
    QString reactionsRoute(const TopicRef &ref, const Comment &comment) const override
    {
        const bool isSummary = comment.kind == Comment::Kind::ReviewSummary;
        return (isSummary ? issueRoute(ref) : commentRoute(ref, comment)) + "/reactions"_L1;
    }
};

} // namespace

std::unique_ptr<ReactionsApi> createReactions(const Backend &backend)
{
    return std::make_unique<GitHubReactions>(backend);
}

} // namespace proofdeck::github
