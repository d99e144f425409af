#pragma once

#include <QStringList>

#include <vector>

namespace proofdeck {

/// Blank lines and lone brackets occur everywhere, so that finding one again proves nothing.
[[nodiscard]] bool saysSomething(QStringView line);

/// How the lines of a file nest, going by their indentation alone. Lines are counted from 0.
class Outline
{
public:
    /// The parent of the lines that nothing encloses.
    static constexpr int wholeFile = -1;

    explicit Outline(QStringList lines);

    [[nodiscard]] const QStringList &lines() const { return m_lines; }
    [[nodiscard]] int parentOf(int line) const { return node(line).parent; }
    [[nodiscard]] const std::vector<int> &childrenOf(int line) const { return node(line).children; }
    /// The line after the last one that `line` encloses.
    [[nodiscard]] int endOf(int line) const { return node(line).end; }

private:
    struct Node
    {
        int parent = wholeFile;
        int end = 0;
        std::vector<int> children;
    };

    [[nodiscard]] const Node &node(int line) const { return m_nodes[line + 1]; }

    QStringList m_lines;
    std::vector<Node> m_nodes;
};

} // namespace proofdeck
