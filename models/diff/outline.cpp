#include "models/diff/outline.h"

#include <algorithm>

namespace proofdeck {

namespace {

int indentOf(QStringView line)
{
    constexpr int tabWidth = 8;
    int indent = 0;
    for (const QChar character : line) {
        if (!character.isSpace())
            return indent;
        indent += character == u'\t' ? tabWidth - (indent % tabWidth) : 1;
    }
    return 0;
}

/// Blank lines, comments and preprocessor lines often stand further left than their code, yet enclose none of it.
std::vector<int> effectiveIndents(const QStringList &lines)
{
    std::vector<int> indents(lines.size());
    int below = 0;
    for (qsizetype at = lines.size() - 1; at >= 0; --at) {
        const QStringView text = QStringView(lines[at]).trimmed();
        const bool isCode = !text.isEmpty() && !text.startsWith(u'#') && !text.startsWith(u"//");
        indents[at] = isCode ? indentOf(lines[at]) : std::max(indentOf(lines[at]), below);
        below = indents[at];
    }
    return indents;
}

} // namespace

bool saysSomething(QStringView line)
{
    return std::ranges::any_of(line, [](QChar character) { return character.isLetterOrNumber(); });
}

Outline::Outline(QStringList lines) : m_lines(std::move(lines)), m_nodes(m_lines.size() + 1)
{
    const std::vector<int> indents = effectiveIndents(m_lines);
    const int count = static_cast<int>(m_lines.size());
    std::vector<int> open{wholeFile};
    for (int line = 0; line < count; ++line) {
        for (; open.back() != wholeFile && indents[open.back()] >= indents[line]; open.pop_back())
            m_nodes[open.back() + 1].end = line;
        m_nodes[line + 1].parent = open.back();
        m_nodes[open.back() + 1].children.push_back(line);
        open.push_back(line);
    }
    for (const int line : open)
        m_nodes[line + 1].end = count;
}

} // namespace proofdeck
