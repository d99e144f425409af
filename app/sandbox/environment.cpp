#include "app/sandbox/environment.h"

#include <QUuid>

namespace proofdeck {

namespace {

QProcessEnvironment ownVariablesNamed(const QStringList &wildcards, const Secrets &forgeTokens)
{
    QStringList patterns{u"(?!)"_s};
    for (const QString &wildcard : wildcards)
        patterns.append(QRegularExpression::wildcardToRegularExpression(wildcard));
    const QRegularExpression listed(patterns.join(u'|'));
    const QProcessEnvironment own = QProcessEnvironment::systemEnvironment();
    QProcessEnvironment chosen;
    for (const QString &name : own.keys()) {
        if (name.contains(listed) && !name.startsWith("PROOFDECK_"_L1)
            && forgeTokens.foundIn(own.value(name)).isEmpty())
            chosen.insert(name, own.value(name));
    }
    return chosen;
}

} // namespace

QProcessEnvironment givenVariables(const AgentSpec &agent, const Secrets &forgeTokens)
{
    QProcessEnvironment variables = ownVariablesNamed(agent.passedVariables, forgeTokens);
    for (const auto &[name, value] : agent.environment.asKeyValueRange())
        variables.insert(name, value);
    return variables;
}

QProcessEnvironment allowedEnvironment(const AgentSpec &agent, const Secrets &forgeTokens)
{
    QStringList usual = u"COLORTERM CURL_CA_BUNDLE HOME LANG LANGUAGE LC_* LOGNAME NODE_EXTRA_CA_CERTS NO_COLOR PATH "
                        "REQUESTS_CA_BUNDLE SHELL SSL_CERT_DIR SSL_CERT_FILE TERM TZ USER"_s.split(u' ');
    if (agent.sandbox.isOff)
        usual += u"*_PROXY *_proxy TMPDIR XDG_*_HOME"_s.split(u' ') + agent.files.relocations.values();
    QProcessEnvironment environment = ownVariablesNamed(usual, forgeTokens);
    environment.insert(u"GIT_EDITOR"_s, u"true"_s);
    environment.insert(u"GIT_SEQUENCE_EDITOR"_s, u"true"_s);
    environment.insert(u"GIT_MERGE_AUTOEDIT"_s, u"no"_s);
    environment.insert(u"GIT_TERMINAL_PROMPT"_s, u"0"_s);
    // The agent's own commits are never published, but git makes none, and no merge, without an author.
    for (const QLatin1StringView role : {"GIT_AUTHOR"_L1, "GIT_COMMITTER"_L1}) {
        environment.insert(role + "_NAME"_L1, u"agent"_s);
        environment.insert(role + "_EMAIL"_L1, u"agent@proofdeck.invalid"_s);
    }
    // opencode also serves on a loopback port, by default to every user of the machine.
    if (agent.sandbox.isOff)
        environment.insert(u"OPENCODE_SERVER_PASSWORD"_s, QUuid::createUuid().toString(QUuid::Id128));
    environment.insert(givenVariables(agent, forgeTokens));
    return environment;
}

} // namespace proofdeck
