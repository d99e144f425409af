#include "app/sandbox/listedpaths.h"

#include <QDir>

namespace proofdeck {

QString expandedPath(const QString &listed)
{
    return QDir::cleanPath(listed.startsWith(u'~') ? QDir::homePath() + listed.sliced(1) : listed);
}

QStringList filesNamedIn(const QProcessEnvironment &variables)
{
    QStringList paths;
    for (const QString &name : variables.keys()) {
        const QFileInfo named(variables.value(name));
        if (named.isAbsolute() && name != "SHELL"_L1
            && (named.isFile() || (name == "SSL_CERT_DIR"_L1 && named.isDir())))
            paths.append(QDir::cleanPath(named.filePath()));
    }
    return paths;
}

Result<> requireListedPaths(const SandboxPolicy &policy)
{
    for (const QString &listed : policy.isOff ? QStringList() : policy.read + policy.write) {
        if (!QFileInfo::exists(expandedPath(listed)))
            return failure(Error::Kind::BadInput,
                           Tr::tr("%1 is listed for the sandbox, but does not exist.").arg(listed),
                           Tr::tr("Make it, or take it out of config.yaml."));
    }
    return {};
}

} // namespace proofdeck
