#include "app/desktop/review/progresscontroller.h"

#include "app/review/load/seenversions.h"

namespace proofdeck {

namespace {

struct ReadableComment
{
    std::pair<qint64, qint64> timeOrder;
    qint64 id = 0;
    bool isOwn = false;
};

/// Those that have something to read, oldest first.
QList<ReadableComment> readableComments(const ReviewSnapshot &snapshot)
{
    QSet<qint64> carriers;
    for (const Review &review : snapshot.discussion.reviews) {
        if (!review.saysSomething())
            carriers.insert(review.summary.id);
    }
    QList<ReadableComment> comments;
    for (const Comment &comment : allComments(snapshot.topic, snapshot.discussion)) {
        if (!carriers.contains(comment.id))
            comments.append({comment.timeOrder(), comment.id, snapshot.viewer.is(comment.author.login)});
    }
    std::ranges::sort(comments, {}, &ReadableComment::timeOrder);
    return comments;
}

} // namespace

ProgressController::ProgressController(ReviewDocument &document, const ReviewLoader &loader)
    : m_document(document)
    , m_storeKey(document.storeKey().value_or(QString()))
    , m_store(document.services.database, document.storeKey())
    , m_viewed(document, m_store)
{
    // Nobody listens yet, and the first snapshot reads them again.
    std::ignore = readSeenVersions();
    loadViewed();
    connect(&m_viewed, &ViewedController::failed, this, &ProgressController::failed);
    connect(&loader, &ReviewLoader::snapshotArrived, this, &ProgressController::noteSnapshot);
    connect(&document.discussion.readMarks(), &ReadMarks::wereRead, this,
            [this](const QList<qint64> &comments) { report(m_store.markRead(comments)); });
}

void ProgressController::noteShown()
{
    report(noteSeen(m_document.services, m_document.id, *m_document.snapshot));
    report(readSeenVersions());
}

bool ProgressController::isFirstVisit() const
{
    const auto read = m_store.readComments();
    return read && read->isEmpty();
}

void ProgressController::loadViewed()
{
    QStringList heads;
    for (const Version &version : std::as_const(m_seen))
        heads.append(version.head);
    heads.removeDuplicates();
    m_viewed.load(heads);
}

void ProgressController::noteSnapshot()
{
    const auto key = m_document.storeKey();
    m_store = ProgressStore(m_document.services.database, key);
    report(readSeenVersions());
    if (key && std::exchange(m_storeKey, *key) != *key)
        loadViewed();
    m_viewed.noteSnapshot();
    report(markUnread());
}

void ProgressController::report(const Result<> &result)
{
    if (!result)
        emit failed(result.error());
}

Result<> ProgressController::readSeenVersions()
{
    const auto seen = proofdeck::seenVersions(m_document.services, m_document.id);
    if (!seen)
        return failure(seen);
    m_seen = *seen;
    return {};
}

Result<> ProgressController::markUnread()
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    const auto read = m_store.readComments();
    if (!read)
        return failure(read);
    QList<ReadableComment> comments = readableComments(snapshot);
    if (read->isEmpty()) {
        // On a first visit, only what came after the reader's own last word is news.
        const auto own = std::find_if(comments.rbegin(), comments.rend(), std::mem_fn(&ReadableComment::isOwn));
        const qsizetype count = own == comments.rend() ? comments.size() : comments.rend() - own;
        QList<qint64> old;
        for (const ReadableComment &comment : comments.first(count))
            old.append(comment.id);
        if (const auto marked = m_store.markRead(old); !marked)
            return marked;
        comments.remove(0, count);
    }
    QList<qint64> unread;
    for (const ReadableComment &comment : std::as_const(comments)) {
        if (!read->contains(comment.id) && !comment.isOwn)
            unread.append(comment.id);
    }
    m_document.discussion.readMarks().setUnread(unread);
    return {};
}

} // namespace proofdeck
