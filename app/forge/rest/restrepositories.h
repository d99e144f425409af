#pragma once

#include "app/forge/api/repositoriesapi.h"
#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// What is the same on every forge.
class RestRepositories : public RepositoriesApi
{
public:
    /// `latestFirst` is the query that sorts repositories by their last change. Empty if the server cannot.
    RestRepositories(RestApi api, QString latestFirst) : m_api(std::move(api)), m_latestFirst(std::move(latestFirst)) {}

    Task<QStringList> owners() const override;
    Task<QString> defaultBranch(const RepoRef &repo) const override;
    Task<GitRemote> gitRemote(const RepoRef &repo) const override;

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }

private:
    RestApi m_api;
    QString m_latestFirst;
};

} // namespace proofdeck
