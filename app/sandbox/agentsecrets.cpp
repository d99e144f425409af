#include "app/sandbox/agentsecrets.h"

#include "app/sandbox/environment.h"
#include "app/sandbox/listedpaths.h"

namespace proofdeck {

Result<Secrets> agentSecrets(const AgentSpec &program, AgentFileTexts files)
{
    Secrets secrets;
    const QProcessEnvironment variables = givenVariables(program, {});
    for (const QString &name : variables.keys())
        secrets.addVariable(name, variables.value(name));
    // A custom agent's sign-in is among these.
    for (const QString &path : filesNamedIn(variables) + program.sandbox.read + program.sandbox.write) {
        for (const QString &file : signInFilesAt(expandedPath(path))) {
            const auto text = SignIn::textOf(file);
            if (!text)
                return failure(text);
            files.insert(file, *text);
        }
    }
    for (const auto &[path, text] : files.asKeyValueRange())
        secrets.addFrom(Tr::tr("a key from %1").arg(path), text);
    secrets.addFrom(Tr::tr("a key from the agent's command"), program.command.join(u' '));
    return secrets;
}

} // namespace proofdeck
