#include "app/desktop/review/filefetcher.h"

#include "models/diff/filenotice.h"
#include "models/diff/placement.h"

namespace proofdeck {

FileFetcher::FileFetcher(ReviewDocument &document, FileStore files, DiffView &view)
    : m_document(document)
    , m_files(std::move(files))
    , m_view(view)
{
    connect(&view, &DiffView::contextRequested, this, &FileFetcher::expand);
    connect(&view, &DiffView::picturesRequested, this, &FileFetcher::showPictures);
    connect(&view, &DiffView::contentRequested, this, &FileFetcher::correctColors);
    m_pinDelay.setSingleShot(true);
    connect(&m_pinDelay, &QTimer::timeout, this, &FileFetcher::showCommentedLines);
    connect(&document.rows, &DiffRowModel::pinsChanged, &m_pinDelay, qOverload<>(&QTimer::start));
    connect(&document.rows, &DiffRowModel::filesChanged, &m_pinDelay, qOverload<>(&QTimer::start));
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
    fetchPicture(file, Side::Old, [=, this](const Result<QByteArray> &before) {
        fetchPicture(file, Side::New, [=, this](const Result<QByteArray> &after) {
            m_view.setPictures(file, decodeImage(before.value_or(QByteArray())),
                               decodeImage(after.value_or(QByteArray())));
        });
    });
}

void FileFetcher::fetchPicture(const FilePtr &file, Side side, const Callback &done)
{
    fetchVersion(file, side, [=, this](const Result<QByteArray> &content) {
        if (content && content->startsWith(lfsPointerStart))
            whenDone(m_document.source->largeFile(commitOf(m_document.shownRevision(), side), file->pathOn(side)), this,
                     done);
        else
            done(content);
    });
}

void FileFetcher::correctColors(const FilePtr &file)
{
    fetchVersion(file, Side::New, [=, this](const Result<QByteArray> &content) {
        // Without the file, the hunks keep their own colours.
        if (content)
            m_view.scene().layouts.colors().correct(file, *content);
    });
}

void FileFetcher::showCommentedLines()
{
    DiffRowModel &rows = m_document.rows;
    if (!m_document.snapshot || !m_document.snapshot->topic.pull || m_document.comparison)
        return;
    QMap<int, QList<LineRange>> hidden;
    for (const Pin &pin : QList(rows.pins())) {
        const LineRange &range = pin.placement.range;
        // On a forge, the conversation and the submit dialog show what has lost its lines.
        const bool hasNoOtherPlace = m_document.snapshot->local || pin.entry.kind == EntryId::Kind::Question;
        const bool isOutside = pin.placement.fit == Placement::Fit::OutsideHunks;
        if ((isOutside || (pin.placement.isOutdated() && hasNoOtherPlace)) && !rows.diff().find(range.path, range.side))
            rows.appendUnchangedFile(range.path);
        if (!isOutside)
            continue;
        const int index = rows.diff().indexOf(range.path, range.side);
        if (!range.isWholeFile() && rows.diff().files()[index]->indexOf(range.side, range.last) < 0)
            hidden[index].append(range);
    }
    for (const auto &[index, ranges] : hidden.asKeyValueRange())
        expandAround(FilePtr(rows.diff().files()[index]), ranges);
}

void FileFetcher::expandAround(const FilePtr &file, const QList<LineRange> &ranges)
{
    const std::pair attempt(file, ranges);
    if (file->isWithheld || file->isBinary || std::exchange(m_triedAround[file->path], attempt) == attempt)
        return;
    ++m_expanding;
    fetchVersion(file, Side::New, [=, this](const Result<QByteArray> &content) {
        --m_expanding;
        // Otherwise the comments stay under the file's header, with the code that they quote.
        const qsizetype index = m_document.rows.diff().files().indexOf(file);
        const auto expanded = content && index >= 0 ? expandContext(*file, *content, {}, ranges) : cancelled();
        if (expanded && (*expanded)->lines.size() > file->lines.size())
            m_document.rows.replaceFile(static_cast<int>(index), *expanded);
    });
}

} // namespace proofdeck
