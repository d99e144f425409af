#include "models/domain/sandboxpolicy.h"

#include <QUrl>

namespace proofdeck {

std::optional<Endpoint> Endpoint::parse(const QString &written)
{
    static const QRegularExpression hostName(uR"(\A[a-z0-9_:-]+(\.[a-z0-9_:-]+)*\z)"_s);
    constexpr qsizetype longestName = 253;
    const bool isWildcard = written.startsWith("*."_L1);
    const bool isAddress = written.contains("://"_L1);
    const QUrl url(isAddress ? written : "any://"_L1 + written.sliced(isWildcard ? 2 : 0), QUrl::StrictMode);
    QString host = url.host(QUrl::FullyEncoded);
    if (host.endsWith(u'.'))
        host.chop(1);
    if (!url.isValid() || !host.contains(hostName) || host.size() > longestName || url.port() == 0
        || (!isAddress && (!url.userInfo().isEmpty() || !url.path().isEmpty())))
        return std::nullopt;
    return Endpoint{isWildcard ? "*."_L1 + host : host, static_cast<quint16>(url.port(0))};
}

bool Endpoint::isLoopback() const
{
    return host == "localhost"_L1 || host == "127.0.0.1"_L1 || host == "::1"_L1;
}

bool Endpoint::admits(const Endpoint &wanted) const
{
    const bool isHost = host == wanted.host || (isLoopback() && wanted.isLoopback())
        || (isWildcard() && wanted.host.endsWith(QStringView(host).sliced(1)));
    return isHost && (port == wanted.port || (port == 0 && (wanted.port == 80 || wanted.port == 443)));
}

QString Endpoint::text() const
{
    const QString name = host.contains(u':') ? u"[%1]"_s.arg(host) : host;
    return port == 0 ? name : name + u':' + QString::number(port);
}

bool SandboxPolicy::admits(const Endpoint &wanted) const
{
    return std::ranges::any_of(hosts, [&](const Endpoint &listed) { return listed.admits(wanted); });
}

SandboxPolicy SandboxPolicy::unitedWith(const SandboxPolicy &other) const
{
    SandboxPolicy both{isOff || other.isOff, read + other.read, write + other.write, hosts};
    both.read.removeDuplicates();
    both.write.removeDuplicates();
    for (const Endpoint &endpoint : other.hosts) {
        if (!both.hosts.contains(endpoint))
            both.hosts.append(endpoint);
    }
    return both;
}

QString SandboxPolicy::reachText(bool canWriteCode) const
{
    if (isOff)
        return Tr::tr(
            "The agent runs without a sandbox. It can reach all that you can: your files, your keys and the network.");
    QStringList names;
    for (const Endpoint &endpoint : hosts)
        names.append(endpoint.text());
    QStringList writable = write;
    QStringList readable = read;
    (canWriteCode ? writable : readable).prepend(Tr::tr("its copy of the code"));
    QStringList parts;
    if (!writable.isEmpty())
        parts.append(Tr::tr("can write to %1").arg(writable.join(", "_L1)));
    if (!readable.isEmpty())
        parts.append(Tr::tr("can read %1").arg(readable.join(", "_L1)));
    parts.append(names.isEmpty() ? Tr::tr("has no network") : Tr::tr("can connect to %1").arg(names.join(", "_L1)));
    return Tr::tr("The agent runs in a sandbox, where it %1.").arg(parts.join("; "_L1));
}

} // namespace proofdeck
