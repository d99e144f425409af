#pragma once

#include "app/sandbox/gateway.h"
#include "app/sandbox/privatehome.h"
#include "app/system/childprocess.h"
#include "models/domain/secrets.h"

namespace proofdeck {

struct SandboxPlan
{
    /// Its command, variables, files and policy. For a program that is no agent, only what applies.
    AgentSpec program;
    /// Those of `program`, read once for all that needs them.
    AgentFileTexts agentFiles;
    QString checkout;
    /// It cannot write to the checkout.
    bool isReadOnly = false;
    /// A private folder, which the caller removes. Sandboxes that share it share their home folder.
    QString folder;
    /// A private folder that stands in for the home folder, in place of the one in `folder`. Usually empty.
    QString lastingHome;
    /// More of ours that it may read.
    QStringList readable;
    /// Proofdeck's own folders, which stay hidden even within a listed one.
    QStringList hidden;
    Secrets forgeTokens;
    /// Where its conversations are kept. May be empty.
    QString conversations;
    /// Otherwise nothing that it writes outlasts it, but for the checkout.
    bool isTrusted = true;
    /// It reads an outsider's text, so a token that it claims to have renewed could be theirs.
    bool hasOutsiders = false;

    [[nodiscard]] QString home() const { return lastingHome.isEmpty() ? folder + "/home"_L1 : lastingHome; }

    /// For another program on the same checkout, which gets nothing of the agent's.
    [[nodiscard]] SandboxPlan forProgram(const AgentSpec &other) const
    {
        SandboxPlan plan = *this;
        plan.program = other;
        plan.agentFiles.clear();
        return plan;
    }
};

/// The one way to start a program that reads other people's text or files. With bubblewrap it builds a system of only
/// what the plan names. With `sandbox: off` it only sets the environment.
class Sandbox : public QObject
{
    Q_OBJECT

public:
    explicit Sandbox(SandboxPlan plan);

    static Task<std::shared_ptr<Sandbox>> open(LifetimePtr lifetime, SandboxPlan plan);

    [[nodiscard]] bool isOff() const { return m_plan.program.sandbox.isOff; }
    [[nodiscard]] const QProcessEnvironment &environment() const { return m_environment; }
    /// An empty folder that is the same inside and outside.
    [[nodiscard]] QString scratch() const { return m_plan.folder + "/scratch"_L1; }
    /// Makes one more of our folders readable.
    void share(const QString &folder) { m_mounts.append({Mount::Kind::ReadOnly, folder}); }

    /// What to start, so that `command` runs inside, in `folder`.
    [[nodiscard]] Result<Program> enclose(const QStringList &command, const QString &folder) const;

    /// Once its program has ended: the tokens in its copy of the sign-in, which it may have renewed.
    [[nodiscard]] Result<Secrets> signInSecrets() const;
    /// Brings those back to the user's own sign-in.
    Result<> keepSignIn() const;

signals:
    void hostRefused(const proofdeck::Endpoint &host);

private:
    Result<> addOwnFiles();
    void addUserFiles(const QList<Mount> &writable);
    Result<> openNetwork();

    SandboxPlan m_plan;
    QProcessEnvironment m_environment;
    QList<Mount> m_mounts;
    QList<SignIn> m_signIns;
    Gateway m_gateway;
};

using SandboxPtr = std::shared_ptr<Sandbox>;

} // namespace proofdeck
