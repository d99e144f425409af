#include "app/system/console.h"

#include "app/system/terminal.h"
#include "models/domain/hiddentext.h"
#include "models/domain/text.h"

#include <cstdio>
#include <iostream>
#include <optional>

namespace proofdeck::console {

namespace {

template<typename Spell>
QByteArray withHiddenSpelled(const QString &text, Spell spell)
{
    QString safe;
    safe.reserve(text.size());
    for (qsizetype at = 0; at < text.size();) {
        const auto hidden = hiddenCharacterAt(text, at);
        if (hidden)
            safe += spell(text.sliced(at, hidden->length), hidden->name);
        else
            safe += text[at];
        at += hidden ? hidden->length : 1;
    }
    return safe.toUtf8();
}

void writeText(std::FILE *stream, const QString &text)
{
    const QByteArray bytes =
        withHiddenSpelled(text, [](const QString &, const QString &name) { return u"<%1>"_s.arg(name); });
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
}

void writeJson(std::FILE *stream, const QJsonDocument &json)
{
    // Qt escapes only the ASCII controls. The others can only be inside strings, where an escape means the same.
    const QByteArray bytes = withHiddenSpelled(
        QString::fromUtf8(json.toJson(QJsonDocument::Compact)) + u'\n', [](const QString &units, auto) {
            QString escaped;
            for (const QChar unit : units)
                escaped += u"\\u%1"_s.arg(static_cast<int>(unit.unicode()), 4, 16, QChar(u'0'));
            return escaped;
        });
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

} // namespace

void print(const QString &text)
{
    writeText(stdout, text + u'\n');
}

void printIndented(const QString &prefix, const QString &text)
{
    for (const QString &line : QString(text).replace("\r\n"_L1, "\n"_L1).split(u'\n'))
        print(line.isEmpty() ? line : prefix + line);
}

void printExactly(const QString &text)
{
    if (isOutputTerminal()) {
        writeText(stdout, text);
    } else {
        const QByteArray bytes = text.toUtf8();
        std::fwrite(bytes.constData(), 1, bytes.size(), stdout);
    }
}

void printJson(const QJsonDocument &json)
{
    writeJson(stdout, json);
}

void warnJson(const QJsonDocument &json)
{
    writeJson(stderr, json);
}

void warn(const QString &text)
{
    std::fflush(stdout);
    writeText(stderr, text + u'\n');
}

bool isInteractive()
{
    return isInputTerminal();
}

QString ask(const QString &prompt, bool secret)
{
    std::optional<HiddenTyping> hidden;
    if (secret)
        hidden.emplace();
    if (isInteractive() && !prompt.isEmpty())
        writeText(stderr, prompt + u' ');
    std::string line;
    std::getline(std::cin, line);
    return QString::fromUtf8(withoutByteOrderMark(QByteArray::fromStdString(line))).trimmed();
}

QString choose(const QString &question)
{
    if (!isInteractive())
        warn(question);
    return ask(question, false).left(1).toLower();
}

bool confirm(const QString &question)
{
    return choose(question + " [y/N]"_L1) == u'y';
}

} // namespace proofdeck::console
