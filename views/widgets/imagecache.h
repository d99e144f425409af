#pragma once

#include <QHash>
#include <QImage>
#include <QObject>
#include <QUrl>

namespace proofdeck {

/// Decodes bytes that a stranger supplied: raster formats only, and within a memory limit. Null on failure.
[[nodiscard]] QImage decodeImage(const QByteArray &bytes);

/// Avatars and the pictures in comments. It fetches nothing itself, and only ever asks for web addresses.
class ImageCache : public QObject
{
    Q_OBJECT

public:
    enum class State { NeedsConsent, Loading, Loaded, Failed };

    explicit ImageCache(QUrl server) : m_server(std::move(server)) {}

    /// Other hosts that hold our server's own pictures.
    void setOwnHosts(QStringList hosts) { m_ownHosts = std::move(hosts); }
    /// Asks for a picture of our own server. Another host would learn who reads what, so that takes `allow`.
    State request(const QUrl &url);
    void allow(const QUrl &url);
    [[nodiscard]] QImage image(const QUrl &url) const { return m_images.value(url); }

    /// Asks again for those of our own server that did not arrive.
    void retry();

    /// Answers `wanted`; with no bytes if it failed.
    void provide(const QUrl &url, const QByteArray &bytes);

signals:
    void wanted(const QUrl &url);
    void changed(const QUrl &url);

private:
    [[nodiscard]] bool isOwn(const QUrl &url) const;

    QUrl m_server;
    QStringList m_ownHosts;
    QHash<QUrl, State> m_states;
    QHash<QUrl, QImage> m_images;
    QList<QUrl> m_missed;
    qsizetype m_bytesKept = 0;
};

} // namespace proofdeck
