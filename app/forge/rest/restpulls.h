#pragma once

#include "app/forge/api/pullsapi.h"
#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// What is the same on every forge.
class RestPulls : public PullsApi
{
public:
    /// `baseFilter` is the parameter that lists only the pull requests into one branch. Empty if the server has none.
    RestPulls(RestApi api, QString baseFilter) : m_api(std::move(api)), m_baseFilter(std::move(baseFilter)) {}

    QString gitRef(const TopicRef &ref) const override { return u"refs/pull/%1/head"_s.arg(ref.number); }
    Task<QList<Topic>> openPulls(const RepoRef &repo) const override;
    Task<QList<Topic>> pullsInto(const RepoRef &repo, const QString &branch) const override;
    Task<Topic> create(const RepoRef &repo, const QString &branch, const QString &base, const QString &title,
                       const QString &body) const override;

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }

private:
    RestApi m_api;
    QString m_baseFilter;
};

/// The parts of `edit` that every forge takes in a pull request's own route. `more` goes with them.
Task<> editPullFields(RestApi api, TopicRef ref, PullEdit edit, QJsonObject more = {});

/// Asks those of `edit` for a review, and withdraws the other requests that it names.
Task<> editReviewers(RestApi api, TopicRef ref, PullEdit edit);

} // namespace proofdeck
