#include "views/diff/syntaxcolors.h"

namespace proofdeck {

namespace {

/// Each stretch is coloured from a fresh state, so a comment that spans two is coloured wrongly in the second.
/// Longer ones would keep the lines on screen waiting.
constexpr int longestStretch = 3000;
constexpr int mostColoredLines = 40'000;

} // namespace

SyntaxColors::SyntaxColors(Highlighter &highlighter) : m_highlighter(highlighter), m_stretches(mostColoredLines) {}

std::optional<LineSpans> SyntaxColors::spansOf(const FilePtr &file, int index)
{
    const Hunk &hunk = file->hunkOf(index);
    const int begin = index - (index - hunk.begin) % longestStretch;
    const Stretch *stretch = m_stretches.object({file.get(), begin});
    if (!stretch)
        request(file, begin, std::min(hunk.end, begin + longestStretch));
    if (!stretch || stretch->lines.isEmpty())
        return std::nullopt;
    return stretch->lines[index - begin];
}

void SyntaxColors::request(const FilePtr &file, int begin, int end)
{
    const Key key(file.get(), begin);
    m_stretches.insert(key, new Stretch{file, {}}, end - begin);

    // Each side is code by itself; interleaved, a changed line that opens a string or comment would open it twice.
    const auto sides = [=] {
        QList<QStringList> runs(2);
        for (int index = begin; index < end; ++index) {
            const QString text = file->text(index);
            if (file->lines[index].oldNumber > 0)
                runs[0].append(text);
            if (file->lines[index].newNumber > 0)
                runs[1].append(text);
        }
        return runs;
    };
    m_highlighter.highlight({file->path}, sides, this, [=, this](const Highlighter::Colors &colors) {
        Stretch *stretch = m_stretches.object(key);
        if (!stretch || !stretch->lines.isEmpty())
            return;
        qsizetype oldAt = 0;
        qsizetype newAt = 0;
        for (int index = begin; index < end; ++index) {
            const DiffLine &line = file->lines[index];
            stretch->lines.append(line.newNumber > 0 ? colors[1][newAt++] : colors[0][oldAt]);
            oldAt += line.oldNumber > 0 ? 1 : 0;
        }
        emit arrived();
    });
}

} // namespace proofdeck
