#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "views/diff/diffview.h"

namespace proofdeck {

/// Fetches what the diff asks for as the reader goes: context lines, changed pictures, whole files for their colours,
/// and the code around comments that lie outside the hunks.
class FileFetcher : public QObject
{
    Q_OBJECT

public:
    FileFetcher(ReviewDocument &document, FileStore files, DiffView &view);

    /// The first files can be on screen before it is known which commits they are of. What they asked for waits until
    /// this.
    void noteRevision();
    [[nodiscard]] bool isLoading() const { return m_pinDelay.isActive() || m_expanding > 0; }

signals:
    void failed(const proofdeck::Error &error);

private:
    using Callback = std::function<void(const Result<QByteArray> &)>;

    void fetchVersion(const FilePtr &file, Side side, const Callback &done);
    void expand(const FilePtr &file, const QList<Expansion> &expansions);
    void showPictures(const FilePtr &file);
    void fetchPicture(const FilePtr &file, Side side, const Callback &done);
    void correctColors(const FilePtr &file);
    void showCommentedLines();
    void expandAround(const FilePtr &file, const QList<LineRange> &ranges);

    ReviewDocument &m_document;
    FileStore m_files;
    DiffView &m_view;
    QList<std::function<void()>> m_waiting;
    /// By path, what was last asked for around comments, so that a failure is not repeated.
    QHash<QString, std::pair<FilePtr, QList<LineRange>>> m_triedAround;
    QTimer m_pinDelay;
    int m_expanding = 0;
};

} // namespace proofdeck
