#include "views/widgets/imagecache.h"

#include "models/domain/target.h"

#include <QBuffer>
#include <QImageReader>

namespace proofdeck {

QImage decodeImage(const QByteArray &bytes)
{
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    // An SVG can name local files, which Qt would then read.
    static const QByteArrayList raster{"png", "jpeg", "gif", "bmp", "ico", "webp"};
    return raster.contains(reader.format()) ? reader.read() : QImage();
}

ImageCache::State ImageCache::request(const QUrl &url)
{
    if (url.scheme() != "http"_L1 && url.scheme() != "https"_L1)
        return State::Failed;
    if (isOwn(url))
        allow(url);
    return m_states.value(url, State::NeedsConsent);
}

void ImageCache::allow(const QUrl &url)
{
    if (m_states.contains(url))
        return;
    m_states.insert(url, State::Loading);
    // Our caller is usually painting.
    QMetaObject::invokeMethod(this, [this, url] { emit wanted(url); }, Qt::QueuedConnection);
}

void ImageCache::retry()
{
    for (const QUrl &url : std::exchange(m_missed, {}))
        emit wanted(url);
}

void ImageCache::provide(const QUrl &url, const QByteArray &bytes)
{
    if (bytes.isEmpty() && isOwn(url))
        m_missed.append(url);
    // Past this, a picture is only linked.
    constexpr qsizetype mostImageBytes = qsizetype(192) << 20;
    constexpr QSize largestKept(1720, 3000);
    QImage image = m_bytesKept < mostImageBytes ? decodeImage(bytes) : QImage();
    if (image.size().boundedTo(largestKept) != image.size())
        image = image.scaled(largestKept, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    m_bytesKept += image.sizeInBytes();
    m_states.insert(url, image.isNull() ? State::Failed : State::Loaded);
    m_images.insert(url, image);
    emit changed(url);
}

bool ImageCache::isOwn(const QUrl &url) const
{
    return sameOrigin(url, m_server) || (url.scheme() == "https"_L1 && m_ownHosts.contains(url.host()));
}

} // namespace proofdeck
