#include "app/desktop/progresskeeper.h"

#include "models/diff/filetraits.h"

namespace proofdeck {

namespace {

/// Those that have something to read, oldest first.
QList<Comment> readableComments(const PullSnapshot &snapshot)
{
    QList<Comment> comments = allComments(snapshot.topic, snapshot.discussion);
    QSet<qint64> carriers;
    for (const Review &review : snapshot.discussion.reviews) {
        if (!review.saysSomething())
            carriers.insert(review.summary.id);
    }
    comments.removeIf([&](const Comment &comment) { return carriers.contains(comment.id); });
    std::ranges::sort(comments, {}, [](const Comment &comment) { return std::pair(comment.created, comment.id); });
    return comments;
}

/// A file that became a link is listed twice under one path.
QString markKey(const FileDiff &file)
{
    return file.hasSide(Side::New) ? file.path : file.path + u'/';
}

} // namespace

ProgressKeeper::ProgressKeeper(TopicDocument &document, const TopicLoader &loader)
    : m_document(document)
    , m_store(document.services.database, document.ref)
    , m_viewed(m_store.viewedFiles().value_or(QHash<QString, QString>()))
{
    showViewed();
    connect(&document.rows, &DiffRowModel::filesChanged, this, [this] {
        if (m_document.rows.takesViewedMarks() != m_document.showsAllThatIsNew())
            showViewed();
    });
    connect(&loader, &TopicLoader::snapshotArrived, this, &ProgressKeeper::noteSnapshot);
    // If this fails, they are only new again next time.
    connect(&document.hub.readMarks(), &ReadMarks::wereRead, this,
            [this](const QList<qint64> &comments) { std::ignore = m_store.markRead(comments); });
}

void ProgressKeeper::toggleViewed(int file)
{
    const FileDiff &shown = *m_document.rows.givenDiff().files()[file];
    const QString change = m_document.rows.isViewed(file) ? QString() : changeOf(shown);
    m_viewed.insert(markKey(shown), change);
    if (const auto stored = m_store.setViewed(markKey(shown), change); !stored)
        emit failed(stored.error());
    showViewed();
}

QList<Version> ProgressKeeper::seenVersions() const
{
    QList<Version> versions;
    const auto heads = m_store.seenHeads().value_or(QHash<QString, QDateTime>());
    for (const auto &[head, time] : heads.asKeyValueRange())
        versions.append({head, time});
    return versions;
}

QString ProgressKeeper::changeOf(const FileDiff &shown) const
{
    const FilePtr whole = m_document.comparison
        ? m_document.pullDiff().find(shown.path, shown.hasSide(Side::New) ? Side::New : Side::Old)
        : nullptr;
    return changeFingerprint(whole ? *whole : shown, m_document.revision.head);
}

void ProgressKeeper::showViewed()
{
    const auto isViewed = [this](const FileDiff &shown) {
        const QString marked = m_viewed.value(markKey(shown));
        return !marked.isEmpty() && m_document.showsAllThatIsNew() && marked == changeOf(shown);
    };
    m_document.rows.setViewedTest(m_document.showsAllThatIsNew() ? isViewed : std::function<bool(const FileDiff &)>());
}

void ProgressKeeper::noteSnapshot()
{
    const PullSnapshot &snapshot = *m_document.snapshot;
    if (snapshot.topic.pull)
        std::ignore = m_store.noteHead(snapshot.topic.revision().head, snapshot.fetched);
    const auto read = m_store.readComments();
    if (!read)
        return;
    const auto isOwn = [&](const Comment &comment) { return snapshot.viewer.is(comment.author.login); };
    QList<Comment> comments = readableComments(snapshot);
    if (read->isEmpty()) {
        // On a first visit, only what came after the reader's own last word is news.
        const auto own = std::find_if(comments.rbegin(), comments.rend(), isOwn);
        const qsizetype count = own == comments.rend() ? comments.size() : comments.rend() - own;
        QList<qint64> old;
        for (const Comment &comment : comments.first(count))
            old.append(comment.id);
        std::ignore = m_store.markRead(old);
        comments.remove(0, count);
    }
    QList<qint64> unread;
    for (const Comment &comment : std::as_const(comments)) {
        if (!read->contains(comment.id) && !isOwn(comment))
            unread.append(comment.id);
    }
    m_document.hub.readMarks().setUnread(unread);
}

} // namespace proofdeck
