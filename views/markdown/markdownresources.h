#pragma once

#include "models/domain/target.h"
#include "views/widgets/highlighter.h"
#include "views/widgets/imagecache.h"

namespace proofdeck {

/// What all Markdown of one page is drawn with, and where its links are followed.
class MarkdownResources : public QObject
{
    Q_OBJECT

public:
    /// Relative links and `#7` lead into `repository`, which is empty for changes that are on no forge.
    MarkdownResources(RepoRef repository, Highlighter &highlighter)
        : m_repository(std::move(repository))
        , m_highlighter(highlighter)
        , m_images(m_repository.server)
    {
    }

    [[nodiscard]] const RepoRef &repository() const { return m_repository; }
    [[nodiscard]] Highlighter &highlighter() const { return m_highlighter; }
    [[nodiscard]] ImageCache &images() { return m_images; }

signals:
    void linkActivated(const QUrl &url);

private:
    RepoRef m_repository;
    Highlighter &m_highlighter;
    ImageCache m_images;
};

} // namespace proofdeck
