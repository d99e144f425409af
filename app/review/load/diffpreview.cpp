#include "app/review/load/diffpreview.h"

#include "models/diff/diffparser.h"

namespace proofdeck {

QCoro::Task<> DiffPreview::fetch(std::shared_ptr<DiffPreview> preview, ForgePtr forge, TopicRef ref)
{
    constexpr qsizetype sliceSize = 8 << 10;
    constexpr qsizetype mostBytes = 1 << 20;
    constexpr size_t enoughLines = 150;

    if (preview->m_isStopped)
        co_return;
    preview->m_reading.append(forge);
    DiffParser parser;
    qsizetype bytesRead = 0;
    size_t lines = 0;
    const auto showParsed = [&] {
        const QList<FilePtr> files = parser.takeFiles();
        if (preview->m_isStopped || files.isEmpty())
            return;
        for (const FilePtr &file : files)
            lines += file->lines.size() + 1;
        preview->m_shown += files;
        preview->m_show(files);
    };
    const auto ended = co_await forge->pulls().plainDiff(ref, [&](QByteArrayView bytes) {
        for (qsizetype at = 0; at < bytes.size() && !preview->m_isStopped; at += sliceSize) {
            const QByteArrayView slice = bytes.sliced(at, std::min(sliceSize, bytes.size() - at));
            parser.feed(slice);
            showParsed();
            bytesRead += slice.size();
            if (lines >= enoughLines || bytesRead >= mostBytes)
                preview->stop();
        }
    });
    if (ended && parser.finish())
        showParsed();
}

void DiffPreview::stop()
{
    m_isStopped = true;
    for (const ForgePtr &forge : std::exchange(m_reading, {}))
        forge->cancelReads();
}

void DiffPreview::continueWith(const QList<FilePtr> &files)
{
    stop();
    qsizetype known = 0;
    for (; known < files.size() && m_confirmed < m_shown.size(); ++known, ++m_confirmed)
        m_isContradicted = m_isContradicted || !isSameChange(*files[known], *m_shown[m_confirmed]);
    if (!m_isContradicted && known < files.size())
        m_show(files.sliced(known));
}

OpenReview DiffPreview::adoptedBy(OpenReview opened) const
{
    const auto snapshot = std::make_shared<ReviewSnapshot>(*opened.snapshot);
    for (qsizetype at = 0; at < std::min(m_shown.size(), snapshot->diff.files().size()); ++at) {
        if (isSameChange(*snapshot->diff.files()[at], *m_shown[at]))
            snapshot->diff.replace(at, m_shown[at]);
    }
    opened.snapshot = snapshot;
    return opened;
}

} // namespace proofdeck
