#include "app/forge/rest/restapi.h"

#include "app/forge/http/httperrors.h"
#include "app/system/threadpool.h"
#include "models/domain/text.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace proofdeck {

namespace {

constexpr int mostPages = 2000;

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

/// A long one on another thread.
Task<QJsonDocument> readDocument(RestApi api, HttpRequest request, Result<HttpReply> reply)
{
    constexpr qsizetype longestReadAtOnce = 500'000;
    if (!reply || reply->body.size() <= longestReadAtOnce)
        co_return documentOf(request, reply);
    const auto read =
        co_await runOnThreadPool(api.client().connection().network, std::bind_front(documentOf, request, reply));
    co_return read ? *read : failure(read);
}

Task<QJsonDocument> requestJson(RestApi api, HttpRequest request)
{
    const auto reply = co_await api.send(request);
    co_return co_await readDocument(api, request, reply);
}

Task<RestPage> readPage(RestApi api, QUrl address, QString member)
{
    const HttpRequest request{"GET", address};
    const auto reply = co_await api.send(request);
    const auto document = co_await readDocument(api, request, reply);
    if (!document)
        co_return failure(document);
    if (member.isEmpty() ? document->isObject() : document->isArray())
        co_return std::unexpected(errorForWebPage(address, true));

    RestPage page{objectsIn(member.isEmpty() ? document->array() : (*document)[member])};
    if (const QByteArray total = reply->headers.value("x-total-count"); !total.isEmpty())
        page.total = total.toLongLong();
    static const QRegularExpression nextLink(uR"(<([^>]*)>;\s*rel="next")"_s);
    page.next = QUrl(nextLink.match(QString::fromLatin1(reply->headers.value("link"))).captured(1));
    co_return page;
}

bool isLastPage(const RestPage &page, const Paging &paging, qsizetype rowsSoFar)
{
    if (paging.end == Paging::End::TotalReached)
        return page.total && rowsSoFar >= *page.total;
    // A full page keeps its ETag when another is added, and the remembered reply then lacks the link.
    return page.next.isEmpty() && page.rows.size() < paging.size;
}

Task<QList<QJsonObject>> readPages(RestApi api, Paging paging, QString route, QString member, int most)
{
    QList<QJsonObject> rows;
    QList<QJsonObject> previousRows;
    QUrl address = api.url(api.pageRoute(route, 1));
    for (int next = 2;; ++next) {
        const auto page = co_await api.page(address, member);
        if (!page)
            co_return failure(page);
        // Some routes ignore `page` and give everything again.
        if (page->rows.isEmpty() || page->rows == previousRows)
            break;
        rows += page->rows;
        previousRows = page->rows;
        if ((most > 0 && rows.size() >= most) || isLastPage(*page, paging, rows.size()))
            break;
        if (const auto checked = checkPageNumber(route, next); !checked)
            co_return failure(checked);
        const bool followsLink = paging.end == Paging::End::NoNextLink && sameOrigin(page->next, address);
        address = followsLink ? page->next : api.url(api.pageRoute(route, next));
    }
    co_return rows;
}

Task<> ignoreNotFound(Task<QJsonObject> removing)
{
    const auto removed = co_await removing;
    if (!removed && !isMissing(removed))
        co_return failure(removed);
    co_return Result<>();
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

QString RestApi::pageRoute(const QString &route, int number) const
{
    return withQuery(route, m_paging.sizeParameter + u"=%1&page=%2"_s.arg(m_paging.size).arg(number));
}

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

Task<RestPage> RestApi::page(const QUrl &address, const QString &member) const
{
    return readPage(*this, address, member);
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

Task<> RestApi::command(const QByteArray &method, const QString &route, const QJsonObject &body) const
{
    return withoutValue(send({method, url(route), QJsonDocument(body).toJson(QJsonDocument::Compact)}));
}

Task<bool> RestApi::create(const QString &route, const QJsonObject &body) const
{
    return mapped(send({"POST", url(route), QJsonDocument(body).toJson(QJsonDocument::Compact)}),
                  [](const HttpReply &reply) { return reply.status == 201; });
}

Task<> RestApi::remove(const QString &route, const QJsonObject &body) const
{
    return ignoreNotFound(write("DELETE", route, body));
}

Task<> RestApi::removeAndCheck(const QString &route) const
{
    return removeThenRead(*this, route);
}

Result<> checkPageNumber(const QString &route, int page)
{
    if (page <= mostPages)
        return {};
    return failure(
        Error::Kind::TooLarge,
        Tr::tr("The list %1 has more than %2 pages.").arg(route.section(u'?', 0, 0), QString::number(mostPages)));
}

QList<QJsonObject> objectsIn(const QJsonValue &array)
{
    QList<QJsonObject> objects;
    for (const auto &value : array.toArray())
        objects.append(value.toObject());
    return objects;
}

} // namespace proofdeck
