#pragma once

#include "app/git/clone.h"

namespace proofdeck {

/// Gives a clone that has some commits, and fetches them first if it must. It is cheap to copy.
class CodeStore
{
public:
    /// The clone's tasks end with that lifetime. A depth is as for `fetchCommits`, and 1 fetches only what is missing.
    using Opener = std::function<Task<Clone>(LifetimePtr, QStringList commits, int depth, FetchListener)>;

    explicit CodeStore(Opener opener) : m_opener(std::move(opener)) {}

    /// With the files of `commits`. Needs no network once they have been fetched.
    [[nodiscard]] Task<Clone> open(const LifetimePtr &lifetime, const QStringList &commits) const
    {
        return m_opener(lifetime, commits, 1, m_listener);
    }

    /// With that much of the history of `commit`, at least 2. It always asks the server.
    [[nodiscard]] Task<Clone> fetch(const LifetimePtr &lifetime, const QString &commit, int depth) const
    {
        return m_opener(lifetime, {commit}, depth, m_listener);
    }

    /// The same store, whose fetches are reported to `listener`.
    [[nodiscard]] CodeStore heardBy(FetchListener listener) const
    {
        CodeStore store = *this;
        store.m_listener = std::move(listener);
        return store;
    }

private:
    Opener m_opener;
    FetchListener m_listener;
};

} // namespace proofdeck
