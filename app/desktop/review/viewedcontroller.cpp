#include "app/desktop/review/viewedcontroller.h"

namespace proofdeck {

namespace {

/// A file that became a link is listed twice under one path.
QString viewedKey(const FileDiff &file)
{
    return file.hasSide(Side::New) ? file.path : file.path + u'/';
}

Task<bool> markHolds(FileStore files, ViewedMark mark, FilePtr file, QString head)
{
    const auto now = co_await files.read(head, file->path);
    if (!now)
        co_return failure(now);
    if (!mark.isComplete())
        co_return mark.holds(*file, {}, *now);
    const auto then = co_await files.read(mark.head(), file->path);
    if (!then)
        co_return failure(then);
    co_return mark.holds(*file, *then, *now);
}

} // namespace

ViewedController::ViewedController(ReviewDocument &document, const ProgressStore &store)
    : m_document(document)
    , m_store(store)
{
    connect(&document.rows, &DiffRowModel::filesChanged, this, [this] {
        if (m_document.rows.takesViewedMarks() != m_document.showsAllThatIsNew())
            show();
    });
}

void ViewedController::load(const QStringList &seenHeads)
{
    m_marks.clear();
    m_examined.clear();
    if (const auto stored = m_store.viewedFiles()) {
        for (const auto &[key, text] : stored->asKeyValueRange())
            m_marks.insert(key, ViewedMark::fromText(text, seenHeads));
    } else {
        // Nobody listens yet while the page is being built.
        QMetaObject::invokeMethod(this, [this, error = stored.error()] { emit failed(error); }, Qt::QueuedConnection);
    }
    show();
}

void ViewedController::toggle(int file)
{
    const FileDiff &shown = *m_document.rows.givenFile(file);
    if (m_document.rows.isViewed(file)) {
        m_marks.remove(viewedKey(shown));
        if (const auto stored = m_store.setViewed(viewedKey(shown), {}); !stored)
            emit failed(stored.error());
    } else {
        keep(viewedKey(shown), {wholeChangeOf(shown), m_document.revision.head});
    }
    show();
}

void ViewedController::noteSnapshot()
{
    if (m_marks.isEmpty())
        return;
    const QString head = m_document.revision.head;
    for (const FilePtr &file : m_document.snapshot->diff.files()) {
        const auto mark = m_marks.constFind(viewedKey(*file));
        if (mark == m_marks.cend())
            continue;
        const ViewedMark::Fit fit = mark->fit(*file, head);
        if (fit == ViewedMark::Fit::DependsOnFile)
            confirm(file, *mark);
        else if (fit == ViewedMark::Fit::Same && !mark->isComplete())
            keep(viewedKey(*file), {*file, head});
    }
    show();
}

const FileDiff &ViewedController::wholeChangeOf(const FileDiff &shown) const
{
    const FilePtr whole = m_document.comparison
        ? m_document.wholeDiff().find(shown.path, shown.hasSide(Side::New) ? Side::New : Side::Old)
        : nullptr;
    return whole ? *whole : shown;
}

void ViewedController::confirm(const FilePtr &file, const ViewedMark &mark)
{
    const QString key = viewedKey(*file);
    const QString head = m_document.revision.head;
    const auto files = m_document.source->files();
    if (!files || m_examined.contains({key, head}))
        return;
    m_examined.insert({key, head});
    ++m_confirming;
    whenDone(markHolds(*files, mark, file, head), this, [=, this](const Result<bool> &holds) {
        --m_confirming;
        // Without the files it is shown as not viewed, and the next refresh asks again.
        if (!holds && !holds.error().isDenial())
            m_examined.remove({key, head});
        const auto current = m_marks.constFind(key);
        if (!holds || !*holds || current == m_marks.cend() || *current != mark || head != m_document.revision.head)
            return;
        m_examined.remove({key, head});
        keep(key, {*file, head});
        show();
    });
}

void ViewedController::keep(const QString &key, const ViewedMark &mark)
{
    m_marks.insert(key, mark);
    if (const auto stored = m_store.setViewed(key, mark.text()); !stored)
        emit failed(stored.error());
}

void ViewedController::show()
{
    const auto isViewed = [this](const FileDiff &shown) {
        const auto mark = m_marks.constFind(viewedKey(shown));
        return mark != m_marks.cend()
            && mark->fit(wholeChangeOf(shown), m_document.revision.head) == ViewedMark::Fit::Same;
    };
    m_document.isViewed = isViewed;
    m_document.rows.setViewedTest(m_document.showsAllThatIsNew() ? isViewed : std::function<bool(const FileDiff &)>());
}

} // namespace proofdeck
