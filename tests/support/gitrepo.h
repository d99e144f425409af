#pragma once

#include "models/diff/diff.h"

#include <QTemporaryDir>

namespace proofdeck {

/// A scratch repository, so that tests read what real git writes.
class GitRepo
{
public:
    GitRepo();

    [[nodiscard]] QString path(const QString &name = {}) const { return m_folder.filePath(name); }
    void write(const QString &name, const QByteArray &content) const;
    void commit(const QString &message = "Change") const;
    QByteArray git(const QStringList &arguments) const { return run("git", arguments); }
    /// Runs a program in the repository. Status 1 is allowed, since `diff` gives it for a difference.
    QByteArray run(const QString &program, const QStringList &arguments) const;

    /// Commits everything, and gives that commit's diff.
    [[nodiscard]] QByteArray commitDiff(const QStringList &options = {}) const;
    /// Each file, also in `.git`, with its time and a hash of its content.
    [[nodiscard]] QStringList fingerprint(bool withTimes = true) const;

private:
    QTemporaryDir m_folder;
};

/// On the branch `work`, which has made line 10 of the 40 in `a.txt` "ten". `b.txt` is as on `main`.
class WorkingRepo : public GitRepo
{
public:
    WorkingRepo();

    /// In place, as some editors save.
    void replace(const QString &name, const QString &before, const QString &after) const;
};

/// "a.txt -old +new", or "a.txt>b.txt …" for a rename.
[[nodiscard]] QString changedLines(const FileDiff &file);

using FileContents = QMap<QString, QString>;

/// The parsed diff that git gives between two sets of files.
[[nodiscard]] Diff diffBetween(const FileContents &before, const FileContents &after);

} // namespace proofdeck
