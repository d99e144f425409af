#include "app/forge/github/githubforge.h"
#include "app/forge/rest/restfiles.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace proofdeck::github {

namespace {

/// GitHub renders an attachment with a signed address, which anyone may fetch for a few minutes.
Task<QUrl> signedAddress(RestApi api, RepoRef repo, QUrl url)
{
    const QString address = url.toString(QUrl::FullyEncoded | QUrl::RemoveQuery | QUrl::RemoveFragment);
    const QJsonObject post{
        {u"text"_s, u"![](<%1>)"_s.arg(address)}, {u"mode"_s, u"gfm"_s}, {u"context"_s, repo.fullName()}};
    const auto html = co_await api.about(repo).send({.method = "POST",
                                                     .url = api.url(u"/markdown"_s),
                                                     .body = QJsonDocument(post).toJson(QJsonDocument::Compact),
                                                     .isQuery = true});
    if (!html)
        co_return failure(html);
    static const QRegularExpression source(uR"re(<img\b[^>]*?\ssrc="(https?://[^"]+)")re"_s);
    co_return QUrl(source.match(QString::fromUtf8(html->body)).captured(1).replace("&amp;"_L1, "&"_L1));
}

/// Any picture, and also an attachment of the private `repo`, which GitHub gives to few kinds of token.
Task<QByteArray> fetchImage(RestApi api, RepoRef repo, QUrl url)
{
    static const QRegularExpression attachment(QRegularExpression::anchoredPattern(attachmentPattern()));
    const auto direct = co_await fetchPicture(api.about(repo), url);
    if (!isMissing(direct) || !api.client().hasToken() || !sameOrigin(url, repo.server)
        || !url.path().contains(attachment))
        co_return direct;
    const auto address = co_await signedAddress(api, repo, url);
    if (!address)
        co_return failure(address);
    if (address->isEmpty() || *address == url)
        co_return direct;
    co_return co_await fetchPicture(api.about(repo), *address);
}

/// A file's description links to its content, also in Git LFS.
Task<QByteArray> fetchLargeFile(RestApi api, RepoRef repo, QString commit, QString path)
{
    const QUrl url = api.url(repoRoute(repo) + "/contents/"_L1 + encodedPath(path) + "?ref="_L1 + encodedValue(commit));
    const auto described = co_await api.object({.method = "GET", .url = url});
    if (!described)
        co_return failure(described);
    co_return co_await fetchPicture(api.about(repo), QUrl(described->value("download_url"_L1).toString()));
}

class GitHubFiles final : public RestFiles
{
public:
    explicit GitHubFiles(const Backend &backend)
        : RestFiles(backend.api, {u"contents"_s, "application/vnd.github.raw+json"})
    {
    }

    Task<QByteArray> file(const RepoRef &repo, const QString &commit, const QString &path) const override
    {
        // An empty ref would give the default branch's file.
        return RestFiles::file(repo, commit.isEmpty() ? QString(40, u'0') : commit, path);
    }

    Task<QByteArray> largeFile(const RepoRef &repo, const QString &commit, const QString &path) const override
    {
        return fetchLargeFile(api(), repo, commit, path);
    }

    Task<QByteArray> image(const RepoRef &repo, const QUrl &url) const override { return fetchImage(api(), repo, url); }
};

} // namespace

std::unique_ptr<FilesApi> createFiles(const Backend &backend)
{
    return std::make_unique<GitHubFiles>(backend);
}

} // namespace proofdeck::github
