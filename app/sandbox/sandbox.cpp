#include "app/sandbox/sandbox.h"

#include "app/sandbox/bubblewrap.h"
#include "app/sandbox/environment.h"
#include "app/sandbox/installation.h"
#include "app/sandbox/listedpaths.h"
#include "app/sandbox/logging.h"
#include "models/domain/fingerprint.h"

#include <QDir>

namespace proofdeck {

namespace {

constexpr auto gatewayInside = "/run/proofdeck"_L1;

/// A branch that is not trusted gets copies, which go with the turn.
Task<QList<Mount>> writableMounts(LifetimePtr lifetime, SandboxPlan plan)
{
    QList<Mount> mounts;
    for (const QString &listed : std::as_const(plan.program.sandbox.write)) {
        const QString path = expandedPath(listed);
        const QString copy = plan.isTrusted ? QString() : plan.folder + "/copy-"_L1 + fingerprintOf({path}).left(12);
        mounts.append({Mount::Kind::Writable, path, copy});
        if (plan.isTrusted || QFileInfo::exists(copy))
            continue;
        const auto copied =
            co_await runProgram(lifetime, {{u"cp"_s, u"-a"_s, u"-H"_s, u"--reflink=auto"_s, u"--"_s, path, copy}});
        if (!copied)
            co_return failure(copied);
        if (copied->status != 0)
            co_return failure(
                Error::Kind::Storage,
                Tr::tr("Cannot copy %1 for a branch that is not trusted: %2").arg(listed, copied->errorTail));
    }
    co_return mounts;
}

/// A connection to loopback passes no proxy, so its refusal is only seen on a port where we listen. That takes the port
/// from the project's own servers, so an address counts only as the value of a setting.
QList<quint16> loopbackPortsNamedIn(const QStringList &texts)
{
    static const QRegularExpression address(
        uR"((?i:url|host|endpoint|base)\W{1,5}https?://(?:localhost|127\.0\.0\.1|\[::1\]):(\d{4,5})\b)"_s);
    constexpr qsizetype mostPorts = 16;
    constexpr quint16 lowestPort = 1024;
    QList<quint16> ports;
    for (const QRegularExpressionMatch &match : address.globalMatch(texts.join(u'\n'))) {
        if (const quint16 port = match.captured(1).toUShort(); port >= lowestPort && ports.size() < mostPorts)
            ports.append(port);
    }
    return ports;
}

} // namespace

Sandbox::Sandbox(SandboxPlan plan)
    : m_plan(std::move(plan))
    , m_environment(allowedEnvironment(m_plan.program, m_plan.forgeTokens))
    , m_gateway(m_plan.program.sandbox)
{
    connect(&m_gateway, &Gateway::refused, this, &Sandbox::hostRefused);
}

Task<SandboxPtr> Sandbox::open(LifetimePtr lifetime, SandboxPlan plan)
{
    auto sandbox = std::make_shared<Sandbox>(plan);
    if (!QDir().mkpath(sandbox->scratch()) || !QDir().mkpath(plan.home()))
        co_return failure(Error::Kind::Storage, Tr::tr("Cannot create the folder %1.").arg(plan.folder));
    if (sandbox->isOff())
        co_return sandbox;
    if (const auto listed = requireListedPaths(plan.program.sandbox); !listed)
        co_return failure(listed);
    const auto writable = co_await writableMounts(lifetime, plan);
    if (!writable)
        co_return failure(writable);
    sandbox->addUserFiles(*writable);
    if (const auto added = sandbox->addOwnFiles(); !added)
        co_return failure(added);
    if (const auto opened = sandbox->openNetwork(); !opened)
        co_return failure(opened);
    qCDebug(lcSandbox) << "opened with" << sandbox->m_mounts.size() << "mounts and" << sandbox->m_gateway.ports().size()
                       << "loopback ports; trusted:" << plan.isTrusted;
    co_return sandbox;
}

void Sandbox::addUserFiles(const QList<Mount> &writable)
{
    QList<Mount> readable = systemMounts() + installationMounts(m_plan.program.command, m_environment);
    for (const QString &path : filesNamedIn(m_environment) + m_plan.program.sandbox.read + QStringList{helperPath()})
        readable.append({Mount::Kind::ReadOnly, expandedPath(path)});
    // Within a folder that a program can write, it could have put a link in place of any path.
    readable.removeIf([&](const Mount &mount) { return isWithin(mount.path, m_plan.checkout); });

    for (const Mount &mount : outermostFirst(writable + readable)) {
        const bool isCovered = std::ranges::any_of(m_mounts, [&](const Mount &outer) {
            return isWithin(mount.path, outer.path)
                && (outer.kind == Mount::Kind::Writable || mount.kind != Mount::Kind::Writable);
        });
        if (!isCovered)
            m_mounts.append(mount);
    }
    for (const Mount &mount : QList(m_mounts)) {
        const QString outer = QFileInfo(mount.path).canonicalFilePath();
        for (const QString &own : std::as_const(m_plan.hidden)) {
            if (const QString inner = QFileInfo(own).canonicalFilePath();
                mount.kind != Mount::Kind::Link && !inner.isEmpty() && isWithin(inner, outer))
                m_mounts.append({Mount::Kind::Empty, QDir::cleanPath(mount.path + u'/' + inner.sliced(outer.size()))});
        }
    }
}

Result<> Sandbox::addOwnFiles()
{
    const QString home = m_plan.home();
    const auto privateHome =
        prepareHome(home, m_plan.program.files, m_plan.isTrusted ? m_plan.conversations : QString());
    if (!privateHome)
        return failure(privateHome);
    m_signIns = privateHome->signIns;
    // First, so that a listed folder of the same path lies on top.
    m_mounts = QList<Mount>{{Mount::Kind::Empty, u"/tmp"_s}, {Mount::Kind::Writable, QDir::homePath(), home}} + m_mounts
        + privateHome->mounts
        + QList<Mount>{{m_plan.isReadOnly ? Mount::Kind::ReadOnly : Mount::Kind::Writable, m_plan.checkout}};
    for (const QString &folder : m_plan.readable + QStringList{scratch()})
        share(folder);

    const QMap<QString, QString> identity = identityFiles();
    for (const auto &[name, text] : identity.asKeyValueRange()) {
        QFile file(m_plan.folder + u'/' + name);
        if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0 || !file.flush())
            return failure(Error::Kind::Storage,
                           Tr::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
        m_mounts.append({Mount::Kind::ReadOnly, "/etc/"_L1 + name, file.fileName()});
    }
    m_environment.insert(u"HOME"_s, QDir::homePath());
    for (const QString &variable : m_plan.program.files.relocations)
        m_environment.remove(variable);
    for (const auto &[variable, path] : m_plan.program.files.variables.asKeyValueRange())
        m_environment.insert(variable, QDir::home().filePath(path));
    return {};
}

Result<> Sandbox::openNetwork()
{
    const QList<quint16> suspectedPorts =
        loopbackPortsNamedIn(m_plan.agentFiles.values() + m_environment.toStringList());
    if (auto listening = m_gateway.listen(suspectedPorts); !listening)
        return listening;
    m_mounts.append({Mount::Kind::ReadOnly, gatewayInside, m_gateway.folder()});
    const QString proxy = u"http://127.0.0.1:%1"_s.arg(m_gateway.proxyPort());
    for (const auto &[name, value] : {std::pair{u"HTTP_PROXY"_s, proxy},
                                      {u"HTTPS_PROXY"_s, proxy},
                                      {u"NO_PROXY"_s, u"localhost,127.0.0.1,::1"_s}}) {
        m_environment.insert(name, value);
        m_environment.insert(name.toLower(), value);
    }
    m_environment.insert(u"NODE_USE_ENV_PROXY"_s, u"1"_s);
    return {};
}

Result<Program> Sandbox::enclose(const QStringList &command, const QString &folder) const
{
    Program program{command, folder, m_environment};
    program.environment.insert(u"PWD"_s, folder);
    const auto path = locateProgram(program);
    if (!path)
        return failure(path);
    program.command.first() = *path;
    if (isOff())
        return program;

    for (const Mount &mount : m_mounts) {
        if (!isWithin(mount.path, QDir::homePath()) || mount.path == QDir::homePath())
            continue;
        const QString inHome = QDir::home().relativeFilePath(mount.path);
        if (const auto cleared = clearWay(m_plan.home(), inHome); !cleared)
            return failure(cleared);
    }
    QStringList words = bubblewrapCommand(m_mounts);
    words += {u"--chdir"_s, folder, u"--"_s, helperPath(), u"enter"_s, gatewayInside};
    for (const quint16 port : m_gateway.ports())
        words.append(QString::number(port));
    program.command = words + QStringList{u"--"_s} + program.command;
    return program;
}

Result<Secrets> Sandbox::signInSecrets() const
{
    Secrets secrets;
    for (const SignIn &signIn : m_signIns) {
        const auto text = signIn.textNow();
        if (!text)
            return failure(text);
        secrets.addFrom(Tr::tr("a token of the agent's sign-in"), *text);
    }
    return secrets;
}

Result<> Sandbox::keepSignIn() const
{
    for (const SignIn &signIn : m_signIns) {
        if (auto kept = signIn.keepRenewedTokens(m_plan.isTrusted && !m_plan.hasOutsiders); !kept)
            return kept;
    }
    return {};
}

} // namespace proofdeck
