#include "models/rules/settings.h"

#include "models/rules/yamlfile.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

QString withoutAt(const QString &login)
{
    return login.startsWith(u'@') ? login.sliced(1) : login;
}

bool namesRepository(const YamlValue &entry, const RepoRef &repo)
{
    static const QRegularExpression ending(uR"((\.git)?/*$)"_s);
    const auto url = parseServer(entry["url"].text().remove(ending));
    if (!url)
        entry.reject(Tr::tr("a list whose entries each have a repository's url"));
    return url->toString().compare(repo.webUrl().toString(), Qt::CaseInsensitive) == 0;
}

} // namespace

Result<Settings> readSettings(const QByteArray &saved, const RepoRef &repo)
{
    Settings settings;
    const auto read = readYaml(saved, [&](const YamlValue &root) {
        settings.agent = withoutAt(root["agent_login"].text());
        settings.isAgentGiven = root["agent_login"].isGiven();
        for (const YamlValue &entry : root["repositories"].items()) {
            if (namesRepository(entry, repo) && entry["agent_login"].isGiven()) {
                settings.agent = withoutAt(entry["agent_login"].text());
                settings.isAgentGiven = settings.isAgentOverridden = true;
            }
        }
        SeedLimits &limits = settings.seedLimits;
        limits = {root["seed"]["comment_limit"].positiveNumber(limits.comment),
                  root["seed"]["conversation_limit"].positiveNumber(limits.conversation),
                  root["seed"]["diff_limit"].positiveNumber(limits.diff)};
    });
    return read ? Result<Settings>(settings) : failure(read);
}

Result<QByteArray> withAgentLogin(const QByteArray &saved, const QString &login)
{
    static const QRegularExpression wellFormed(uR"(\A([\w.-]+(\[bot\])?)?\z)"_s);
    static const QRegularExpression existing(uR"(^agent_login[ \t]*:[^#\r\n]*?(?=[ \t]+#|\r?$))"_s,
                                             QRegularExpression::MultilineOption);
    const QString name = withoutAt(login.trimmed());
    if (!name.contains(wellFormed))
        return failure(Error::Kind::BadInput, Tr::tr("“%1” is not a login.").arg(login));

    const QString line = u"agent_login: \"%1\""_s.arg(name);
    QString text = decodeText(withoutByteOrderMark(saved));
    if (const auto match = existing.match(text); match.hasMatch())
        text.replace(match.capturedStart(), match.capturedLength(), line);
    else
        text += (text.isEmpty() || text.endsWith(u'\n') ? QString() : u"\n"_s) + line + u'\n';

    const auto check = readSettings(text.toUtf8(), {});
    if (!check || check->agent != name)
        return failure(Error::Kind::BadInput,
                       check ? Tr::tr("Its layout cannot be edited safely.") : check.error().message,
                       Tr::tr("Set agent_login in it by hand."));
    return text.toUtf8();
}

} // namespace proofdeck
