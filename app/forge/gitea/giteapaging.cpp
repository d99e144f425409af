#include "app/forge/gitea/giteapaging.h"

#include "app/forge/gitea/giteadialect.h"

#include <QSet>

#include <algorithm>

namespace proofdeck::gitea {

Task<CountedList> fetchCountedList(RestApi api, QString route)
{
    // Asked for no page, Gitea 1.25 gives the whole list, and later versions its first page.
    const auto first = co_await api.page(api.url(route));
    if (!first)
        co_return failure(first);
    if (!first->total || first->rows.size() >= *first->total)
        co_return CountedList{first->rows};

    const auto size = co_await fetchPageSize(api);
    if (!size)
        co_return failure(size);
    const qsizetype total = *first->total;
    const qsizetype pages = (total - 1) / *size + 1;
    QList<QJsonObject> rows;
    for (int page = 1; page <= pages; ++page) {
        if (const auto checked = checkPageNumber(route, page); !checked)
            co_return failure(checked);
        const auto more = co_await api.unpagedList(api.pageRoute(route, page));
        if (!more)
            co_return failure(more);
        rows += *more;
    }
    removeRepeatedIds(rows);
    co_return CountedList{rows, std::max<qsizetype>(0, total - rows.size())};
}

Task<QList<QJsonObject>> fetchCountedRows(const RestApi &api, const QString &route)
{
    return mapped(fetchCountedList(api, route), &CountedList::rows);
}

Task<int> fetchPageSize(RestApi api)
{
    const auto known = api.client().connection().network->shared<int>("page size "_L1 + api.url({}).toString());
    if (*known == 0) {
        const auto settings = co_await api.object(u"/settings/api"_s);
        if (!settings)
            co_return failure(settings);
        *known = std::clamp(settings->value("max_response_items"_L1).toInt(paging.size), 1, paging.size);
    }
    co_return int(*known);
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

} // namespace proofdeck::gitea
