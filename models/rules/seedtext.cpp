#include "models/rules/seedtext.h"

#include <QFile>
#include <QRegularExpression>
#include <QTextBoundaryFinder>

namespace proofdeck {

QString withoutFileReferences(const QString &text)
{
    // A hunk header's `@@ ` names no file.
    static const QRegularExpression reference(uR"(@(?!@?[ \t\r\n]))"_s);
    return QString(text).replace(reference, u"\\@"_s);
}

QString asData(const QString &text)
{
    // The fence must outgrow every run, and parsers count only so far.
    static const QRegularExpression longRun(u"`{33,}"_s);
    return replaceMatches(withoutFileReferences(text), longRun, [](const QRegularExpressionMatch &run) {
        return u"[%1 backticks]"_s.arg(run.capturedLength());
    });
}

QString cutAtCharacter(const QString &text, qsizetype limit)
{
    if (text.size() <= limit)
        return text;
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text.left(limit + 2));
    characters.setPosition(limit + 1);
    return text.first(std::max<qsizetype>(0, characters.toPreviousBoundary()));
}

QString fenced(const QString &text)
{
    const QString fence(std::max<qsizetype>(3, longestBacktickRun(text) + 1), u'`');
    return fence + u'\n' + text + u'\n' + fence;
}

QString spanned(const QString &text)
{
    constexpr qsizetype longestName = 300;
    // Every `@` is escaped here, since after a cut any of them may stand right before the closing backtick.
    static const QRegularExpression bareAt(uR"((?<!\\)@)"_s);
    const QString safe = asData(text.simplified()).replace(bareAt, u"\\@"_s);
    const QString kept = cutAtCharacter(safe, longestName);
    return codeSpan(kept) + (kept.size() < safe.size() ? u" [cut]"_s : QString());
}

QString fillTemplate(const QString &name, const QHash<QString, QString> &values)
{
    static const QRegularExpression placeholder(uR"(\{\{(\w+)\}\})"_s);
    QFile file(u":/seeds/%1.md"_s.arg(name));
    if (!file.open(QIODevice::ReadOnly))
        qFatal("The seed template %s is not built in", qPrintable(name));
    return replaceMatches(QString::fromUtf8(file.readAll()).trimmed(), placeholder,
                          [&](const QRegularExpressionMatch &match) { return values.value(match.captured(1)); });
}

} // namespace proofdeck
