#include "tests/support/gitrepo.h"

#include "models/diff/patchfile.h"
#include "tests/support/testing.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QProcess>

namespace proofdeck {

GitRepo::GitRepo()
{
    git({"init", "--quiet", "--initial-branch=main"});
    git({"config", "user.name", "Test"});
    git({"config", "user.email", "test@example.org"});
}

void GitRepo::write(const QString &name, const QByteArray &content) const
{
    writeFile(path(name), content);
}

void GitRepo::commit(const QString &message) const
{
    git({"add", "--all"});
    git({"commit", "--quiet", "--allow-empty", "--message", message});
}

QByteArray GitRepo::run(const QString &program, const QStringList &arguments) const
{
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() > 1)
        throw std::runtime_error(program.toStdString() + ": " + process.readAllStandardError().toStdString());
    return process.readAllStandardOutput();
}

QByteArray GitRepo::commitDiff(const QStringList &options) const
{
    commit();
    return git(QStringList{"diff", "--find-renames"} + options + QStringList{"HEAD~", "HEAD"});
}

QStringList GitRepo::fingerprint(bool withTimes) const
{
    QStringList files;
    for (QDirIterator entry(path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         entry.hasNext();) {
        const QFileInfo file = entry.nextFileInfo();
        const QByteArray content = file.isFile() ? readFile(file.filePath()).toUtf8() : QByteArray();
        files.append(file.filePath() + ' ' + (withTimes ? file.lastModified().toString(Qt::ISODateWithMs) : "") + ' '
                     + QCryptographicHash::hash(content, QCryptographicHash::Sha1).toHex());
    }
    files.sort();
    return files;
}

WorkingRepo::WorkingRepo()
{
    write("a.txt", numberedLines(1, 40).toUtf8());
    write("b.txt", "b\n");
    write(".gitignore", "*.log\nbuild/\n");
    commit("Begin");
    git({"switch", "--quiet", "--create", "work"});
    replace("a.txt", "line 10\n", "ten\n");
    commit("Spell ten");
}

void WorkingRepo::replace(const QString &name, const QString &before, const QString &after) const
{
    QString text = readFile(path(name));
    const qsizetype at = text.indexOf(before);
    if (at < 0)
        throw std::runtime_error(QString(name + " lacks " + before).toStdString());
    write(name, text.replace(at, before.size(), after).toUtf8());
}

QString changedLines(const FileDiff &file)
{
    QString text = file.oldPath == file.path ? file.path : file.oldPath + '>' + file.path;
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        if (file.lines[index].kind != LineKind::Context)
            text += ' ' + QString(signOf(file.lines[index].kind)) + file.text(index);
    }
    return text;
}

Diff diffBetween(const FileContents &before, const FileContents &after)
{
    const GitRepo repo;
    for (const auto &[name, content] : before.asKeyValueRange())
        repo.write(name, content.toUtf8());
    repo.commit();
    for (const QString &name : before.keys())
        QFile::remove(repo.path(name));
    for (const auto &[name, content] : after.asKeyValueRange())
        repo.write(name, content.toUtf8());
    return must(parsePatch(repo.commitDiff()));
}

} // namespace proofdeck
