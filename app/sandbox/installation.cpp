#include "app/sandbox/installation.h"

#include "app/system/childprocess.h"

#include <QDir>

namespace proofdeck {

namespace {

/// The folder of nvm, pyenv and the like that `path` lies in, as far as it holds only programs. Usually empty.
QString versionManagerFolder(const QString &path)
{
    static const QRegularExpression folder(
        uR"(\A.*?/(?:\.nvm/versions|fnm/node-versions|\.asdf|mise|\.volta|\.pyenv|\.rbenv|\.nodenv|\.linuxbrew|)"
        uR"(\.rustup|\.sdkman/candidates|uv/python|share/pnpm|cursor-agent/versions)(?=/))"_s);
    return folder.match(path).captured();
}

/// What is installed together with the file.
QStringList packageOf(const QString &file)
{
    if (const QString managed = versionManagerFolder(file); !managed.isEmpty())
        return {managed};
    constexpr auto modules = "/node_modules/"_L1;
    if (const qsizetype at = file.indexOf(modules); at >= 0)
        return {file.first(at + modules.size() - 1)};
    const QString folder = QFileInfo(file).path();
    if (!folder.endsWith("/bin"_L1))
        return {file};
    // A prefix may also hold a sign-in or settings, and the home folder's programs are nobody's package.
    const QString prefix = folder.chopped(4);
    const bool isPersonal = prefix == QDir::homePath() || prefix == QDir::homePath() + "/.local"_L1;
    QStringList parts{isPersonal ? file : folder};
    for (const QLatin1StringView name : {"/lib"_L1, "/lib64"_L1, "/libexec"_L1, "/pyvenv.cfg"_L1}) {
        if (prefix != QDir::homePath() && QFileInfo::exists(prefix + name))
            parts.append(prefix + name);
    }
    return parts;
}

/// The program that a script's first line names. Empty if it names none.
QString interpreterOf(const QString &script, const QProcessEnvironment &environment)
{
    static const QRegularExpression firstLine(uR"(\A#! *(?:\S*/env +(?:-\S+ +)*)?(\S+))"_s);
    constexpr qint64 longestLine = 256;
    QFile file(script);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    return findProgram(firstLine.match(QFile::decodeName(file.readLine(longestLine))).captured(1), environment);
}

} // namespace

QList<Mount> installationMounts(const QStringList &command, const QProcessEnvironment &environment)
{
    QStringList files{findProgram(u"git"_s, environment)};
    if (const QString program = command.value(0); !program.contains(u'/') || program.startsWith(u'~'))
        files.append(findProgram(program, environment));
    files += command.filter(QRegularExpression(u"^/"_s));

    QList<Mount> mounts;
    // The list grows by each link's target and each script's interpreter.
    for (qsizetype at = 0; at < files.size(); ++at) {
        const QString path = QDir::cleanPath(files[at]);
        const QFileInfo file(path);
        if (!file.isFile() || files.indexOf(files[at]) < at)
            continue;
        // Behind a linked folder, a relative link leads elsewhere than it reads.
        const QString target =
            QFileInfo::exists(file.symLinkTarget()) ? file.symLinkTarget() : file.canonicalFilePath();
        for (const QString &part : packageOf(path)) {
            mounts.append(part == path && file.isSymLink() ? Mount{Mount::Kind::Link, path, target}
                                                           : Mount{Mount::Kind::ReadOnly, part});
        }
        files += file.isSymLink() ? QStringList{target} : QStringList{target, interpreterOf(path, environment)};
    }
    for (const QString &entry : environment.value(u"PATH"_s).split(u':')) {
        if (const QString managed = versionManagerFolder(entry + u'/');
            managed.startsWith(u'/') && QFileInfo::exists(managed))
            mounts.append({Mount::Kind::ReadOnly, managed});
    }
    // asdf and mise read here which version to start.
    if (const QString versions = QDir::home().filePath(u".tool-versions"_s); QFileInfo(versions).isFile())
        mounts.append({Mount::Kind::ReadOnly, versions});
    return mounts;
}

} // namespace proofdeck
