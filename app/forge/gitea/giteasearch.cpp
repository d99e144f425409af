#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restsearch.h"

namespace proofdeck::gitea {

namespace {

QString searchQuery(const PullSearch &search, const Features &features)
{
    switch (search.kind) {
    case PullSearch::Kind::ReviewRequested:
        return u"review_requested=true"_s;
    case PullSearch::Kind::Reviewed:
        return u"reviewed=true"_s;
    case PullSearch::Kind::Own:
        return u"created=true"_s;
    case PullSearch::Kind::ByAuthor:
        break;
    }
    QString query = "owner="_L1 + encodedValue(search.owner);
    if (features.searchesByAuthor)
        query += "&created_by="_L1 + encodedValue(search.author);
    return query;
}

class GiteaSearch final : public SearchApi
{
public:
    explicit GiteaSearch(const Backend &backend) : m_api(backend.api), m_features(backend.features) {}

    Task<QList<ListedTopic>> searchTopics(const RepoRef &repo, const QString &words, int most) const override
    {
        const QString route = repoRoute(repo) + "/issues?state=all&q="_L1 + encodedValue(words);
        return mapped(readEach(m_api.pagedList(route, {}, most),
                               [repo](const QJsonObject &row) { return readListedTopic(row, repo); }),
                      [most](const QList<ListedTopic> &found) { return found.mid(0, most); });
    }

    Task<QList<ListedTopic>> searchPulls(const PullSearch &search) const override
    {
        const QString route = "/repos/issues/search?type=pulls&state=open&"_L1 + searchQuery(search, m_features);
        return mapped(fetchSearchResults(m_api, route), [search](QList<ListedTopic> found) {
            // Gitea 1.25 ignores `created_by`, and Forgejo has none.
            if (search.kind == PullSearch::Kind::ByAuthor)
                found.removeIf([&](const ListedTopic &row) { return !row.topic.author.is(search.author); });
            return found;
        });
    }

private:
    RestApi m_api;
    Features m_features;
};

} // namespace

std::unique_ptr<SearchApi> createSearch(const Backend &backend)
{
    return std::make_unique<GiteaSearch>(backend);
}

} // namespace proofdeck::gitea
