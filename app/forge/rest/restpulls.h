#pragma once

#include "app/forge/api/pullsapi.h"
#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// What is the same on every forge.
class RestPulls : public PullsApi
{
public:
    explicit RestPulls(RestApi api) : m_api(std::move(api)) {}

    QString gitRef(const TopicRef &ref) const override { return u"refs/pull/%1/head"_s.arg(ref.number); }

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }

private:
    RestApi m_api;
};

} // namespace proofdeck
