#pragma once

#include "app/forge/api/reactionsapi.h"
#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// What is the same on every forge.
class RestReactions : public ReactionsApi
{
public:
    explicit RestReactions(RestApi api) : m_api(std::move(api)) {}

    Task<bool> addReaction(const TopicRef &ref, const Comment &comment, const QString &content) const override
    {
        return m_api.create(reactionsRoute(ref, comment), {{u"content"_s, content}});
    }

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }
    [[nodiscard]] virtual QString reactionsRoute(const TopicRef &ref, const Comment &comment) const = 0;

private:
    RestApi m_api;
};

} // namespace proofdeck
