#include "app/forge/restapi.h"

#include "app/forge/httperrors.h"
#include "models/domain/text.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

constexpr int mostPages = 2000;
constexpr int linkedPageSize = 100;

/// An empty body and `null` both read as a null document.
Result<QJsonDocument> documentOf(const HttpRequest &request, const Result<HttpReply> &reply)
{
    if (!reply)
        return failure(reply);
    QJsonDocument document = QJsonDocument::fromJson(reply->body);
    if (document.isNull() && !reply->body.isEmpty() && reply->body.trimmed() != "null")
        return std::unexpected(errorForWebPage(request.url, request.isRead()));
    if (reply->body.isEmpty() && reply->status != 204 && request.method != "DELETE")
        return std::unexpected(errorForWebPage(request.url, request.isRead()));
    return document;
}

Task<QJsonDocument> requestJson(RestApi api, HttpRequest request)
{
    co_return documentOf(request, co_await api.send(request));
}

Task<QList<QJsonObject>> readPages(RestApi api, RestApi::Paging paging, QString route, QString member, int most)
{
    const bool isLinked = paging == RestApi::Paging::Linked;
    QList<QJsonObject> rows;
    QList<QJsonObject> lastPage;
    route += (route.contains(u'?') ? u'&' : u'?') + (isLinked ? u"per_page=%1"_s.arg(linkedPageSize) : u"limit=50"_s);
    HttpRequest request{"GET", api.url(route + "&page=1"_L1)};
    for (int page = 2; page <= mostPages; ++page) {
        const auto reply = co_await api.send(request);
        const auto document = documentOf(request, reply);
        if (!document)
            co_return failure(document);
        const QList<QJsonObject> found = objectsIn(member.isEmpty() ? document->array() : (*document)[member]);
        // Some routes ignore `page` and give everything again.
        if (found.isEmpty() || found == lastPage)
            break;
        rows += found;
        lastPage = found;
        if (most > 0 && rows.size() >= most)
            break;
        static const QRegularExpression nextLink(uR"(<([^>]*)>;\s*rel="next")"_s);
        const QUrl next(nextLink.match(QString::fromLatin1(reply->headers.value("link"))).captured(1));
        const QByteArray total = reply->headers.value("x-total-count");
        // A full page keeps its ETag when another is added, and the remembered reply then lacks the link.
        if (isLinked ? next.isEmpty() && found.size() < linkedPageSize
                     : !total.isEmpty() && rows.size() >= total.toInt())
            break;
        request.url =
            isLinked && sameOrigin(next, request.url) ? next : api.url(route + "&page="_L1 + QString::number(page));
    }
    co_return rows;
}

Task<> unlessMissing(Task<QJsonObject> removing)
{
    const auto removed = co_await removing;
    co_return removed || isMissing(removed) ? Result<>() : failure(removed);
}

Task<> removeThenRead(RestApi api, QString route)
{
    const auto answer = co_await api.remove(route);
    const auto read = co_await api.object(route);
    const Result<bool> isStillThere = read || isMissing(read) ? Result<bool>(read.has_value()) : failure(read);
    co_return deletionOutcome(api.client().server(), answer, isStillThere);
}

} // namespace

RestApi RestApi::about(const RepoRef &repo) const
{
    RestApi api = *this;
    api.m_repository = repo.fullName();
    return api;
}

RestApi RestApi::withToken(const QString &token) const
{
    RestApi api = *this;
    api.m_token = token;
    return api;
}

Task<HttpReply> RestApi::send(HttpRequest request) const
{
    const QString address = request.url.toString(QUrl::FullyEncoded | QUrl::RemoveQuery);
    const QString repos = m_root + "/repos/"_L1;
    request.repository = address.startsWith(repos) ? address.sliced(repos.size()).section(u'/', 0, 1) : m_repository;
    request.token = m_token;
    return HttpClient::send(m_client, std::move(request));
}

Task<GitRemote> RestApi::gitRemote(const RepoRef &repo) const
{
    return mapped(
        HttpClient::tokenFor(m_client, repo.fullName()),
        [url = QUrl(repo.webUrl().toString(QUrl::FullyEncoded) + ".git"_L1),
         network = m_client->connection().network](const QString &token) { return network->gitRemote(url, token); });
}

Task<QJsonObject> RestApi::object(const HttpRequest &request) const
{
    return mapped(requestJson(*this, request), &QJsonDocument::object);
}

Task<QList<QJsonObject>> RestApi::wholeList(const QString &route) const
{
    return mapped(requestJson(*this, {"GET", url(route)}), [](const QJsonDocument &list) {
        return list.isObject() ? QList{list.object()} : objectsIn(list.array());
    });
}

Task<QList<QJsonObject>> RestApi::pagedList(const QString &route, const QString &member, int most) const
{
    // The link to the next page may name the repository only by its id.
    RestApi api = *this;
    if (route.startsWith("/repos/"_L1))
        api.m_repository = route.section(u'/', 2, 3);
    return readPages(api, m_paging, route, member, most);
}

Task<QJsonObject> RestApi::write(const QByteArray &method, const QString &route, const QJsonObject &body) const
{
    return object(
        {method, url(route), body.isEmpty() ? QByteArray() : QJsonDocument(body).toJson(QJsonDocument::Compact)});
}

Task<> RestApi::remove(const QString &route, const QJsonObject &body) const
{
    return unlessMissing(write("DELETE", route, body));
}

Task<> RestApi::removeAndCheck(const QString &route) const
{
    return removeThenRead(*this, route);
}

Result<> deletionOutcome(const QUrl &server, const Result<> &answer, const Result<bool> &isStillThere)
{
    if (isStillThere == false)
        return {};
    if (!answer)
        return answer;
    // Closing a tab cancels its reads, and must not make a write that was accepted count as failed.
    if (!isStillThere && isStillThere.error().kind == Error::Kind::Cancelled)
        return {};
    if (!isStillThere)
        return failure(Error::Kind::OutcomeUnknown,
                       Tr::tr("The deletion could not be confirmed. %1").arg(isStillThere.error().message),
                       Tr::tr("Refresh to see whether it is gone."));
    return failure(Error::Kind::Refused,
                   Tr::tr("%1 accepted the deletion, but deleted nothing.").arg(serverName(server)),
                   Tr::tr("Delete it in the browser."));
}

QString encodedPath(const QString &path)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(path, "/"));
}

QString encodedValue(const QString &value)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(value));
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

QList<QJsonObject> objectsIn(const QJsonValue &array)
{
    QList<QJsonObject> objects;
    for (const auto &value : array.toArray())
        objects.append(value.toObject());
    return objects;
}

} // namespace proofdeck
