#pragma once

#include "app/system/childprocess.h"

namespace proofdeck {

/// Runs the `git` program on one repository, without hooks or prompts. Cheap to copy.
class Git
{
public:
    Git(LifetimePtr lifetime, const QString &gitFolder);

    [[nodiscard]] Git with(const QString &variable, const QString &value) const;
    /// Unless the user has set that variable.
    [[nodiscard]] Git withDefault(const QString &variable, const QString &value) const;
    /// Settings travel in the environment, where other users cannot read them as they can arguments.
    [[nodiscard]] Git withSetting(const QString &key, const QString &value) const;
    [[nodiscard]] Git withWorkTree(const QString &folder) const;
    /// For a command that gives its output with that status too.
    [[nodiscard]] Git allowingStatus1() const;
    /// For a transfer with `--progress`. `listener` gets how much has been received, in percent.
    [[nodiscard]] Git reportingTo(std::function<void(int)> listener) const;

    /// Its output. Any status but 0 is an error that quotes git.
    Task<QByteArray> run(const QStringList &arguments, const QByteArray &input = {}) const;
    /// The same, but stops git once it has printed `enough` bytes, unless that is 0.
    Task<ProgramResult> runUpTo(const QStringList &arguments, qsizetype enough) const;
    /// The same for an output of one line, such as an id.
    Task<QString> line(const QStringList &arguments, const QByteArray &input = {}) const;
    /// For a command that answers by status 0 or 1.
    Task<bool> test(const QStringList &arguments) const;

private:
    [[nodiscard]] Program program(const QStringList &arguments) const;

    LifetimePtr m_lifetime;
    QString m_folder;
    int m_worstStatus = 0;
    QProcessEnvironment m_environment;
    std::function<void(const QByteArray &)> m_onError;
};

/// Without the variables that tie git to a repository, as they are set when we run inside a hook, and without our own.
[[nodiscard]] QProcessEnvironment cleanEnvironment(QProcessEnvironment environment);

/// A full id, which git cannot take for an option or a name.
[[nodiscard]] bool isCommitId(const QString &text);

} // namespace proofdeck
