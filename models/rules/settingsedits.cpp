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

/// Passes the lines under a top-level key, and their indentation, through `edit`. The key is added if it is not there.
QString withSection(QString text, const QString &key, const std::function<QString(QString, const QString &)> &edit)
{
    static const QRegularExpression firstIndent(uR"(^ *(?=[^\s#]))"_s, perLine);
    const auto found =
        QRegularExpression(uR"(^%1[ \t]*:[ \t]*(?:#.*)?\r?\n((?:(?:[ \t].*|- .*|#.*|\r?)\n)*))"_s.arg(key), perLine)
            .match(text);
    const auto indent = firstIndent.match(found.captured(1));
    const QString body = edit(found.captured(1), indent.hasMatch() ? indent.captured() : u"  "_s);
    return found.hasMatch() ? text.replace(found.capturedStart(1), found.capturedLength(1), body)
                            : text + key + ":\n"_L1 + body;
}

/// Before the comments and blank lines that lead to the next section.
qsizetype endOfEntries(const QString &body)
{
    static const QRegularExpression trailing(uR"((?:^(?:#.*|\s*)\n)*\z)"_s, perLine);
    return trailing.match(body).capturedStart();
}

/// An empty `entry` removes the one called `name`. A new one goes last, since the first is the default.
QString withAgentsEntry(const QString &text, const QString &name, const QString &entry)
{
    return withSection(text, u"agents"_s, [&](QString body, const QString &indent) {
        const auto old = QRegularExpression(uR"(^%1["']?%2["']?[ \t]*:.*\n(?:%1[ \t].*\n)*)"_s.arg(
                                                indent, QRegularExpression::escape(name)),
                                            perLine)
                             .match(body);
        return body.replace(old.hasMatch() ? old.capturedStart() : endOfEntries(body), old.capturedLength(),
                            entry.isEmpty() ? entry : indent + entry);
    });
}

QString withFlag(QString entry, const QString &indent, const QString &key, bool value)
{
    const QString word = value ? u"true"_s : u"false"_s;
    const auto old = QRegularExpression(uR"(^[ -]*%1[ \t]*:[ \t]*\K\w+)"_s.arg(key), perLine).match(entry);
    if (old.hasMatch())
        return entry.replace(old.capturedStart(), old.capturedLength(), word);
    return value ? entry + indent + u"  %1: true\n"_s.arg(key) : entry;
}

Result<QByteArray> ifItReads(const QByteArray &saved, const QString &edited,
                             const std::function<bool(const Settings &)> &isRight, const RepoRef &repo = {})
{
    const auto settings = readSettings(edited.toUtf8(), repo);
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
    const auto before = readSettings(saved, {});
    if (!before)
        return failure(before);
    return ifItReads(saved, withAgentsEntry(wholeLines(saved), spec.name, programEntry(spec)),
                     [&](const Settings &settings) {
                         return settings.programs.contains(spec) && settings.programs.size() >= before->programs.size();
                     });
}

Result<QByteArray> withoutProgram(const QByteArray &saved, const QString &name)
{
    const auto before = readSettings(saved, {});
    if (!before)
        return failure(before);
    QString text = withAgentsEntry(wholeLines(saved), name, {});
    if (before->defaultProgram == name)
        text = withTopValue(text, u"default_agent"_s, {});
    return ifItReads(saved, text,
                     [&](const Settings &settings) { return settings.programs.size() == before->programs.size() - 1; });
}

Result<QByteArray> withDuties(const QByteArray &saved, const RepoRef &repo, const Duties &duties)
{
    const QString text = withSection(wholeLines(saved), u"repositories"_s, [&](QString body, const QString &indent) {
        static const QRegularExpression address(uR"(\burl[ \t]*:[ \t]*["']?([^\s"',}]+))"_s);
        const auto flagged = [&](QString entry) {
            entry = withFlag(entry, indent, u"watch"_s, duties.isWatched);
            entry = withFlag(entry, indent, u"unattended"_s, duties.isUnattended);
            entry = withFlag(entry, indent, u"implement"_s, duties.implements);
            return withFlag(entry, indent, u"watch_ci"_s, duties.watchesCi);
        };
        for (const QRegularExpressionMatch &entry :
             QRegularExpression(uR"(^%1- .*\n(?:%1 .*\n)*)"_s.arg(indent), perLine).globalMatch(body)) {
            if (parseRepository(address.match(entry.captured()).captured(1)).value_or(RepoRef()).is(repo))
                return QString(body).replace(entry.capturedStart(), entry.capturedLength(), flagged(entry.captured()));
        }
        return body.insert(endOfEntries(body),
                           flagged(indent + "- url: "_L1 + yamlString(repo.webUrl().toString()) + u'\n'));
    });
    return ifItReads(saved, text, [&](const Settings &settings) { return settings.duties() == duties; }, repo);
}

} // namespace proofdeck
