#pragma once

#include "app/forge/rest/restapi.h"

// For the lists from which Gitea drops the rows that the viewer may not see after paging and counting, so that a short
// or empty page is not the end.

namespace proofdeck::gitea {

struct CountedList
{
    QList<QJsonObject> rows;
    /// How many more the server counts.
    qsizetype hidden = 0;
};

Task<CountedList> fetchCountedList(RestApi api, QString route);
Task<QList<QJsonObject>> fetchCountedRows(const RestApi &api, const QString &route);
/// How many rows the server gives to a page when it is asked for as many as `paging` says.
Task<int> fetchPageSize(RestApi api);

/// Keeps the first row of each id. A row that is added while a list is read pushes another onto two pages.
void removeRepeatedIds(QList<QJsonObject> &rows);

} // namespace proofdeck::gitea
