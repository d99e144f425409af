#include "models/domain/posttext.h"

#include "models/domain/agentmark.h"
#include "models/domain/markdowntree.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

QRegularExpressionMatch readRangePreamble(const QString &body)
{
    static const QRegularExpression preamble(uR"(\A_On (?:old )?lines (\d{1,8})–(\d{1,8}):_)"_s);
    return preamble.match(body);
}

} // namespace

QString linesInPost(const LineRange &range)
{
    const QString side = range.side == Side::Old ? u"old "_s : QString();
    return range.count() == 1 ? side + u"line %1"_s.arg(range.last)
                              : side + u"lines %1–%2"_s.arg(range.first).arg(range.last);
}

QString placeInPost(const LineRange &range)
{
    if (range.isWholeFile())
        return codeSpan(range.path) + (range.side == Side::Old ? u", old version"_s : QString());
    return codeSpan(range.path) + ", "_L1 + linesInPost(range);
}

QString rangePreamble(const LineRange &range)
{
    return u"_On %1:_\n\n"_s.arg(linesInPost(range));
}

QString withoutRangePreamble(const QString &body)
{
    return body.sliced(readRangePreamble(body).capturedLength());
}

int commentedLineCount(const QString &body, const LineRange &range)
{
    const auto named = readRangePreamble(body);
    return std::clamp(named.captured(2).toInt() - named.captured(1).toInt() + 1, range.count(),
                      std::max(range.count(), range.last));
}

QString gistOf(const QString &body)
{
    QString words;
    int quoteDepth = 0;
    MarkdownTree(withoutAgentMark(body)).walk([&](cmark_node *node, bool enters) {
        if (isType(node, "block_quote"))
            quoteDepth += enters ? 1 : -1;
        else if (quoteDepth == 0 && (isType(node, "text") || isType(node, "code") || isType(node, "code_block")))
            words += literalOf(node);
        else if (!isType(node, "emph") && !isType(node, "strong") && !isType(node, "link"))
            words += u' ';
    });
    return words.simplified();
}

QString suggestionBlock(const QStringList &lines)
{
    const QString code = lines.join(u'\n').remove(u'\r');
    const QString fence(std::max<qsizetype>(3, longestBacktickRun(code) + 1), u'`');
    return fence + suggestionLanguage + u'\n' + code + u'\n' + fence;
}

QList<QStringList> suggestionsIn(const QString &body)
{
    QList<QStringList> suggestions;
    if (!body.contains(suggestionLanguage))
        return suggestions;
    int quoteDepth = 0;
    MarkdownTree(body).walk([&](cmark_node *node, bool enters) {
        if (isType(node, "block_quote"))
            quoteDepth += enters ? 1 : -1;
        else if (quoteDepth == 0 && isType(node, "code_block")
                 && QString::fromUtf8(cmark_node_get_fence_info(node)).section(u' ', 0, 0) == suggestionLanguage)
            suggestions.emplace_back(literalOf(node).split(u'\n')).removeLast();
    });
    return suggestions;
}

QString quotation(const QString &text)
{
    QString quoted;
    for (const QString &line : text.trimmed().remove(u'\r').split(u'\n'))
        quoted += line.isEmpty() ? u">\n"_s : "> "_L1 + line + u'\n';
    return quoted + u'\n';
}

QString withoutQuotations(QString text)
{
    static const QRegularExpression quoted(uR"(^>.*\n?)"_s, QRegularExpression::MultilineOption);
    return text.remove(quoted);
}

QString withParagraph(QString text, const QString &addition)
{
    if (isBlank(text))
        return addition;
    while (!text.endsWith("\n\n"_L1))
        text += u'\n';
    return text + addition;
}

} // namespace proofdeck
