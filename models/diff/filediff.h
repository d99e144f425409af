#pragma once

#include "models/domain/anchor.h"
#include "models/domain/encoding.h"

#include <QByteArray>

#include <memory>
#include <vector>

namespace proofdeck {

enum class LineKind : quint8 { Context, Added, Removed };

/// A space, `+` or `-`.
[[nodiscard]] QChar signOf(LineKind kind);

struct DiffLine
{
    /// Its bytes in `FileDiff::content`, without the leading sign and the line feed.
    quint32 offset = 0;
    quint32 length = 0;
    /// 0 on the side that lacks the line.
    int oldNumber = 0;
    int newNumber = 0;
    /// The index of the line that this one replaces or is replaced by, or -1.
    int partner = -1;
    LineKind kind = LineKind::Context;
    bool lacksNewline = false;
    /// Context that the reader asked for, which the forge's diff does not hold.
    bool isExpanded = false;

    [[nodiscard]] int number(Side side) const { return side == Side::Old ? oldNumber : newNumber; }
};

struct Hunk
{
    /// The first line on each side. Where a side has none, the line that follows the hunk.
    int oldFirst = 1;
    int oldCount = 0;
    int newFirst = 1;
    int newCount = 0;
    /// Its part of `FileDiff::lines`, half open.
    int begin = 0;
    int end = 0;
    /// The enclosing function or heading, as git guessed it.
    QString section;

    [[nodiscard]] int first(Side side) const { return side == Side::Old ? oldFirst : newFirst; }
    [[nodiscard]] int count(Side side) const { return side == Side::Old ? oldCount : newCount; }
    /// `@@ -1,2 +1,3 @@`
    [[nodiscard]] QString header() const;
};

/// No diff lists an `Unchanged` file. It is shown beside one for the comments on it.
enum class FileStatus { Added, Deleted, Modified, Renamed, Copied, Unchanged };

/// `added`, `deleted` and so on, as in JSON.
[[nodiscard]] QString statusName(FileStatus status);

struct FileDiff
{
    static constexpr int symlinkMode = 0120000;
    static constexpr int submoduleMode = 0160000;

    QString path;
    /// Differs from `path` for a rename or a copy.
    QString oldPath;
    FileStatus status = FileStatus::Modified;
    /// Git's modes, or 0 where the diff gives none.
    int oldMode = 0;
    int newMode = 0;
    bool isBinary = false;
    /// The forge lists it, but would not give its changes.
    bool isWithheld = false;
    /// All its changed lines are hidden, since they differ only in whitespace.
    bool isOnlyWhitespace = false;
    /// Known to have no lines after its last hunk.
    bool reachesEnd = false;
    /// It is one whole version of a file, and its status only says which side that is.
    bool isListing = false;
    int additions = 0;
    int deletions = 0;
    /// The subject of its commit, in `git format-patch` output. A listing's says which version it is.
    QString subject;
    /// What a patch file says of it beyond its hunks, or in their place, in whole sentences.
    QString remark;

    /// The short id of its new content, if the diff gives one.
    QByteArray blob;

    /// Of `content`, which holds the bytes as the file has them.
    VersionEncodings encodings;
    QByteArray content;
    std::vector<DiffLine> lines;
    std::vector<Hunk> hunks;

    /// Appends a line, taking `bytes` into `content`.
    void append(DiffLine line, QByteArrayView bytes);

    [[nodiscard]] QByteArrayView bytes(int index) const;
    [[nodiscard]] QString text(int index) const;
    /// The lines that it has of one version, each with a line feed.
    [[nodiscard]] QByteArray bytesOn(Side side) const;
    [[nodiscard]] const QString &pathOn(Side side) const { return side == Side::Old ? oldPath : path; }
    [[nodiscard]] bool hasSide(Side side) const;
    [[nodiscard]] bool hasMode(int mode) const { return oldMode == mode || newMode == mode; }

    /// The index in `lines` of a side's line, or -1 when the diff does not show it.
    [[nodiscard]] int indexOf(Side side, int number) const;
    /// The hunk that holds `lines[index]`.
    [[nodiscard]] const Hunk &hunkOf(int index) const;
    /// Whether one hunk, not counting expanded context, holds all of a side's lines `first` to `last`.
    [[nodiscard]] bool takesComment(Side side, int first, int last) const;
    /// “3–9, 40–52”: the lines of a side that take a comment.
    [[nodiscard]] QString commentableLines(Side side) const;
};

/// For two that were parsed from git's output.
[[nodiscard]] bool isSameChange(const FileDiff &first, const FileDiff &second);

/// Removed lines and the added ones that follow, by their indexes. Either part may be empty.
struct ChangeRun
{
    int removed = 0;
    int added = 0;
    int end = 0;
};

/// The first that starts at `index` or later. It is empty, at `hunkEnd`, if there is none.
[[nodiscard]] ChangeRun changeFrom(const FileDiff &file, int index, int hunkEnd);

using FilePtr = std::shared_ptr<const FileDiff>;

} // namespace proofdeck
