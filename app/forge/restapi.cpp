#include "app/forge/restapi.h"

#include "app/forge/httperrors.h"
#include "models/domain/text.h"

#include <QJsonDocument>
#include <QSet>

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

QString withQuery(const QString &route, const QString &query)
{
    return route + (route.contains(u'?') ? u'&' : u'?') + query;
}

/// With `member`, the rows are that member of an object.
Result<QList<QJsonObject>> rowsOf(const HttpRequest &request, const Result<HttpReply> &reply,
                                  const QString &member = {})
{
    const auto document = documentOf(request, reply);
    if (!document)
        return failure(document);
    if (member.isEmpty() ? document->isObject() : document->isArray())
        return std::unexpected(errorForWebPage(request.url, true));
    return objectsIn(member.isEmpty() ? document->array() : (*document)[member]);
}

Task<int> fetchPageSize(RestApi api)
{
    const auto known = api.client().connection().network->shared<int>("page size "_L1 + api.url({}).toString());
    if (*known == 0) {
        const auto settings = co_await api.object(u"/settings/api"_s);
        if (!settings)
            co_return failure(settings);
        *known = std::clamp(settings->value("max_response_items"_L1).toInt(countedPageSize), 1, countedPageSize);
    }
    co_return int(*known);
}

/// Asked for no page, Gitea 1.25 gives the whole list, and later versions its first page.
Task<CountedList> readCounted(RestApi api, QString route)
{
    const HttpRequest request{"GET", api.url(route)};
    const auto reply = co_await api.send(request);
    auto rows = rowsOf(request, reply);
    if (!rows)
        co_return failure(rows);
    const qsizetype total = reply->headers.value("x-total-count").toLongLong();
    if (rows->size() >= total)
        co_return CountedList{*rows};
    const auto size = co_await api.pageSize();
    if (!size)
        co_return failure(size);
    const qsizetype pages = (total - 1) / *size + 1;
    rows->clear();
    for (int page = 1; page <= pages; ++page) {
        if (const auto checked = checkPageNumber(route, page); !checked)
            co_return failure(checked);
        const auto more = co_await api.unpagedList(pageRoute(route, page));
        if (!more)
            co_return failure(more);
        *rows += *more;
    }
    removeRepeatedIds(*rows);
    co_return CountedList{*rows, std::max<qsizetype>(0, total - rows->size())};
}

Task<QList<QJsonObject>> readPages(RestApi api, RestApi::Paging paging, QString route, QString member, int most)
{
    const bool isLinked = paging == RestApi::Paging::Linked;
    QList<QJsonObject> rows;
    QList<QJsonObject> lastPage;
    route = withQuery(route, isLinked ? u"per_page=%1"_s.arg(linkedPageSize) : u"limit=%1"_s.arg(countedPageSize));
    HttpRequest request{"GET", api.url(route + "&page=1"_L1)};
    for (int page = 2;; ++page) {
        const auto reply = co_await api.send(request);
        const auto read = rowsOf(request, reply, member);
        if (!read)
            co_return failure(read);
        const QList<QJsonObject> &found = *read;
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
        if (const auto checked = checkPageNumber(route, page); !checked)
            co_return failure(checked);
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
    if (!answer && answer.error().isDenial())
        co_return answer;
    const auto read = co_await api.object(route);
    if (isMissing(read))
        co_return Result<>();
    // Closing a tab cancels its reads, which must not make a write that was accepted count as failed.
    if (!answer || (!read && read.error().kind == Error::Kind::Cancelled))
        co_return answer;
    if (!read)
        co_return failure(Error::Kind::OutcomeUnknown,
                          Tr::tr("The deletion could not be confirmed. %1").arg(read.error().message),
                          Tr::tr("Refresh to see whether it is gone."));
    co_return failure(Error::Kind::Refused,
                      Tr::tr("%1 accepted the deletion, but deleted nothing.").arg(serverName(api.client().server())),
                      Tr::tr("Delete it in the browser."));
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

Task<QList<QJsonObject>> RestApi::unpagedList(const QString &route) const
{
    return mapped(requestJson(*this, {"GET", url(route)}), [](const QJsonDocument &list) {
        return list.isObject() ? QList{list.object()} : objectsIn(list.array());
    });
}

Task<CountedList> RestApi::countedList(const QString &route) const
{
    return readCounted(*this, route);
}

Task<int> RestApi::pageSize() const
{
    return fetchPageSize(*this);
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

Task<bool> RestApi::create(const QString &route, const QJsonObject &body) const
{
    return mapped(send({"POST", url(route), QJsonDocument(body).toJson(QJsonDocument::Compact)}),
                  [](const HttpReply &reply) { return reply.status == 201; });
}

Task<> RestApi::remove(const QString &route, const QJsonObject &body) const
{
    return unlessMissing(write("DELETE", route, body));
}

Task<> RestApi::removeAndCheck(const QString &route) const
{
    return removeThenRead(*this, route);
}

QString pageRoute(const QString &route, int page)
{
    return withQuery(route, u"limit=%1&page=%2"_s.arg(countedPageSize).arg(page));
}

Result<> checkPageNumber(const QString &route, int page)
{
    if (page <= mostPages)
        return {};
    return failure(
        Error::Kind::TooLarge,
        Tr::tr("The list %1 has more than %2 pages.").arg(route.section(u'?', 0, 0), QString::number(mostPages)));
}

void removeRepeatedIds(QList<QJsonObject> &rows)
{
    QSet<qint64> seen;
    rows.removeIf([&](const QJsonObject &row) {
        const qint64 id = row["id"_L1].toInteger();
        const bool isRepeated = id != 0 && seen.contains(id);
        seen.insert(id);
        return isRepeated;
    });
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
