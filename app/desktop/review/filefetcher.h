#pragma once

#include "app/desktop/review/topicdocument.h"
#include "app/forge/forge.h"
#include "views/diff/diffview.h"

#include <QCache>

namespace proofdeck {

/// Fetches what the views ask for as the reader goes: context lines, changed pictures, avatars and images.
class FileFetcher : public QObject
{
    Q_OBJECT

public:
    FileFetcher(TopicDocument &document, DiffView &view);
    ~FileFetcher() override;

    /// The first files can be on screen before it is known which commits they are of. What they asked for waits until
    /// this.
    void noteRevision();

signals:
    void failed(const proofdeck::Error &error);

private:
    using Bytes = std::function<void(const Result<QByteArray> &)>;

    void fetch(const std::function<Task<QByteArray>(Forge &)> &request, const Bytes &done);
    void fetchVersion(const FileDiff &file, Side side, const Bytes &done);
    void expand(const FilePtr &file, const QList<Expansion> &expansions);
    void showPictures(const FilePtr &file);

    TopicDocument &m_document;
    DiffView &m_view;
    QList<ForgePtr> m_busyForges;
    QList<std::function<void()>> m_waiting;
    /// By commit and path.
    QCache<QString, QByteArray> m_versions;
};

} // namespace proofdeck
