#include "app/automation/run/knownsecrets.h"

#include "app/review/inputfile.h"
#include "app/sandbox/agentsecrets.h"

#include <QDir>

namespace proofdeck {

Result<Secrets> forgeTokensOf(const Services &services)
{
    QStringList tokens = services.tokens->values() << services.environmentToken << services.environmentAgentToken;
    for (const QFileInfo &file : QDir(services.folders.data + "/tokens"_L1).entryInfoList(QDir::Files)) {
        const auto stored = readInputFile(file.filePath());
        if (!stored)
            return failure(stored);
        tokens.append(QString::fromUtf8(*stored));
    }
    Secrets secrets;
    for (const QString &token : std::as_const(tokens))
        secrets.add(Tr::tr("a forge token"), token);
    return secrets;
}

Result<Secrets> knownSecrets(const Services &services, const AgentSpec &agent)
{
    const auto files = readAgentFiles(agent.files);
    if (!files)
        return failure(files);
    auto secrets = agentSecrets(agent, *files);
    if (!secrets)
        return secrets;
    const auto tokens = forgeTokensOf(services);
    if (!tokens)
        return failure(tokens);
    secrets->add(*tokens);
    return secrets;
}

Task<QStringList> secretsAddedBy(Clone clone, QString commit, Secrets secrets)
{
    const auto patch = co_await clone.git().run(
        {u"diff-tree"_s, u"--patch"_s, u"--text"_s, u"--unified=0"_s, u"--no-renames"_s, commit + u'^', commit});
    if (!patch)
        co_return failure(patch);
    static const QRegularExpression header(uR"re(^diff --git .*? "?b/(.*?)"?$)re"_s);
    QMap<QString, QString> addedByPath;
    QString path;
    for (const QString &line : QString::fromUtf8(*patch).split(u'\n')) {
        if (line.startsWith("diff "_L1))
            path = header.match(line).captured(1);
        if (line.startsWith(u'+') || line.startsWith("diff "_L1))
            addedByPath[path] += line + u'\n';
    }
    QStringList findings;
    for (const auto &[file, added] : addedByPath.asKeyValueRange()) {
        for (const QString &name : secrets.foundIn(added))
            findings.append(Tr::tr("%1 in %2").arg(name, secrets.masked(file)));
    }
    co_return findings;
}

} // namespace proofdeck
