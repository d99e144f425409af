#pragma once

#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// The first few hundred rows of a search in all repositories. With `member`, they are that member of an object.
Task<QList<ListedTopic>> fetchSearchResults(const RestApi &api, const QString &route, const QString &member = {});

} // namespace proofdeck
