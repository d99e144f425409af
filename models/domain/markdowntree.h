#pragma once

#include <QString>

#include <cmark-gfm.h>

#include <functional>
#include <memory>

namespace proofdeck {

/// GitHub-flavoured Markdown, parsed one way for what is shown and for the rules that judge it.
class MarkdownTree
{
public:
    explicit MarkdownTree(const QString &markdown);

    /// Visits a node that holds others on entering and on leaving, and any other once. Uses no recursion.
    void walk(const std::function<void(cmark_node *node, bool enters)> &visit) const;

private:
    std::unique_ptr<cmark_node, decltype(&cmark_node_free)> m_root{nullptr, cmark_node_free};
};

/// By name, since the extensions' types are not constants.
[[nodiscard]] bool isType(cmark_node *node, QByteArrayView type);
[[nodiscard]] QString literalOf(cmark_node *node);

} // namespace proofdeck
