#include "views/markdown/rawhtml.h"

#include "models/domain/text.h"

#include <QStringList>

#include <algorithm>

namespace proofdeck {

namespace {

/// Qt lays nested tables out in exponential time, and recurses on nested elements.
constexpr qsizetype deepestTagNesting = 12;
constexpr qsizetype deepestTableNesting = 2;
/// Bounds what gumbo spends on a tag's attributes. A longer tag is shown as text.
constexpr qsizetype longestTag = 4096;
constexpr qsizetype longestReference = 33;

/// The allow-list. Lower case only: `<B>` and `<T>` are type parameters far more often than tags.
bool isAllowedElement(const QString &name)
{
    static const QStringList names =
        u"a b blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol p pre s span strong sub "
        "summary sup table tbody td th thead tr u ul"_s.split(u' ');
    return names.contains(name);
}

bool isVoidElement(const QString &name)
{
    return name == "br"_L1 || name == "hr"_L1 || name == "img"_L1;
}

/// HTML would also take the words of `a <b or c> d` for attributes.
bool areIntended(const HtmlAttributes &attributes)
{
    const auto isOfName = [](QChar character) {
        return character.isLetterOrNumber() || character == u'-' || character == u'_';
    };
    for (auto attribute = attributes.cbegin(); attribute != attributes.cend(); ++attribute) {
        if (!std::ranges::all_of(attribute.key(), isOfName))
            return false;
        if (!attribute.value() && attribute.key() != "open"_L1)
            return false;
    }
    return true;
}

QStringView leadingWord(QStringView text)
{
    const auto end = std::ranges::find_if_not(text, [](QChar character) { return character.isLetterOrNumber(); });
    return text.first(end - text.begin());
}

/// From the `<` that `text` starts with to the first `>` outside quotes. Empty if another `<` comes first.
QStringView bracketedStart(QStringView text)
{
    QChar quote;
    for (qsizetype at = 1; at < std::min(text.size(), longestTag); ++at) {
        const QChar character = text[at];
        if (!quote.isNull())
            quote = character == quote ? QChar() : quote;
        else if (character == u'"' || character == u'\'')
            quote = character;
        else if (character == u'>')
            return text.first(at + 1);
        else if (character == u'<')
            break;
    }
    return {};
}

/// The allowed tag that `text` starts with, if any.
std::optional<HtmlPiece> leadingTag(QStringView text)
{
    const QStringView written = bracketedStart(text);
    if (written.isEmpty())
        return std::nullopt;
    const bool isEndTag = written[1] == u'/';
    const QStringView fromName = written.sliced(isEndTag ? 2 : 1);
    const QString name = leadingWord(fromName).toString();
    if (!isAllowedElement(name))
        return std::nullopt;

    const QStringView afterName = fromName.sliced(name.size());
    const bool isVoid = isVoidElement(name);
    if (afterName.trimmed() == ">"_L1 && isEndTag)
        return HtmlPiece{isVoid ? HtmlPiece::Kind::Single : HtmlPiece::Kind::Close, written.toString(), name};
    const bool nameEnds = afterName[0].isSpace() || afterName[0] == u'/' || afterName[0] == u'>';
    if (isEndTag || !nameEnds)
        return std::nullopt;
    const auto attributes = parseStartTag(written);
    if (!attributes || !areIntended(*attributes))
        return std::nullopt;
    return HtmlPiece{isVoid ? HtmlPiece::Kind::Single : HtmlPiece::Kind::Open, written.toString(), name, *attributes};
}

/// Only those that end in a semicolon, so that `f(&param)` stays as it is.
QString withReferencesDecoded(QStringView text)
{
    QString decoded;
    qsizetype copied = 0;
    for (qsizetype at = text.indexOf(u'&'); at >= 0; at = text.indexOf(u'&', at + 1)) {
        const QStringView ahead = text.mid(at, longestReference);
        const qsizetype nameStart = ahead.startsWith("&#"_L1) ? 2 : 1;
        const qsizetype nameEnd = nameStart + leadingWord(ahead.sliced(nameStart)).size();
        if (!ahead.sliced(nameEnd).startsWith(u';'))
            continue;
        const auto character = decodeCharacterReference(ahead.first(nameEnd + 1));
        if (!character)
            continue;
        decoded += text.sliced(copied, at - copied);
        decoded += *character;
        copied = at + nameEnd + 1;
    }
    decoded += text.sliced(copied);
    return decoded;
}

/// A line break next to a tag only lays out the source. Forges keep the others.
QString withoutEdgeBreaks(QString text)
{
    if (const qsizetype first = text.indexOf(u'\n'); first >= 0 && isBlank(text.first(first)))
        text.replace(0, first + 1, u' ');
    if (const qsizetype last = text.lastIndexOf(u'\n'); last >= 0 && isBlank(text.sliced(last)))
        text.replace(last, text.size() - last, u' ');
    return text;
}

void appendRawText(QList<HtmlPiece> &pieces, const QString &written)
{
    if (written.isEmpty())
        return;
    const QString text = withReferencesDecoded(withoutEdgeBreaks(written));
    pieces.append({.html = text.toHtmlEscaped().replace(u'\n', "<br>"_L1)});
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

/// For HTML of our own, in which every `<` begins a tag.
bool hasText(const QString &trustedHtml)
{
    bool isInTag = false;
    for (const QChar character : trustedHtml) {
        if (character == u'<' || character == u'>')
            isInTag = character == u'<';
        else if (!isInTag && !character.isSpace())
            return true;
    }
    return false;
}

bool hasContentOutsideCells(const QList<HtmlPiece> &pieces, qsizetype table)
{
    for (qsizetype at = table + 1; at < pieces[table].end; ++at) {
        const HtmlPiece &piece = pieces[at];
        if (piece.kind == HtmlPiece::Kind::Open && (piece.name == "td"_L1 || piece.name == "th"_L1))
            at = piece.end;
        else if (piece.kind == HtmlPiece::Kind::Trusted ? hasText(piece.html) : !isTablePart(piece))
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

QList<HtmlPiece> splitRawHtml(const QString &raw)
{
    constexpr auto commentStart = "<!--"_L1;
    constexpr auto commentEnd = "-->"_L1;
    const qsizetype lastCommentEnd = raw.lastIndexOf(commentEnd);

    QList<HtmlPiece> pieces;
    qsizetype textStart = 0;
    for (qsizetype at = raw.indexOf(u'<'); at >= 0; at = raw.indexOf(u'<', std::max(at + 1, textStart))) {
        const QStringView rest = QStringView(raw).sliced(at);
        if (rest.startsWith(commentStart) && at + commentStart.size() <= lastCommentEnd) {
            appendRawText(pieces, raw.sliced(textStart, at - textStart));
            textStart = raw.indexOf(commentEnd, at + commentStart.size()) + commentEnd.size();
        } else if (const auto tag = leadingTag(rest)) {
            appendRawText(pieces, raw.sliced(textStart, at - textStart));
            pieces.append(*tag);
            textStart = at + tag->html.size();
        }
    }
    appendRawText(pieces, raw.sliced(textStart));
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
