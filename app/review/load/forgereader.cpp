#include "app/review/load/forgereader.h"

namespace proofdeck {

ForgeReader::ForgeReader(Services services, QUrl server, EarlyReader early)
    : m_shared(std::make_shared<Shared>(Shared{std::move(services), std::move(server), std::move(early)}))
{
}

void ForgeReader::cancel() const
{
    m_shared->isCancelled = true;
    for (const ForgePtr &forge : std::exchange(m_shared->busy, {}))
        forge->cancelReads();
}

Task<ForgePtr> ForgeReader::connect(std::shared_ptr<Shared> shared)
{
    const auto forge = co_await connectTo(shared->services, shared->server, shared->early);
    if (shared->isCancelled)
        co_return cancelled();
    co_return forge;
}

FileStore forgeFiles(const ForgePtr &forge, const RepoRef &repo)
{
    const auto fetch = [=](const QString &commit, const QString &path) {
        return forge->files().file(repo, commit, path);
    };
    const auto findClone = [=] {
        return findCachedClone(forge->connection().network, forge->connection().cache, repo);
    };
    return FileStore(fetch, findClone);
}

} // namespace proofdeck
