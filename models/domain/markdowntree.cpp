#include "models/domain/markdowntree.h"

#include "models/domain/text.h"

#include <QRegularExpression>
#include <cmark-gfm-core-extensions.h>

namespace proofdeck {

namespace {

/// cmark-gfm fills up each short row, so that a few kilobytes can ask for millions of cells.
bool couldHoldAVastTable(const QString &markdown)
{
    constexpr qsizetype mostCells = 200'000;
    qsizetype columns = 0;
    qsizetype cells = 0;
    for (const QStringView line : markdown.tokenize(u'\n')) {
        for (const QStringView row : line.chopped(line.endsWith(u'\r') ? 1 : 0).tokenize(u'\r')) {
            columns = row.isEmpty() ? 0 : std::max(columns, row.count(u'|'));
            cells += columns;
        }
    }
    return cells > mostCells;
}

/// cmark-gfm goes through every open list for each line. A word joiner turns the markers past the 100th into text.
QString withListsBounded(QString markdown)
{
    static const QRegularExpression markers(uR"((*ANYCRLF)(?m)^(?:[ \t>]*+(?:[-+*]|\d{1,9}[.)])[ \t]){100}\K)"_s);
    return markdown.replace(markers, u"\u2060"_s);
}

} // namespace

MarkdownTree::MarkdownTree(const QString &markdown)
{
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                             cmark_parser_free);
    if (!couldHoldAVastTable(markdown))
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
    for (const char *extension : {"strikethrough", "autolink", "tasklist"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
    const QByteArray bytes = withListsBounded(markdown).toUtf8();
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
