#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "views/diff/diffview.h"

namespace proofdeck {

/// Fetches what the diff asks for as the reader goes: context lines and changed pictures.
class FileFetcher : public QObject
{
    Q_OBJECT

public:
    FileFetcher(ReviewDocument &document, FileStore files, DiffView &view);

    /// The first files can be on screen before it is known which commits they are of. What they asked for waits until
    /// this.
    void noteRevision();

signals:
    void failed(const proofdeck::Error &error);

private:
    using Callback = std::function<void(const Result<QByteArray> &)>;

    void fetchVersion(const FilePtr &file, Side side, const Callback &done);
    void expand(const FilePtr &file, const QList<Expansion> &expansions);
    void showPictures(const FilePtr &file);

    ReviewDocument &m_document;
    FileStore m_files;
    DiffView &m_view;
    QList<std::function<void()>> m_waiting;
};

} // namespace proofdeck
