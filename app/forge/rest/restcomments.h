#pragma once

#include "app/forge/api/commentsapi.h"
#include "app/forge/rest/restapi.h"
#include "models/domain/capabilities.h"

namespace proofdeck {

/// What is the same on every forge.
class RestComments : public CommentsApi
{
public:
    RestComments(RestApi api, Capabilities capabilities)
        : m_api(std::move(api))
        , m_capabilities(std::move(capabilities))
    {
    }

    Task<QHash<int, QDateTime>> commentedSince(const RepoRef &repo, const QDateTime &since) const override;
    Task<qint64> postComment(const TopicRef &ref, const QString &body) const override;

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }
    Task<> replaceBody(const QByteArray &method, const QString &route, const QString &body) const;

private:
    RestApi m_api;
    Capabilities m_capabilities;
};

} // namespace proofdeck
