#include "app/desktop/review/filefetcher.h"

#include "app/review/account/accounts.h"
#include "models/diff/placement.h"

namespace proofdeck {

FileFetcher::FileFetcher(TopicDocument &document, DiffView &view)
    : m_document(document)
    , m_view(view)
    , m_versions(qsizetype(32) << 20)
{
    connect(&view, &DiffView::contextRequested, this, &FileFetcher::expand);
    connect(&view, &DiffView::picturesRequested, this, &FileFetcher::showPictures);
    connect(&document.hub.images(), &ImageCache::wanted, this, [this](const QUrl &url) {
        fetch([url, repo = m_document.ref.repo](Forge &forge) { return forge.image(repo, url); },
              [this, url](const Result<QByteArray> &bytes) {
                  m_document.hub.images().provide(url, bytes.value_or(QByteArray()));
              });
    });
}

FileFetcher::~FileFetcher()
{
    for (const ForgePtr &forge : std::as_const(m_busyForges))
        forge->cancelReads();
}

void FileFetcher::noteRevision()
{
    for (const auto &request : std::exchange(m_waiting, {}))
        request();
}

void FileFetcher::fetch(const std::function<Task<QByteArray>(Forge &)> &request, const Bytes &done)
{
    whenDone(connectTo(m_document.services, m_document.ref.repo.server), this,
             [=, this](const Result<ForgePtr> &forge) {
                 if (!forge) {
                     done(failure(forge));
                     return;
                 }
                 m_busyForges.append(*forge);
                 whenDone(request(**forge), this, [=, this](const Result<QByteArray> &bytes) {
                     m_busyForges.removeOne(*forge);
                     done(bytes);
                 });
             });
}

void FileFetcher::fetchVersion(const FileDiff &file, Side side, const Bytes &done)
{
    const QString commit = commitOf(m_document.shownRevision(), side);
    const QString &path = file.pathOn(side);
    if (m_document.revision.head.isEmpty()) {
        m_waiting.append([=, this] { fetchVersion(file, side, done); });
    } else if (!file.hasSide(side)) {
        done(QByteArray());
    } else if (const QByteArray *known = m_versions.object(commit + path)) {
        done(*known);
    } else {
        fetch([=, repo = m_document.ref.repo](Forge &forge) { return forge.file(repo, commit, path); },
              [=, this](const Result<QByteArray> &bytes) {
                  if (bytes)
                      m_versions.insert(commit + path, new QByteArray(*bytes), bytes->size());
                  done(bytes);
              });
    }
}

void FileFetcher::expand(const FilePtr &file, const QList<Expansion> &expansions)
{
    fetchVersion(*file, Side::New, [=, this](const Result<QByteArray> &content) {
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
    fetchVersion(*file, Side::Old, [=, this](const Result<QByteArray> &before) {
        fetchVersion(*file, Side::New, [=, this](const Result<QByteArray> &after) {
            m_view.setPictures(file, decodeImage(before.value_or(QByteArray())),
                               decodeImage(after.value_or(QByteArray())));
        });
    });
}

} // namespace proofdeck
