#include "views/markdown/rawhtml.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// Qt lays nested tables out in exponential time, and recurses on nested elements.
constexpr qsizetype deepestTagNesting = 12;
constexpr qsizetype deepestTableNesting = 2;

void appendRawText(QList<HtmlPiece> &pieces, QString text)
{
    static const QRegularExpression escapedEntity(uR"(&amp;(#\d{1,7}|#x[0-9a-fA-F]{1,6}|nbsp|amp|lt|gt|quot);)"_s);
    static const QRegularExpression edgeBreak(uR"(\A[ \t]*\n|\n[ \t]*\z)"_s);
    text.replace(edgeBreak, u" "_s);
    if (!text.isEmpty())
        pieces.append({.html = text.toHtmlEscaped().replace(escapedEntity, u"&\\1;"_s).replace(u'\n', "<br>"_L1)});
}

void turnIntoText(HtmlPiece &piece)
{
    piece = {.html = piece.html.toHtmlEscaped()};
}

bool isTablePart(const HtmlPiece &piece)
{
    static const QStringList names{u"table"_s, u"thead"_s, u"tbody"_s, u"tr"_s, u"td"_s, u"th"_s};
    return names.contains(piece.name);
}

bool hasContentOutsideCells(const QList<HtmlPiece> &pieces, qsizetype table)
{
    static const QRegularExpression markup(u"<[^>]*>"_s);
    for (qsizetype at = table + 1; at < pieces[table].end; ++at) {
        const HtmlPiece &piece = pieces[at];
        if (piece.kind == HtmlPiece::Kind::Open && (piece.name == "td"_L1 || piece.name == "th"_L1))
            at = piece.end;
        else if (piece.kind == HtmlPiece::Kind::Trusted ? !isBlank(QString(piece.html).remove(markup))
                                                        : !isTablePart(piece))
            return true;
    }
    return false;
}

/// Qt drops whatever stands in a table but in none of its cells, so such a table becomes plain blocks.
void flattenLooseTables(QList<HtmlPiece> &pieces)
{
    for (qsizetype table = 0; table < pieces.size(); ++table) {
        if (pieces[table].kind != HtmlPiece::Kind::Open || pieces[table].name != "table"_L1
            || !hasContentOutsideCells(pieces, table))
            continue;
        for (qsizetype at = table; at <= pieces[table].end; ++at) {
            if (isTablePart(pieces[at]))
                pieces[at].name = u"div"_s;
        }
    }
}

} // namespace

QString HtmlPiece::attribute(const QString &attributeName) const
{
    const QRegularExpression pattern(uR"re(\s%1\s*=\s*(?|"([^"]*)"|'([^']*)'|([^\s>]+)))re"_s.arg(attributeName));
    return pattern.match(html).captured(1).replace("&amp;"_L1, "&"_L1);
}

QList<HtmlPiece> splitRawHtml(const QString &raw)
{
    // Lower case only: `<B>` and `<T>` are type parameters far more often than tags.
    static const QRegularExpression tag(
        uR"(<!--.*?-->|<(/?)(?:(br|hr|img)|(a|b|blockquote|code|del|details|div|em|h[1-6]|i|ins|kbd|li|ol|p|pre|s|)"
        R"(span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul))(?:\s+(?:open|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s<>"']+)))*\s*/?>)"_s,
        QRegularExpression::DotMatchesEverythingOption);
    QList<HtmlPiece> pieces;
    qsizetype at = 0;
    for (const auto &match : tag.globalMatch(raw)) {
        appendRawText(pieces, raw.sliced(at, match.capturedStart() - at));
        at = match.capturedEnd();
        if (match.hasCaptured(2))
            pieces.append({HtmlPiece::Kind::Single, match.captured(), match.captured(2)});
        else if (match.hasCaptured(3))
            pieces.append({match.capturedLength(1) > 0 ? HtmlPiece::Kind::Close : HtmlPiece::Kind::Open,
                           match.captured(), match.captured(3)});
    }
    appendRawText(pieces, raw.sliced(at));
    return pieces;
}

void pairTags(QList<HtmlPiece> &pieces)
{
    QList<qsizetype> open;
    const auto countOpen = [&](const QString &name) {
        return std::ranges::count_if(open, [&](qsizetype at) { return pieces[at].name == name; });
    };
    for (qsizetype at = 0; at < pieces.size(); ++at) {
        HtmlPiece &piece = pieces[at];
        const bool tooDeep = open.size() == deepestTagNesting
            || (piece.name == "table"_L1 && countOpen(piece.name) == deepestTableNesting);
        if (piece.kind == HtmlPiece::Kind::Open && !tooDeep) {
            open.append(at);
        } else if (piece.kind == HtmlPiece::Kind::Close && countOpen(piece.name) > 0) {
            while (pieces[open.last()].name != piece.name)
                turnIntoText(pieces[open.takeLast()]);
            pieces[open.takeLast()].end = at;
        } else if (piece.kind == HtmlPiece::Kind::Open || piece.kind == HtmlPiece::Kind::Close) {
            turnIntoText(piece);
        }
    }
    for (const qsizetype at : std::as_const(open))
        turnIntoText(pieces[at]);
    flattenLooseTables(pieces);
}

} // namespace proofdeck
