#pragma once

#include "app/forge/api/reviewsapi.h"
#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// What is the same on every forge.
class RestReviews : public ReviewsApi
{
public:
    explicit RestReviews(RestApi api) : m_api(std::move(api)) {}

    Task<> deletePendingReview(const TopicRef &ref, qint64 id) const override;
    Task<> deleteReview(const TopicRef &ref, qint64 id) const override;

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }

private:
    RestApi m_api;
};

/// For an answer whose verdict is not the one that was sent.
[[nodiscard]] std::unexpected<Error> verdictMismatch(const TopicRef &ref, const QJsonObject &stored, Verdict sent);

} // namespace proofdeck
