#pragma once

#include "models/diff/filediff.h"

#include <optional>

namespace proofdeck {

/// Which change of a file somebody marked as viewed. It holds while the same lines are changed in the same places.
/// A diff does not show which of two equal stretches of code it is about, so after a rebase that can take the file.
class ViewedMark
{
public:
    enum class Fit { Same, Different, DependsOnFile };

    /// `head` is empty while it is not known.
    ViewedMark(const FileDiff &file, const QString &head);
    /// A stored mark that is only a fingerprint was made on one of `seenHeads`.
    [[nodiscard]] static ViewedMark fromText(const QString &stored, const QStringList &seenHeads);
    [[nodiscard]] QString text() const;

    /// The commit that it was made on. Empty if that is not known.
    [[nodiscard]] const QString &head() const { return m_head; }
    /// It says where the changes were, and on which commit.
    [[nodiscard]] bool isComplete() const { return m_places && !m_head.isEmpty(); }

    [[nodiscard]] Fit fit(const FileDiff &file, const QString &head) const;
    /// Settles `DependsOnFile`, given the whole file after the change: `then` at `head()` if the mark is complete, and
    /// `now` as in `file`. It would rather lose a mark than keep one on other code.
    [[nodiscard]] bool holds(const FileDiff &file, const QByteArray &then, const QByteArray &now) const;

    bool operator==(const ViewedMark &) const = default;

private:
    ViewedMark() = default;

    QString m_change;
    QByteArray m_blob;
    QString m_head;
    /// See `changePlaces`. Absent in a mark that is only a fingerprint.
    std::optional<QList<int>> m_places;
};

} // namespace proofdeck
