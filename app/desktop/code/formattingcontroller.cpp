#include "app/desktop/code/formattingcontroller.h"

#include "app/code/search.h"

namespace proofdeck {

namespace {

Task<QSet<QString>> findReformattedAt(CodeStore code, LifetimePtr lifetime, QString head, QList<FilePtr> files)
{
    const auto clone = co_await code.open(lifetime, {head});
    if (!clone)
        co_return failure(clone);
    co_return co_await findReformatted(*clone, head, files);
}

} // namespace

FormattingController::FormattingController(ReviewDocument &document, CloneController &clone, DiffView &view)
    : m_document(document)
    , m_clone(clone)
    , m_view(view)
    , m_task(document.services.network)
{
    connect(&clone, &CloneController::ready, this, &FormattingController::examine);
    connect(&document.rows, &DiffRowModel::filesChanged, this, [this] {
        if (m_document.rows.givenDiff().files() != m_files)
            examine();
    });
}

void FormattingController::examine()
{
    m_task.cancel();
    m_files = m_document.rows.givenDiff().files();
    m_view.scene().onlyFormatted.clear();
    const auto code = m_clone.code();
    if (!code || !m_clone.isReady())
        return;
    const QString head = m_document.shownRevision().head;
    m_task.start([&](const LifetimePtr &lifetime) { return findReformattedAt(*code, lifetime, head, m_files); },
                 [this](const Result<QSet<QString>> &paths) {
                     // A file without the mark is read as any other change, which hides nothing.
                     if (paths)
                         m_view.scene().onlyFormatted = *paths;
                     m_view.viewport()->update();
                 });
}

} // namespace proofdeck
