#pragma once

#include "app/forge/forge.h"
#include "app/git/filestore.h"
#include "app/review/account/accounts.h"
#include "app/review/services.h"

namespace proofdeck {

/// Reads from one server, each time as whoever is signed in by then. Copies share it.
class ForgeReader
{
public:
    template<typename T>
    using Request = std::function<Task<T>(const ForgePtr &)>;

    ForgeReader(Services services, QUrl server, EarlyReader early = {});

    /// Whatever `request` leaves running when it ends is cancelled.
    template<typename T>
    Task<T> read(Request<T> request) const
    {
        return readWith(m_shared, std::move(request));
    }

    /// Makes the running reads, and any later ones, fail as cancelled.
    void cancel() const;

private:
    struct Shared
    {
        Services services;
        QUrl server;
        EarlyReader early;
        QList<ForgePtr> busy;
        bool isCancelled = false;
    };

    static Task<ForgePtr> connect(std::shared_ptr<Shared> shared);

    template<typename T>
    static Task<T> readWith(std::shared_ptr<Shared> shared, Request<T> request)
    {
        const auto forge = co_await connect(shared);
        if (!forge)
            co_return failure(forge);

        shared->busy.append(*forge);
        auto result = co_await request(*forge);
        shared->busy.removeOne(*forge);
        (*forge)->cancelReads();
        co_return result;
    }

    std::shared_ptr<Shared> m_shared;
};

/// The files of `repo`, for a use case that has its forge.
[[nodiscard]] FileStore forgeFiles(const ForgePtr &forge, const RepoRef &repo);

} // namespace proofdeck
