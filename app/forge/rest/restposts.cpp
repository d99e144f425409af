#include "app/forge/rest/restposts.h"

#include "app/forge/postlength.h"

namespace proofdeck {

Task<QJsonObject> writePost(RestApi api, Capabilities capabilities, QByteArray method, QString route, QJsonObject post)
{
    if (const auto fits = checkPostLength(capabilities, post.value("body"_L1).toString()); !fits)
        co_return failure(fits);
    co_return co_await api.write(method, route, post);
}

} // namespace proofdeck
