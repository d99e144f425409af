#pragma once

#include "models/diff/filediff.h"
#include "models/diff/lineedits.h"
#include "models/diff/outline.h"
#include "models/domain/discussion.h"

namespace proofdeck {

/// What the author has changed at a thread's place since it was begun.
struct AuthorChange
{
    enum class Code { Unchanged, Changed, Removed };

    struct Line
    {
        LineKind kind = LineKind::Context;
        /// In the head. 0 for a removed line, and for the ellipsis that stands for lines that are left out.
        int number = 0;
        QString text;
        bool isCommented = false;

        bool operator==(const Line &) const = default;
    };

    Code code = Code::Unchanged;
    /// The commented lines, a few around them, and what became of them.
    QList<Line> place;
    /// The other changes in the function that holds them, and its first line.
    QList<Line> elsewhere;
    QString function;
    /// Where the commented lines, or those that replace them, are in the head. Absent if there are none.
    std::optional<LineAnchor> now;
    /// The commented lines are others now, through no doing of the author's.
    bool isChangedByBase = false;
    /// Absent if the thread has no suggestion.
    std::optional<bool> isSuggestionTaken;
    /// Why the versions could not be compared. `code` then only says whether the lines are still there.
    QString problem;

    bool operator==(const AuthorChange &) const = default;
};

/// In JSON.
inline constexpr std::array codeStateNames{"unchanged"_L1, "changed"_L1, "removed"_L1};

/// Four versions of one file. One that does not exist is empty.
struct FileHistory
{
    /// At the head that the threads were begun on, and at its merge base.
    QByteArray then;
    QByteArray baseThen;
    /// The same today.
    std::optional<QByteArray> now;
    QByteArray baseNow;
};

/// Tells the author's changes to one file from those that came from the base.
class AuthorChanges
{
public:
    explicit AuthorChanges(const FileHistory &history);

    /// `written` counts in `FileHistory::then`, or for the old side in its base. `now` names the file in the head.
    [[nodiscard]] AuthorChange at(const Thread &thread, const LineRange &written, const LineAnchor &now) const;

private:
    [[nodiscard]] LineSpan spanThen(const LineRange &written) const;
    [[nodiscard]] AuthorChange::Code codeOf(LineSpan commented, const LineRange &written) const;
    [[nodiscard]] QList<AuthorChange::Line> linesOf(LineSpan shown, LineSpan commented) const;
    void addFunction(AuthorChange &change, LineSpan commented, LineSpan shown) const;
    [[nodiscard]] bool takes(const QStringList &suggestion, LineSpan commented) const;

    bool m_existsNow;
    QStringList m_baseThen;
    QStringList m_then;
    QStringList m_now;
    /// From the old base to the file as it was.
    std::vector<LineEdit> m_proposed;
    CarriedFile m_carried;
    /// From `m_carried` to `m_now`.
    std::vector<LineEdit> m_edits;
    Outline m_outline{{}};
};

/// From the thread alone: for one that was begun on the head, or whose version cannot be read.
[[nodiscard]] AuthorChange changeByPlacement(const Thread &thread, const QString &head);

/// The thread's lines with those that its first comment names, where the forge anchors a comment to one line.
[[nodiscard]] LineRange commentedRange(const Thread &thread, LineRange range);

} // namespace proofdeck
