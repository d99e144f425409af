#include "app/forge/gitea/giteaapi.h"

#include "app/forge/httperrors.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

constexpr int mostPages = 2000;

/// An empty body and `null` both read as a null document.
Task<QJsonDocument> requestJson(GiteaApi api, HttpRequest request)
{
    const auto reply = co_await api.send(request);
    if (!reply)
        co_return failure(reply);
    const QJsonDocument document = QJsonDocument::fromJson(reply->body);
    if (document.isNull() && reply->status != 204 && reply->body.trimmed() != "null")
        co_return std::unexpected(errorForWebPage(request.url, request.isRead()));
    co_return document;
}

QList<QJsonObject> objectsIn(const QJsonArray &array)
{
    QList<QJsonObject> objects;
    objects.reserve(array.size());
    for (const auto &value : array)
        objects.append(value.toObject());
    return objects;
}

Task<QJsonObject> asObject(Task<QJsonDocument> request)
{
    const auto document = co_await request;
    if (!document)
        co_return failure(document);
    co_return document->object();
}

Task<QList<QJsonObject>> asList(Task<QJsonDocument> request)
{
    const auto document = co_await request;
    if (!document)
        co_return failure(document);
    co_return objectsIn(document->array());
}

Task<QList<QJsonObject>> readPages(GiteaApi api, QString route, QString member)
{
    QList<QJsonObject> rows;
    QList<QJsonObject> lastPage;
    route += route.contains(u'?') ? u'&' : u'?';
    for (int page = 1; page <= mostPages; ++page) {
        const QUrl url = api.url(route + u"limit=50&page=%1"_s.arg(page));
        const auto reply = co_await api.send({"GET", url});
        if (!reply)
            co_return failure(reply);
        const QJsonDocument document = QJsonDocument::fromJson(reply->body);
        if (document.isNull() && reply->body.trimmed() != "null")
            co_return std::unexpected(errorForWebPage(url, true));
        const QList<QJsonObject> found = objectsIn(member.isEmpty() ? document.array() : document[member].toArray());
        // Some routes ignore `page` and give everything again.
        if (found.isEmpty() || found == lastPage)
            break;
        rows += found;
        if (reply->total >= 0 && rows.size() >= reply->total)
            break;
        lastPage = found;
    }
    co_return rows;
}

} // namespace

QUrl GiteaApi::url(const QString &route) const
{
    return QUrl(m_client->server().toString(QUrl::FullyEncoded) + "/api/v1"_L1 + route);
}

Task<QJsonObject> GiteaApi::object(const QString &route) const
{
    return asObject(requestJson(*this, {"GET", url(route)}));
}

Task<QList<QJsonObject>> GiteaApi::wholeList(const QString &route) const
{
    return asList(requestJson(*this, {"GET", url(route)}));
}

Task<QList<QJsonObject>> GiteaApi::pagedList(const QString &route, const QString &member) const
{
    return readPages(*this, route, member);
}

Task<QJsonObject> GiteaApi::write(const QByteArray &method, const QString &route, const QJsonObject &body) const
{
    const QByteArray bytes = body.isEmpty() ? QByteArray() : QJsonDocument(body).toJson(QJsonDocument::Compact);
    return asObject(requestJson(*this, {method, url(route), bytes}));
}

QString encodedPath(const QString &path)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(path, "/"));
}

QString repoRoute(const RepoRef &repo)
{
    return "/repos/"_L1 + encodedPath(repo.fullName());
}

QString pullRoute(const TopicRef &ref)
{
    return repoRoute(ref.repo) + "/pulls/"_L1 + QString::number(ref.number);
}

QString issueRoute(const TopicRef &ref)
{
    return repoRoute(ref.repo) + "/issues/"_L1 + QString::number(ref.number);
}

} // namespace proofdeck
