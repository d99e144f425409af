#include "app/desktop/topic/imagefetcher.h"

namespace proofdeck {

ImageFetcher::ImageFetcher(const Services &services, const RepoRef &repo, ImageCache &images)
    : m_reader(services, repo.server)
{
    connect(&images, &ImageCache::wanted, this, [this, repo, &images](const QUrl &url) {
        const auto request = [=](const ForgePtr &forge) { return forge->files().image(repo, url); };
        // The cache shows an empty answer as a picture that failed to load.
        whenDone(m_reader.read<QByteArray>(request), this, [url, &images](const Result<QByteArray> &bytes) {
            images.provide(url, bytes.value_or(QByteArray()));
        });
    });
}

} // namespace proofdeck
