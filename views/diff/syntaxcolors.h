#pragma once

#include "models/diff/filediff.h"
#include "views/widgets/highlighter.h"

#include <QCache>
#include <QSet>

namespace proofdeck {

/// The syntax colours of the diff lines that were asked for, fetched a stretch at a time and kept up to a limit.
class SyntaxColors : public QObject
{
    Q_OBJECT

public:
    explicit SyntaxColors(Highlighter &highlighter);

    /// Empty until `arrived`.
    [[nodiscard]] std::optional<LineSpans> spansOf(const FilePtr &file, int index);

    /// True the first time that it is asked of a file whose hunks may start within a string or a comment.
    [[nodiscard]] bool claimForCorrection(const FilePtr &file);
    /// Colours the file's lines again, reading each version from its first line. `content` is the whole new version.
    void correct(const FilePtr &file, const QByteArray &content);

signals:
    /// For the lines of `file` from `begin` up to `end`.
    void arrived(const proofdeck::FilePtr &file, int begin, int end);
    /// Colours that `spansOf` gave before may no longer hold.
    void corrected();

private:
    struct Stretch
    {
        /// Held so that no other file can take its address, which is our key.
        FilePtr file;
        /// Empty while they are being worked out.
        QList<LineSpans> lines;
    };

    using Key = std::pair<const FileDiff *, int>;

    void request(const FilePtr &file, int begin, int end);

    Highlighter &m_highlighter;
    QCache<Key, Stretch> m_stretches;
    /// All lines of each file that was claimed.
    QCache<const FileDiff *, Stretch> m_wholeFiles;
    QSet<QString> m_filesInKnownLanguages;
};

} // namespace proofdeck
