#include "app/automation/agentenvironment.h"

#include "app/git/git.h"

#include <QUuid>

namespace proofdeck {

QProcessEnvironment agentEnvironment(const Services &services, QStringList tokens)
{
    // Git's settings are among them because runners pass an authorisation header that way.
    static const QRegularExpression secret(
        uR"(^((GH|GITHUB|GITEA|FORGEJO|TEA|CODEBERG|ACTIONS)_(.*_)?(TOKEN|PAT|PASSWORD)|GIT_CONFIG_(COUNT|KEY_.*|VALUE_.*|PARAMETERS))$)"_s);
    QProcessEnvironment environment = cleanEnvironment(QProcessEnvironment::systemEnvironment());
    tokens << services.environmentToken << services.environmentAgentToken << services.tokens->values();
    tokens.removeAll(QString());
    for (const QString &name : environment.keys()) {
        const QString value = environment.value(name);
        if (name.contains(secret)
            || std::ranges::any_of(tokens, [&](const QString &token) { return value.contains(token); }))
            environment.remove(name);
    }
    environment.insert(u"GIT_EDITOR"_s, u"true"_s);
    environment.insert(u"GIT_SEQUENCE_EDITOR"_s, u"true"_s);
    environment.insert(u"GIT_MERGE_AUTOEDIT"_s, u"no"_s);
    environment.insert(u"GIT_TERMINAL_PROMPT"_s, u"0"_s);
    // opencode also serves on a loopback port, by default to every user of the machine.
    if (!environment.contains(u"OPENCODE_SERVER_PASSWORD"_s))
        environment.insert(u"OPENCODE_SERVER_PASSWORD"_s, QUuid::createUuid().toString(QUuid::Id128));
    return environment;
}

} // namespace proofdeck
