#include "app/forge/rest/restfiles.h"

#include "app/forge/http/httperrors.h"

namespace proofdeck {

namespace {

constexpr qsizetype largestImage = qsizetype(32) << 20;
constexpr qsizetype largestConfig = qsizetype(1) << 20;

/// Forges serve a repository's files as plain text or as bytes, so a web page is a proxy's, unless the file is one.
Task<QByteArray> fetchContent(RestApi api, HttpRequest request)
{
    const auto reply = co_await api.send(request);
    if (!reply)
        co_return failure(reply);
    const bool mayBePage = request.url.fileName().contains(".htm"_L1, Qt::CaseInsensitive);
    if (reply->headers.value("content-type").startsWith("text/html") && !mayBePage)
        co_return std::unexpected(errorForWebPage(request.url, true));
    co_return reply->body;
}

/// For an address whose content never changes.
Task<QByteArray> fetchCachedContent(RestApi api, HttpRequest request)
{
    const DiskCache cache = api.client().connection().cache;
    if (auto kept = cache.get(request.url.toString()))
        co_return *kept;
    const auto content = co_await fetchContent(api, request);
    if (content)
        cache.put(request.url.toString(), [body = *content] { return body; });
    co_return content;
}

} // namespace

Task<QByteArray> RestFiles::file(const RepoRef &repo, const QString &commit, const QString &path) const
{
    const QUrl url = m_api.url(fileRoute(repo, path) + "?ref="_L1 + encodedValue(commit));
    return fetchCachedContent(m_api, {.method = "GET", .url = url, .accept = m_route.accept});
}

Task<QByteArray> RestFiles::defaultBranchFile(const RepoRef &repo, const QString &path) const
{
    const QUrl url = m_api.url(fileRoute(repo, path));
    return fetchContent(m_api, {.method = "GET", .url = url, .limit = largestConfig, .accept = m_route.accept});
}

Task<QByteArray> RestFiles::image(const RepoRef & /*repo*/, const QUrl &url) const
{
    return fetchPicture(m_api, url);
}

QString RestFiles::fileRoute(const RepoRef &repo, const QString &path) const
{
    return repoRoute(repo) + u'/' + m_route.folder + u'/' + encodedPath(path);
}

Task<QByteArray> fetchPicture(const RestApi &api, const QUrl &url)
{
    return mapped(
        api.send({.method = "GET", .url = url, .limit = largestImage, .accept = "image/*", .isPicture = true}),
        &HttpReply::body);
}

} // namespace proofdeck
