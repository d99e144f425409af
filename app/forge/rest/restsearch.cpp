#include "app/forge/rest/restsearch.h"

#include "app/forge/rest/restjson.h"

namespace proofdeck {

Task<QList<ListedTopic>> fetchSearchResults(const RestApi &api, const QString &route, const QString &member)
{
    constexpr int mostFound = 200;
    return readEach(api.pagedList(route, member, mostFound), [server = api.client().server()](const QJsonObject &row) {
        const QString name = row["repository_url"_L1].toString(row["repository"_L1]["full_name"_L1].toString());
        return readListedTopic(row, {server, name.section(u'/', -2, -2), name.section(u'/', -1)});
    });
}

} // namespace proofdeck
