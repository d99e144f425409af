#include "app/desktop/review/filefetcher.h"

#include "models/diff/placement.h"

namespace proofdeck {

FileFetcher::FileFetcher(ReviewDocument &document, FileStore files, DiffView &view)
    : m_document(document)
    , m_files(std::move(files))
    , m_view(view)
{
    connect(&view, &DiffView::contextRequested, this, &FileFetcher::expand);
    connect(&view, &DiffView::picturesRequested, this, &FileFetcher::showPictures);
}

void FileFetcher::noteRevision()
{
    for (const auto &request : std::exchange(m_waiting, {}))
        request();
}

void FileFetcher::fetchVersion(const FilePtr &file, Side side, const Callback &done)
{
    if (m_document.revision.head.isEmpty())
        m_waiting.append([=, this] { fetchVersion(file, side, done); });
    else if (!file->hasSide(side))
        done(QByteArray());
    else
        whenDone(m_files.read(commitOf(m_document.shownRevision(), side), file->pathOn(side)), this, done);
}

void FileFetcher::expand(const FilePtr &file, const QList<Expansion> &expansions)
{
    fetchVersion(file, Side::New, [=, this](const Result<QByteArray> &content) {
        // A refresh or an earlier request may have replaced the file, and the gaps' numbers with it.
        const qsizetype index = m_document.rows.diff().files().indexOf(file);
        if (index < 0)
            return;
        if (const auto expanded = content ? expandContext(*file, *content, expansions) : failure(content))
            m_document.rows.replaceFile(static_cast<int>(index), *expanded);
        else
            emit failed(expanded.error());
    });
}

void FileFetcher::showPictures(const FilePtr &file)
{
    fetchVersion(file, Side::Old, [=, this](const Result<QByteArray> &before) {
        fetchVersion(file, Side::New, [=, this](const Result<QByteArray> &after) {
            m_view.setPictures(file, decodeImage(before.value_or(QByteArray())),
                               decodeImage(after.value_or(QByteArray())));
        });
    });
}

} // namespace proofdeck
