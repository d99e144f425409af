#pragma once

#include "models/domain/discussion.h"

namespace proofdeck {

struct RoundComment
{
    /// On the round's version, unless the comment is outdated.
    LineAnchor anchor;
    QString body;
    /// Its code had changed by the time that the round ended.
    bool isOutdated = false;

    bool operator==(const RoundComment &) const = default;
};

/// A submitted review of a checkout or a patch file. It stays on this machine.
struct Round
{
    /// Rises with each round of any review.
    qint64 id = 0;
    /// Counted from 1 within its review.
    int number = 0;
    Verdict verdict = Verdict::Comment;
    QString summary;
    /// Empty for a patch file.
    Revision revision;
    QDateTime created;
    QList<RoundComment> comments;

    /// The id that a `Discussion` gives the comment at that index.
    [[nodiscard]] qint64 commentId(qsizetype index) const;
    [[nodiscard]] qint64 summaryId() const { return commentId(-1); }
    bool operator==(const Round &) const = default;
};

/// Each round as a review by `author`, and each of its comments as the start of a thread.
[[nodiscard]] Discussion discussionOf(const QList<Round> &rounds, const User &author);

} // namespace proofdeck
