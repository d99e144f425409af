#include "models/rules/settingsedits.h"

#include "models/rules/settings.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

namespace {

constexpr auto perLine = QRegularExpression::MultilineOption;

/// JSON's quoting is also YAML's.
QString yamlString(const QString &text)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

QString programEntry(const AgentSpec &spec)
{
    QStringList words;
    for (const QString &word : spec.command)
        words.append(yamlString(word));
    QStringList fields{
        u"%1: [%2]"_s.arg(spec.speech == AgentSpec::Speech::Acp ? u"acp"_s : u"command"_s, words.join(", "_L1))};
    if (spec.speech == AgentSpec::Speech::StreamJson)
        fields.append(u"output: stream-json"_s);
    QStringList variables;
    for (const auto &[name, value] : spec.environment.asKeyValueRange())
        variables.append(yamlString(name) + ": "_L1 + yamlString(value));
    if (!variables.isEmpty())
        fields.append(u"env: {%1}"_s.arg(variables.join(", "_L1)));
    return u"%1: {%2}\n"_s.arg(spec.name, fields.join(", "_L1));
}

QString wholeLines(const QByteArray &saved)
{
    const QString text = decodeText(withoutByteOrderMark(saved));
    return text.isEmpty() || text.endsWith(u'\n') ? text : text + u'\n';
}

QString withTopValue(QString text, const QString &key, const QString &value)
{
    const QString line = key + ": "_L1 + yamlString(value);
    const auto existing =
        QRegularExpression(uR"(^%1[ \t]*:[^#\r\n]*?(?=[ \t]+#|\r?$))"_s.arg(key), perLine).match(text);
    return existing.hasMatch() ? text.replace(existing.capturedStart(), existing.capturedLength(), line)
                               : text + line + u'\n';
}

/// An empty `entry` removes the one called `name`.
QString withAgentsEntry(QString text, const QString &name, const QString &entry)
{
    static const QRegularExpression section(uR"(^agents[ \t]*:[ \t]*(?:#.*)?\r?\n((?:(?:[ \t].*|#.*|\r?)\n)*))"_s,
                                            perLine);
    static const QRegularExpression firstIndent(uR"(^ +(?=[^\s#]))"_s, perLine);
    const auto found = section.match(text);
    if (!found.hasMatch())
        return entry.isEmpty() ? text : text + "agents:\n  "_L1 + entry;
    QString body = found.captured(1);
    const QString indent = firstIndent.match(body).hasMatch() ? firstIndent.match(body).captured() : u"  "_s;
    const auto old =
        QRegularExpression(
            uR"(^%1["']?%2["']?[ \t]*:.*\n(?:%1[ \t].*\n)*)"_s.arg(indent, QRegularExpression::escape(name)), perLine)
            .match(body);
    // A new entry goes last, since the first is the default when none is named.
    static const QRegularExpression trailing(uR"((?:^(?:#.*|\s*)\n)*\z)"_s, perLine);
    body.replace(old.hasMatch() ? old.capturedStart() : trailing.match(body).capturedStart(), old.capturedLength(),
                 entry.isEmpty() ? entry : indent + entry);
    return text.replace(found.capturedStart(1), found.capturedLength(1), body);
}

Result<QByteArray> ifItReads(const QByteArray &saved, const QString &edited,
                             const std::function<bool(const Settings &)> &isRight)
{
    const auto settings = readSettings(edited.toUtf8(), {});
    if (settings && isRight(*settings))
        return edited.toUtf8();
    const auto before = readSettings(saved, {});
    return failure(Error::Kind::BadInput,
                   before ? Tr::tr("Its layout cannot be edited safely.") : before.error().message,
                   Tr::tr("Change it by hand."));
}

} // namespace

Result<QByteArray> withAgentLogin(const QByteArray &saved, const QString &login)
{
    static const QRegularExpression wellFormed(uR"(\A@?([\w.-]+(?:\[bot\])?)?\z)"_s);
    const auto match = wellFormed.match(login.trimmed());
    if (!match.hasMatch())
        return failure(Error::Kind::BadInput, Tr::tr("“%1” is not a login.").arg(login));
    return ifItReads(saved, withTopValue(wholeLines(saved), u"agent_login"_s, match.captured(1)),
                     [&](const Settings &settings) { return settings.agent == match.captured(1); });
}

Result<QByteArray> withDefaultProgram(const QByteArray &saved, const QString &name)
{
    return ifItReads(saved, withTopValue(wholeLines(saved), u"default_agent"_s, name),
                     [&](const Settings &settings) { return name.isEmpty() || settings.defaultProgram == name; });
}

Result<QByteArray> withProgram(const QByteArray &saved, const AgentSpec &spec)
{
    static const QRegularExpression wellFormed(uR"(\A[A-Za-z][\w.-]*\z)"_s);
    if (!spec.name.contains(wellFormed))
        return failure(Error::Kind::BadInput,
                       Tr::tr("An agent's name starts with a letter, and has only letters, digits, “-”, “_” and “.”."));
    if (spec.command.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("The agent's command is empty."));
    const qsizetype before = readSettings(saved, {}).value_or(Settings()).programs.size();
    return ifItReads(saved, withAgentsEntry(wholeLines(saved), spec.name, programEntry(spec)),
                     [&](const Settings &settings) {
                         return settings.program(spec.name) == spec && settings.programs.size() >= before;
                     });
}

Result<QByteArray> withoutProgram(const QByteArray &saved, const QString &name)
{
    const Settings before = readSettings(saved, {}).value_or(Settings());
    QString text = withAgentsEntry(wholeLines(saved), name, {});
    if (before.defaultProgram == name)
        text = withTopValue(text, u"default_agent"_s, {});
    return ifItReads(saved, text,
                     [&](const Settings &settings) { return settings.programs.size() == before.programs.size() - 1; });
}

} // namespace proofdeck
