#include "views/markdown/markdownhtml.h"

#include "models/domain/markdowntree.h"
#include "models/domain/posttext.h"
#include "models/domain/text.h"
#include "views/markdown/emoji.h"
#include "views/markdown/rawhtml.h"

#include <QRegularExpression>

#include <cmark-gfm-core-extensions.h>

namespace proofdeck {

namespace {

/// Quotes are tables, which Qt lays out in exponential time. Deeper quotes and lists lose only their indent.
constexpr int deepestQuote = 3;
constexpr int deepestList = 12;
/// Qt's HTML parser takes quadratic time over nested elements.
constexpr int deepestEmphasis = 12;

/// Four times what GitHub accepts.
constexpr qsizetype longestFormatted = qsizetype(256) * 1024;
constexpr qsizetype mostCellsAndItems = 5000;
constexpr qsizetype longestSource = qsizetype(64) * 1024;

QUrl absoluteUrl(const QString &written, const MarkdownContext &context)
{
    // Gitea writes an upload's path from the root, and serves it under the repository.
    const QUrl url(written.startsWith("/attachments/"_L1) ? written.sliced(1) : written);
    return url.isRelative() ? QUrl(context.repository.toString() + u'/').resolved(url) : url;
}

QString linkOpening(const QString &written, const MarkdownContext &context)
{
    const QUrl url = absoluteUrl(written, context);
    return isOpenable(url) ? u"<a href=\"%1\">"_s.arg(url.toString(QUrl::FullyEncoded).toHtmlEscaped()) : u"<a>"_s;
}

QString iconHtml(const QString &name)
{
    return u"<img src=\"%1:%2\" width=\"15\" height=\"15\" style=\"vertical-align:middle\">&nbsp;"_s.arg(iconScheme,
                                                                                                         name);
}

QString coloredLine(const QString &line, const LineSpans &spans)
{
    QString html;
    qsizetype at = 0;
    for (const SyntaxSpan &span : spans) {
        html += line.mid(at, span.offset - at).toHtmlEscaped();
        html += u"<span style=\"color:%1\">%2</span>"_s.arg((Theme::current().*span.color).name(),
                                                            line.mid(span.offset, span.length).toHtmlEscaped());
        at = span.offset + span.length;
    }
    return html + line.mid(at).toHtmlEscaped();
}

/// Lines that both have at their start or end are context.
QString suggestionHtml(QStringList before, const QStringList &after)
{
    before.replaceInStrings(u"\r"_s, QString());
    const qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first
        - before.rbegin();
    QString html =
        uR"(<table class="grid" border="1" width="100%" cellspacing="0"><tr><td class="caption">%1</td></tr>)"_s.arg(
            Tr::tr("Suggested change"));
    const auto add = [&](const QStringList &lines, const QString &sign, const QString &style) {
        QStringList escaped;
        for (const QString &line : lines)
            escaped.append(sign + line.toHtmlEscaped());
        if (!lines.isEmpty())
            html += uR"(<tr><td class="%1"><pre>%2</pre></td></tr>)"_s.arg(style, escaped.join("<br>"_L1));
    };
    add(before.first(head), u"  "_s, u"kept"_s);
    add(before.sliced(head, before.size() - head - tail), u"− "_s, u"removed"_s);
    add(after.sliced(head, after.size() - head - tail), u"+ "_s, u"added"_s);
    add(before.last(tail), u"  "_s, u"kept"_s);
    return html + "</table>"_L1;
}

/// Turns the tree into our own HTML and the author's tags.
class TreeFlattener
{
public:
    explicit TreeFlattener(const MarkdownContext &context) : m_context(context) {}

    QList<HtmlPiece> flatten(const MarkdownTree &tree)
    {
        tree.walk([this](cmark_node *node, bool enters) {
            if (m_image && node != m_image) {
                m_alt += literalOf(node);
            } else if (isType(node, "html_block") || isType(node, "html_inline")) {
                const QList<HtmlPiece> raw = splitRawHtml(literalOf(node));
                // A block that holds only a comment would leave an empty line.
                const bool isBlock = isType(node, "html_block") && !std::ranges::all_of(raw, isBlank, &HtmlPiece::html);
                m_pieces.append({.html = isBlock ? u"<div>"_s : QString()});
                m_pieces += raw;
                m_pieces.append({.html = isBlock ? u"</div>"_s : QString()});
            } else {
                m_pieces.append({.html = htmlOf(node, enters)});
            }
        });
        return std::move(m_pieces);
    }

private:
    QString htmlOf(cmark_node *node, bool enters)
    {
        const auto tag = [&](const QString &name) { return (enters ? "<"_L1 : "</"_L1) + name + u'>'; };
        const auto emphasis = [&](const QString &name) {
            return levelPassed(m_emphasisDepth, enters) > deepestEmphasis ? QString() : tag(name);
        };
        switch (cmark_node_get_type(node)) {
        case CMARK_NODE_PARAGRAPH:
            return isInTightList(node) ? QString() : tag(u"p"_s);
        case CMARK_NODE_HEADING:
            return tag(u"h%1"_s.arg(std::min(cmark_node_get_heading_level(node) + 1, 4)));
        case CMARK_NODE_BLOCK_QUOTE:
            return quote(enters);
        case CMARK_NODE_LIST:
            return list(node, enters);
        case CMARK_NODE_ITEM:
            return enters ? itemOpening(node) : u"</li>"_s;
        case CMARK_NODE_CODE_BLOCK:
            return codeBlock(node);
        case CMARK_NODE_THEMATIC_BREAK:
            return u"<hr>"_s;
        case CMARK_NODE_TEXT:
            return prose(withEmoji(literalOf(node)));
        case CMARK_NODE_SOFTBREAK: // Forges keep a comment's line breaks.
        case CMARK_NODE_LINEBREAK:
            return u"<br>"_s;
        case CMARK_NODE_CODE:
            return u"<code>%1</code>"_s.arg(codeSpanHtml(literalOf(node)));
        case CMARK_NODE_EMPH:
            return emphasis(u"i"_s);
        case CMARK_NODE_STRONG:
            return emphasis(u"b"_s);
        case CMARK_NODE_LINK:
            m_inLink = enters;
            return enters ? linkOpening(QString::fromUtf8(cmark_node_get_url(node)), m_context) : u"</a>"_s;
        case CMARK_NODE_IMAGE:
            m_image = enters ? node : nullptr;
            return enters ? QString()
                          : m_context.image(absoluteUrl(QString::fromUtf8(cmark_node_get_url(node)), m_context),
                                            std::exchange(m_alt, {}));
        default:
            return isType(node, "strikethrough") ? emphasis(u"s"_s) : tablePart(node, enters);
        }
    }

    /// A task's text must stay on the line of its box, so its first paragraph is always tight.
    static bool isInTightList(cmark_node *paragraph)
    {
        cmark_node *item = cmark_node_parent(paragraph);
        return cmark_node_get_type(item) == CMARK_NODE_ITEM && !cmark_node_previous(paragraph);
    }

    /// Updates `depth`, and gives the level that is entered or left.
    static int levelPassed(int &depth, bool enters)
    {
        depth += enters ? 1 : -1;
        return enters ? depth : depth + 1;
    }

    QString quote(bool enters)
    {
        if (levelPassed(m_quoteDepth, enters) > deepestQuote)
            return {};
        return enters
            ? uR"(<table class="block" width="100%" cellspacing="0"><tr><td class="bar" width="3"></td><td class="quote">)"_s
            : u"</td></tr></table>"_s;
    }

    QString list(cmark_node *node, bool enters)
    {
        if (levelPassed(m_listDepth, enters) > deepestList)
            return {};
        if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST)
            return enters ? u"<ol start=\"%1\">"_s.arg(cmark_node_get_list_start(node)) : u"</ol>"_s;
        const bool isTasks = isType(cmark_node_first_child(node), "tasklist");
        return !enters ? u"</ul>"_s : isTasks ? u"<ul class=\"tasks\">"_s : u"<ul>"_s;
    }

    static QString itemOpening(cmark_node *node)
    {
        if (!isType(node, "tasklist"))
            return u"<li>"_s;
        return "<li>"_L1
            + iconHtml(cmark_gfm_extensions_get_tasklist_item_checked(node) ? u"task-done"_s : u"task-open"_s);
    }

    QString codeBlock(cmark_node *node) const
    {
        QString code = literalOf(node);
        code.chop(code.endsWith(u'\n') ? 1 : 0);
        const QString language = QString::fromUtf8(cmark_node_get_fence_info(node)).section(u' ', 0, 0);
        if (language == suggestionLanguage)
            return suggestionHtml(m_context.commentedCode,
                                  literalOf(node).isEmpty() ? QStringList() : code.split(u'\n'));
        const QList<LineSpans> colors = language.isEmpty() ? QList<LineSpans>() : m_context.codeColors(language, code);
        QStringList lines = code.split(u'\n');
        for (qsizetype at = 0; at < lines.size(); ++at)
            lines[at] = coloredLine(lines[at], colors.value(at));
        return uR"(<table class="block" width="100%" cellspacing="0"><tr><td class="code"><pre>)"_s
            + lines.join("<br>"_L1) + "</pre></td></tr></table>"_L1;
    }

    QString tablePart(cmark_node *node, bool enters)
    {
        if (isType(node, "table"))
            return enters ? uR"(<table class="grid" border="1" cellspacing="0">)"_s : u"</table>"_s;
        if (isType(node, "table_header") || isType(node, "table_row")) {
            m_column = 0;
            return enters ? u"<tr>"_s : u"</tr>"_s;
        }
        if (!isType(node, "table_cell"))
            return {};
        cmark_node *tableRow = cmark_node_parent(node);
        cmark_node *table = cmark_node_parent(tableRow);
        const QString name = isType(tableRow, "table_header") ? u"th"_s : u"td"_s;
        if (!enters)
            return u"</%1>"_s.arg(name);
        const int index = m_column++;
        const uint8_t alignment = index < cmark_gfm_extensions_get_table_columns(table)
            ? cmark_gfm_extensions_get_table_alignments(table)[index]
            : 0;
        return uR"(<%1 class="cell" align="%2">)"_s.arg(name,
                                                        alignment == 'r'       ? "right"_L1
                                                            : alignment == 'c' ? "center"_L1
                                                                               : "left"_L1);
    }

    static QString linked(const QString &text, const QUrl &url)
    {
        return u"<a href=\"%1\">%2</a>"_s.arg(url.toString(QUrl::FullyEncoded).toHtmlEscaped(), text.toHtmlEscaped());
    }

    /// A link only if it is nothing but a place in the code or a commit.
    QString codeSpanHtml(const QString &text) const
    {
        const QList<Reference> found = m_inLink ? QList<Reference>() : findReferences(text, m_context.repository);
        const bool isLink = found.size() == 1 && found.first().range.length == text.size()
            && (found.first().url.scheme() == lineScheme || found.first().url.scheme() == commitScheme);
        return isLink ? linked(text, found.first().url) : text.toHtmlEscaped();
    }

    /// Text, with mentions set off and references linked.
    QString prose(const QString &text) const
    {
        static const QRegularExpression alert(uR"(^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]$)"_s);
        if (const auto kind = alert.match(text); kind.hasMatch() && m_quoteDepth > 0)
            return u"<b>%1%2</b>"_s.arg(kind.captured(1).first(1), kind.captured(1).sliced(1).toLower());
        if (m_inLink)
            return text.toHtmlEscaped();
        QString html;
        qsizetype at = 0;
        for (const auto &[range, url] : findReferences(text, m_context.repository)) {
            const QString written = text.sliced(range.offset, range.length);
            html += text.sliced(at, range.offset - at).toHtmlEscaped();
            html += url.isEmpty() ? u"<span class=\"mention\">%1</span>"_s.arg(written.toHtmlEscaped())
                                  : linked(written, url);
            at = range.offset + range.length;
        }
        return html + text.sliced(at).toHtmlEscaped();
    }

    const MarkdownContext &m_context;
    QList<HtmlPiece> m_pieces;
    cmark_node *m_image = nullptr;
    QString m_alt;
    bool m_inLink = false;
    int m_quoteDepth = 0;
    int m_listDepth = 0;
    int m_emphasisDepth = 0;
    int m_column = 0;
};

QString authorTag(const HtmlPiece &tag, const MarkdownContext &context)
{
    static const QHash<QString, QString> renamed{{u"del"_s, u"s"_s},
                                                 {u"ins"_s, u"u"_s},
                                                 {u"kbd"_s, u"code"_s},
                                                 {u"details"_s, u"div"_s},
                                                 {u"summary"_s, u"div"_s}};
    const QString name = renamed.value(tag.name, tag.name);
    if (tag.kind == HtmlPiece::Kind::Close)
        return u"</%1>"_s.arg(name);
    if (name == "img"_L1)
        return tag.attribute(u"src"_s).isEmpty()
            ? tag.html.toHtmlEscaped()
            : context.image(absoluteUrl(tag.attribute(u"src"_s), context), tag.attribute(u"alt"_s));
    if (name == "a"_L1)
        return linkOpening(tag.attribute(u"href"_s), context);
    if (name == "table"_L1)
        return uR"(<table class="grid" border="1" cellspacing="0">)"_s;
    return (name == "td"_L1 || name == "th"_L1 ? u"<%1 class=\"cell\">"_s : u"<%1>"_s).arg(name);
}

/// Joins the pieces, leaving out what is folded away.
class PieceJoiner
{
public:
    PieceJoiner(const QList<HtmlPiece> &pieces, const MarkdownContext &context) : m_pieces(pieces), m_context(context)
    {
    }

    QString join(qsizetype begin, qsizetype end) const
    {
        QString html;
        for (qsizetype at = begin; at < end; ++at) {
            const HtmlPiece &piece = m_pieces[at];
            if (isOpening(at, "details"_L1)) {
                html += details(at);
                at = piece.end;
            } else {
                html += piece.kind == HtmlPiece::Kind::Trusted ? piece.html : authorTag(piece, m_context);
            }
        }
        return html;
    }

private:
    bool isOpening(qsizetype at, QLatin1StringView name) const
    {
        return m_pieces[at].kind == HtmlPiece::Kind::Open && m_pieces[at].name == name;
    }

    QString details(qsizetype opening) const
    {
        const qsizetype end = m_pieces[opening].end;
        qsizetype summary = opening + 1;
        while (summary < end && m_pieces[summary].kind == HtmlPiece::Kind::Trusted)
            ++summary;
        const bool hasSummary = isOpening(summary, "summary"_L1);
        const int number = static_cast<int>(opening);
        const bool isOpen =
            m_pieces[opening].attributes.contains(u"open"_s) != m_context.toggledDetails.contains(number);

        QString html = uR"(<p><a class="summary" href="%1:%2">%3%4</a></p>)"_s.arg(
            detailsScheme, QString::number(number), iconHtml(isOpen ? u"chevron-down"_s : u"chevron-right"_s),
            hasSummary ? join(summary + 1, m_pieces[summary].end) : Tr::tr("Details"));
        if (isOpen)
            html +=
                hasSummary ? join(opening + 1, summary) + join(m_pieces[summary].end + 1, end) : join(opening + 1, end);
        return html;
    }

    const QList<HtmlPiece> &m_pieces;
    const MarkdownContext &m_context;
};

/// Qt wraps a word in quadratic time.
bool hasEndlessWord(const QString &markdown)
{
    qsizetype length = 0;
    return std::ranges::any_of(markdown, [&](QChar character) {
        length = character.isSpace() ? 0 : length + 1;
        return length > longestSource;
    });
}

QString sourceHtml(const QString &markdown)
{
    const QString note = markdown.size() > longestSource
        ? Tr::tr("This is too large to format, and only its start is shown. The browser shows all of it.")
        : Tr::tr("This is too large to format.");
    return u"<p><i>%1</i></p><pre>%2</pre>"_s.arg(note.toHtmlEscaped(), markdown.left(longestSource).toHtmlEscaped());
}

} // namespace

QString markdownToHtml(const QString &markdown, const MarkdownContext &context)
{
    if (markdown.size() > longestFormatted || hasEndlessWord(markdown))
        return sourceHtml(markdown);
    QList<HtmlPiece> pieces = TreeFlattener(context).flatten(MarkdownTree(markdown));
    pairTags(pieces);
    QString html = PieceJoiner(pieces, context).join(0, pieces.size());
    if (html.count("<td"_L1) + html.count("<th"_L1) + html.count("<li"_L1) > mostCellsAndItems)
        return sourceHtml(markdown);
    return html;
}

QString markdownStyleSheet(const Theme &theme)
{
    return uR"(
        p, ul, ol, .block, .grid { margin-top: 4px; margin-bottom: 8px; }
        p, li { line-height: 120%; }
        h2, h3, h4 { margin-top: 12px; margin-bottom: 6px; font-weight: 600; }
        a { color: %1; text-decoration: none; }
        .summary { color: %2; font-weight: 600; }
        .mention { font-weight: 600; }
        .tasks { list-style-type: none; -qt-list-indent: 0; }
        code, pre { font-family: "%3"; font-size: %4pt; white-space: pre-wrap; }
        code { background-color: %5; }
        pre { margin: 0; }
        .code { background-color: %6; padding: 10px; }
        .bar { background-color: %7; }
        .quote { color: %8; padding-left: 10px; }
        .grid { border-collapse: collapse; border-color: %7; border-style: solid; }
        .cell { padding: 5px 10px; border: 1px solid %7; }
        th { background-color: %6; font-weight: 600; }
        .caption { background-color: %6; color: %8; padding: 4px 10px; border: 1px solid %7; }
        .kept, .removed, .added { padding: 3px 10px; border: 0; }
        .removed { background-color: %9; }
        .added { background-color: %10; }
    )"_s.arg(theme.link.name(), theme.text.name(), codeFont().family(),
             QString::number(zoomed(codeFont()).pointSizeF()), theme.hover.name(), theme.raised.name(),
             theme.border.name(), theme.muted.name(), theme.removedLine.name(), theme.addedLine.name());
}

bool isOpenable(const QUrl &url)
{
    return url.isValid() && (url.scheme() == "http"_L1 || url.scheme() == "https"_L1 || url.scheme() == "mailto"_L1);
}

} // namespace proofdeck
