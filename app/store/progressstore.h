#pragma once

#include "app/store/topicstore.h"

#include <QDateTime>
#include <QSet>

namespace proofdeck {

struct SeenVersion
{
    /// The base. Both are empty if it is not known.
    QString branch;
    QString mergeBase;
    QString head;
    /// When it was first seen.
    QDateTime time;
};

/// How far the user has got with one topic: the files marked viewed, the comments read, the threads done
/// and the versions seen.
class ProgressStore : public TopicStore
{
public:
    using TopicStore::TopicStore;

    /// By path, the fingerprint of the change that was viewed.
    [[nodiscard]] Result<QHash<QString, QString>> viewedFiles() const;
    /// An empty `change` takes the mark away.
    Result<> setViewed(const QString &path, const QString &change) const;

    [[nodiscard]] Result<QSet<qint64>> readComments() const;
    Result<> markRead(const QList<qint64> &comments) const;

    /// See `DoneMarks`.
    [[nodiscard]] Result<QHash<qint64, QString>> doneThreads() const;
    /// Empty `answers` take the mark away.
    Result<> setDone(qint64 thread, const QString &answers) const;

    /// Oldest first.
    [[nodiscard]] Result<QList<SeenVersion>> seenVersions() const;
    Result<> noteVersion(const SeenVersion &version) const;
    /// The same, and forgets all others.
    Result<> noteOnlyVersion(const SeenVersion &version) const;
};

} // namespace proofdeck
