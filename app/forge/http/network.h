#pragma once

#include "app/system/diskcache.h"
#include "app/system/lifetime.h"
#include "models/domain/topic.h"

#include <QNetworkAccessManager>
#include <QTemporaryFile>

#include <array>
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

    /// Requests to one server. Qt opens only six connections to it, so they are spread over several managers.
    static constexpr int mostAtOnce = 16;

    /// The first that has a connection to that server to spare, or else the least busy.
    [[nodiscard]] QNetworkAccessManager &managerFor(const QUrl &url);
    /// Opens connections for requests that are about to follow. It does so once for each server.
    void connectAhead(const QUrl &url);
    [[nodiscard]] std::chrono::milliseconds firstRetryDelay() const { return m_firstRetryDelay; }

    /// How long a server may stay silent. A write gets three times as long, since giving up leaves its outcome unknown.
    void setTimeout(std::chrono::seconds ofRead) { m_timeout = ofRead; }
    [[nodiscard]] std::chrono::milliseconds timeout(bool isRead) const { return m_timeout * (isRead ? 1 : 3); }
    /// Trusts the certificates in that file as well as the system's. If it cannot be used, `checkBeforeConnecting` says
    /// so.
    void addCertificates(const QString &path);
    /// To be asked before a server is spoken to.
    [[nodiscard]] Result<> checkBeforeConnecting(const QUrl &server);
    /// For git to connect as we do.
    [[nodiscard]] GitRemote gitRemote(const QUrl &url, const QString &token);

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
    void waitingForRateLimit(const QUrl &server, const QString &message);
    /// Once for each server.
    void unencrypted(const QString &warning);

private:
    static constexpr int connectionsPerManager = 6;

    std::array<QNetworkAccessManager, (mostAtOnce + connectionsPerManager - 1) / connectionsPerManager> m_managers;
    std::chrono::milliseconds m_firstRetryDelay;
    std::chrono::seconds m_timeout = std::chrono::minutes(1);
    /// Ours and the system's. Empty without any of ours.
    Result<QByteArray> m_certificates;
    QTemporaryFile m_certificateFile;
    QSet<QUrl> m_warnedOf;
    QSet<QUrl> m_connectedAhead;
    std::map<std::pair<std::type_index, QString>, std::shared_ptr<void>> m_shared;
};

using NetworkPtr = std::shared_ptr<Network>;

/// The system's proxy for `url`, with its password. Empty for a direct connection.
[[nodiscard]] QUrl proxyFor(const QUrl &url);
/// As NetworkManager sees it. False without that.
[[nodiscard]] bool isConnectionMetered();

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
