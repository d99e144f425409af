#pragma once

#include <QList>
#include <QString>

class QTextLayout;

namespace proofdeck {

/// A line of code as it is drawn: hidden characters are spelled out, and a very long line is cut with a note.
class VisibleText
{
public:
    static constexpr int longestLine = 10'000;

    /// Characters of `text` that are not in the file.
    struct Marker
    {
        int offset = 0;
        int length = 0;
        /// What it stands for in the source.
        int sourceOffset = 0;
        int sourceLength = 0;
    };

    explicit VisibleText(const QString &source, bool lacksNewline = false);

    [[nodiscard]] const QString &text() const { return m_text; }
    [[nodiscard]] const QList<Marker> &markers() const { return m_markers; }
    [[nodiscard]] int sourceLength() const { return m_sourceLength; }

    [[nodiscard]] int toShown(int sourceOffset) const;
    [[nodiscard]] int toSource(int shownOffset) const;

private:
    void mark(const QString &name, int sourceOffset, int sourceLength);

    QString m_text;
    QList<Marker> m_markers;
    int m_sourceLength;
};

/// Wraps a line of code to `width`, in rows of that height. Gives the height of all.
int layOutWrapped(QTextLayout &layout, int width, int rowHeight);

} // namespace proofdeck
