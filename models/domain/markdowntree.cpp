#include "models/domain/markdowntree.h"

#include <cmark-gfm-core-extensions.h>

namespace proofdeck {

MarkdownTree::MarkdownTree(const QString &markdown)
{
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                             cmark_parser_free);
    for (const char *extension : {"table", "strikethrough", "autolink", "tasklist"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
    const QByteArray bytes = markdown.toUtf8();
    cmark_parser_feed(parser.get(), bytes.constData(), bytes.size());
    m_root.reset(cmark_parser_finish(parser.get()));
    cmark_consolidate_text_nodes(m_root.get());
}

void MarkdownTree::walk(const std::function<void(cmark_node *, bool)> &visit) const
{
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> at(cmark_iter_new(m_root.get()), cmark_iter_free);
    for (auto event = cmark_iter_next(at.get()); event != CMARK_EVENT_DONE; event = cmark_iter_next(at.get()))
        visit(cmark_iter_get_node(at.get()), event == CMARK_EVENT_ENTER);
}

bool isType(cmark_node *node, QByteArrayView type)
{
    return node && QByteArrayView(cmark_node_get_type_string(node)) == type;
}

QString literalOf(cmark_node *node)
{
    return QString::fromUtf8(cmark_node_get_literal(node));
}

} // namespace proofdeck
