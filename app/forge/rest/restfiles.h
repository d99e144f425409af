#pragma once

#include "app/forge/api/filesapi.h"
#include "app/forge/rest/restapi.h"

namespace proofdeck {

/// How to ask for the bytes of a file.
struct RawFileRoute
{
    /// What stands between the repository's route and the file's path.
    QString folder;
    /// Empty for the dialect's own.
    QByteArray accept;
};

/// What is the same on every forge.
class RestFiles : public FilesApi
{
public:
    RestFiles(RestApi api, RawFileRoute route) : m_api(std::move(api)), m_route(std::move(route)) {}

    Task<QByteArray> file(const RepoRef &repo, const QString &commit, const QString &path) const override;
    Task<QByteArray> defaultBranchFile(const RepoRef &repo, const QString &path) const override;
    Task<QByteArray> image(const RepoRef &repo, const QUrl &url) const override;

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }

private:
    [[nodiscard]] QString fileRoute(const RepoRef &repo, const QString &path) const;

    RestApi m_api;
    RawFileRoute m_route;
};

Task<QByteArray> fetchPicture(const RestApi &api, const QUrl &url);

} // namespace proofdeck
