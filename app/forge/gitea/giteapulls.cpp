#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restpulls.h"

namespace proofdeck::gitea {

namespace {

/// A background task moves the pull request's ref after a push, and the diff is made from it.
Task<QString> pollPullRef(RestApi api, QString route, QString awaited)
{
    constexpr int mostAttempts = 12;
    const NetworkPtr network = api.client().connection().network;
    for (int attempt = 1;; ++attempt) {
        const auto refs = co_await api.unpagedList(route);
        if (isMissing(refs))
            co_return QString();
        if (!refs)
            co_return failure(refs);
        const QString head = QJsonValue(refs->value(0))["object"_L1]["sha"_L1].toString();
        if (awaited.isEmpty() || head == awaited || attempt == mostAttempts)
            co_return head;
        if (const auto slept = co_await sleepFor(network, network->firstRetryDelay()); !slept)
            co_return failure(slept);
    }
}

class GiteaPulls final : public RestPulls
{
public:
    explicit GiteaPulls(const Backend &backend) : RestPulls(backend.api) {}

    Task<QList<Commit>> commits(const TopicRef &ref) const override
    {
        return mapped(
            readEach(api().pagedList(pullRoute(ref) + "/commits?verification=false&files=false"_L1), readCommit),
            [](const QList<Commit> &newestFirst) { return QList<Commit>(newestFirst.rbegin(), newestFirst.rend()); });
    }

    Task<int> diff(const TopicRef &ref, ByteSink sink) const override
    {
        return mapped(api().send({"GET", api().url(pullRoute(ref) + ".diff"_L1), {}, std::move(sink)}),
                      [](const HttpReply &) { return 0; });
    }

    Task<QString> diffHead(const TopicRef &ref, const QString &awaited) const override
    {
        return pollPullRef(api(), repoRoute(ref.repo) + "/git/"_L1 + gitRef(ref), awaited);
    }
};

} // namespace

std::unique_ptr<PullsApi> createPulls(const Backend &backend)
{
    return std::make_unique<GiteaPulls>(backend);
}

} // namespace proofdeck::gitea
