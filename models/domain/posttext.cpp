#include "models/domain/posttext.h"

#include <QRegularExpression>

namespace proofdeck {

QString linesInPost(const LineRange &range)
{
    const QString side = range.side == Side::Old ? u"old "_s : QString();
    return range.count() == 1 ? side + u"line %1"_s.arg(range.last)
                              : side + u"lines %1–%2"_s.arg(range.first).arg(range.last);
}

QString rangePreamble(const LineRange &range)
{
    return u"_On %1:_\n\n"_s.arg(linesInPost(range));
}

int commentedLineCount(const QString &body, const LineRange &range)
{
    static const QRegularExpression preamble(uR"(\A_On (?:old )?lines (\d{1,8})–(\d{1,8}):_)"_s);
    const auto named = preamble.match(body);
    return std::clamp(named.captured(2).toInt() - named.captured(1).toInt() + 1, range.count(),
                      std::max(range.count(), range.last));
}

QString suggestionBlock(const QStringList &lines)
{
    const QString code = lines.join(u'\n').remove(u'\r');
    const QString fence(std::max<qsizetype>(3, longestBacktickRun(code) + 1), u'`');
    return fence + suggestionLanguage + u'\n' + code + u'\n' + fence;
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
