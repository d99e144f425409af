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

private:
    QTemporaryDir m_folder;
};

/// "a.txt -old +new", or "a.txt>b.txt …" for a rename.
[[nodiscard]] QString changedLines(const FileDiff &file);

using FileContents = QMap<QString, QString>;

/// The parsed diff that git gives between two sets of files.
[[nodiscard]] Diff diffBetween(const FileContents &before, const FileContents &after);

} // namespace proofdeck
