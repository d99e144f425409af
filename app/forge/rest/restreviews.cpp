#include "app/forge/rest/restreviews.h"

namespace proofdeck {

Task<> RestReviews::deletePendingReview(const TopicRef &ref, qint64 id) const
{
    return deleteReview(ref, id);
}

Task<> RestReviews::deleteReview(const TopicRef &ref, qint64 id) const
{
    return m_api.removeAndCheck(reviewRoute(ref, id));
}

std::unexpected<Error> verdictMismatch(const TopicRef &ref, const QJsonObject &stored, Verdict sent)
{
    return failure(Error::Kind::Server,
                   Tr::tr("%1 stored the review as “%2” and not as %3.")
                       .arg(serverName(ref.repo.server), stored["state"_L1].toString(), verdictName(sent)));
}

} // namespace proofdeck
