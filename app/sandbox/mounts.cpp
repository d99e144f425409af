#include "app/sandbox/mounts.h"

#include <QDir>

#include <map>

namespace proofdeck {

bool isWithin(const QString &path, const QString &folder)
{
    return path == folder || path.startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
}

QList<Mount> systemMounts()
{
    QList<Mount> mounts;
    for (const QFileInfo &entry :
         QDir::root().entryInfoList({u"bin"_s, u"lib"_s, u"lib??"_s, u"libx32"_s, u"sbin"_s, u"usr"_s}, QDir::Dirs)) {
        mounts.append(entry.isSymLink() ? Mount{Mount::Kind::Link, entry.filePath(), entry.symLinkTarget()}
                                        : Mount{Mount::Kind::ReadOnly, entry.filePath()});
    }
    const QStringList settings = u"alternatives ca-certificates claude-code codex crypto-policies debian_version fonts "
                                 "gemini-cli java-* ld.so.* localtime mime.types os-release perl protocols python3* "
                                 "services terminfo timezone"_s.split(u' ');
    QStringList paths{u"/etc/pki/ca-trust"_s, u"/etc/pki/tls/cert.pem"_s, u"/etc/pki/tls/certs"_s,
                      u"/etc/ssl/cert.pem"_s, u"/etc/ssl/certs"_s,        u"/etc/ssl/openssl.cnf"_s,
                      u"/nix/store"_s};
    for (const QString &name : QDir(u"/etc"_s).entryList(settings))
        paths.append("/etc/"_L1 + name);
    for (const QString &path : std::as_const(paths)) {
        if (QFileInfo::exists(path))
            mounts.append({Mount::Kind::ReadOnly, path});
    }
    return mounts;
}

QList<Mount> outermostFirst(const QList<Mount> &mounts)
{
    std::multimap<qsizetype, Mount> byLength;
    for (const Mount &mount : mounts)
        byLength.emplace(mount.path.size(), mount);
    QList<Mount> sorted;
    for (const auto &[length, mount] : byLength)
        sorted.append(mount);
    return sorted;
}

QStringList mountOptions(const QList<Mount> &mounts)
{
    static constexpr std::array options{"--ro-bind"_L1, "--bind"_L1, "--symlink"_L1, "--tmpfs"_L1};
    QStringList words;
    for (const Mount &mount : outermostFirst(mounts)) {
        words.append(nameIn(options, mount.kind));
        if (mount.kind != Mount::Kind::Empty)
            words.append(mount.origin());
        words.append(mount.path);
    }
    return words;
}

Result<> clearWay(const QString &folder, const QString &path)
{
    const QStringList names = path.split(u'/', Qt::SkipEmptyParts);
    QString reached = folder;
    for (qsizetype at = 0; at < names.size(); ++at) {
        reached += u'/' + names[at];
        const QFileInfo there(reached);
        const bool isFit = !there.exists() || there.isDir() || (there.isFile() && at == names.size() - 1);
        if ((there.isSymLink() || !isFit) && !QFile::remove(reached))
            return failure(Error::Kind::Storage, Tr::tr("Cannot remove %1.").arg(reached));
    }
    return {};
}

} // namespace proofdeck
