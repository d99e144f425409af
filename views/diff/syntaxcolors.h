#pragma once

#include "models/diff/filediff.h"
#include "views/widgets/highlighter.h"

#include <QCache>

namespace proofdeck {

/// The syntax colours of the diff lines that were asked for, fetched a stretch at a time and kept up to a limit.
class SyntaxColors : public QObject
{
    Q_OBJECT

public:
    explicit SyntaxColors(Highlighter &highlighter);

    /// Empty until `arrived`.
    [[nodiscard]] std::optional<LineSpans> spansOf(const FilePtr &file, int index);

signals:
    void arrived();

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
};

} // namespace proofdeck
