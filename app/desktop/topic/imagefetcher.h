#pragma once

#include "app/review/load/forgereader.h"
#include "views/widgets/imagecache.h"

namespace proofdeck {

/// Fetches the avatars and the pictures in comments that the views ask for.
class ImageFetcher : public QObject
{
    Q_OBJECT

public:
    ImageFetcher(const Services &services, const RepoRef &repo, ImageCache &images);
    ~ImageFetcher() override { m_reader.cancel(); }

private:
    ForgeReader m_reader;
};

} // namespace proofdeck
