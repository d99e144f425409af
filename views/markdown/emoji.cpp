#include "views/markdown/emoji.h"

#include "models/domain/text.h"

#include <QFile>
#include <QHash>
#include <QRegularExpression>

namespace proofdeck {

namespace {

/// By name. The build makes the table, with a name, a space and the emoji on each line.
QHash<QString, QString> readEmojiTable()
{
    QFile table(u":/emoji.txt"_s);
    if (!table.open(QIODevice::ReadOnly))
        qFatal("Internal error: the table of emoji is not among the resources");
    QHash<QString, QString> emoji;
    for (const QString &line : QString::fromUtf8(table.readAll()).split(u'\n', Qt::SkipEmptyParts))
        emoji.insert(line.section(u' ', 0, 0), line.section(u' ', 1));
    return emoji;
}

} // namespace

QString withEmoji(const QString &text)
{
    static const QRegularExpression shortcode(uR"((?<![\w:]):([\w+-]+):(?![\w:]))"_s);
    return replaceMatches(text, shortcode, [](const QRegularExpressionMatch &match) {
        static const QHash<QString, QString> known = readEmojiTable();
        return known.value(match.captured(1), match.captured());
    });
}

} // namespace proofdeck
