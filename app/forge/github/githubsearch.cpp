#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restsearch.h"

#include <QRegularExpression>

namespace proofdeck::github {

namespace {

Task<QList<ListedTopic>> searchRepository(RestApi api, RepoRef repo, QString words, int most)
{
    // Each word is quoted, so that none can be a qualifier that widens the search to other repositories.
    QString query = "repo:"_L1 + repo.fullName();
    for (const QString &word :
         words.replace(u'"', u' ').replace(u'\\', u' ').simplified().split(u' ', Qt::SkipEmptyParts))
        query += u" \"%1\""_s.arg(word);
    QList<ListedTopic> found;
    for (const QString &kind : {u" is:issue"_s, u" is:pr"_s}) {
        const auto page =
            co_await api.about(repo).object(u"/search/issues?per_page=%1&q="_s.arg(most) + encodedValue(query + kind));
        if (!page)
            co_return failure(page);
        for (const QJsonObject &row : objectsIn(page->value("items"_L1)))
            found.append(readListedTopic(row, repo));
    }
    co_return found.mid(0, most);
}

QString searchQualifiers(const PullSearch &search)
{
    switch (search.kind) {
    case PullSearch::Kind::ReviewRequested:
        return u"review-requested:@me"_s;
    case PullSearch::Kind::Reviewed:
        return u"reviewed-by:@me"_s;
    case PullSearch::Kind::Own:
        return u"author:@me"_s;
    case PullSearch::Kind::ByAuthor:
        break;
    }
    static const QRegularExpression notOfLogin(uR"([^\w-])"_s);
    const bool isApp = search.author.endsWith("[bot]"_L1);
    const QString author = (isApp ? u"app/"_s : QString()) + search.author.section(u'[', 0, 0).remove(notOfLogin);
    return u"author:%1 user:%2"_s.arg(author, QString(search.owner).remove(notOfLogin));
}

class GitHubSearch final : public SearchApi
{
public:
    explicit GitHubSearch(const Backend &backend) : m_api(backend.api) {}

    Task<QList<ListedTopic>> searchTopics(const RepoRef &repo, const QString &words, int most) const override
    {
        return searchRepository(m_api, repo, words, most);
    }

    Task<QList<ListedTopic>> searchPulls(const PullSearch &search) const override
    {
        const QString query = "is:pr is:open archived:false "_L1 + searchQualifiers(search);
        return fetchSearchResults(m_api, "/search/issues?sort=updated&q="_L1 + encodedValue(query), u"items"_s);
    }

private:
    RestApi m_api;
};

} // namespace

std::unique_ptr<SearchApi> createSearch(const Backend &backend)
{
    return std::make_unique<GitHubSearch>(backend);
}

} // namespace proofdeck::github
