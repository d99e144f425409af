#pragma once

#include "app/system/diskcache.h"
#include "app/system/lifetime.h"

#include <QNetworkAccessManager>

#include <typeindex>

namespace proofdeck {

/// The program's connections with what they share, and its lifetime.
class Network : public Lifetime
{
    Q_OBJECT

public:
    explicit Network(std::chrono::milliseconds firstRetryDelay = std::chrono::milliseconds(250))
        : m_firstRetryDelay(firstRetryDelay)
    {
    }

    [[nodiscard]] QNetworkAccessManager &manager() { return m_manager; }
    [[nodiscard]] std::chrono::milliseconds firstRetryDelay() const { return m_firstRetryDelay; }

    /// The one `T` of that name, such as a cache or a rate limit, which outlasts any one connection.
    template<typename T>
    [[nodiscard]] std::shared_ptr<T> shared(const QString &name = {})
    {
        std::shared_ptr<void> &kept = m_shared[{typeid(T), name}];
        if (!kept)
            kept = std::make_shared<T>();
        return std::static_pointer_cast<T>(kept);
    }

signals:
    /// Something that a person asked for is held up by the server's rate limit.
    void heldUp(const QUrl &server, const QString &message);

private:
    QNetworkAccessManager m_manager;
    std::chrono::milliseconds m_firstRetryDelay;
    std::map<std::pair<std::type_index, QString>, std::shared_ptr<void>> m_shared;
};

using NetworkPtr = std::shared_ptr<Network>;

/// One server, as one account or anonymously.
struct Connection
{
    NetworkPtr network;
    QUrl server;
    /// A token, or what `appSecret` makes. May be empty.
    QString secret;
    /// Nobody waits for it, so it yields to those who do.
    bool isBackground = false;
    /// Where git may keep what it fetches.
    QString dataFolder;
    /// The account's own.
    DiskCache cache;
};

} // namespace proofdeck
