#pragma once

#include "models/domain/target.h"

#include <QDateTime>

#include <optional>

namespace proofdeck {

struct User
{
    QString login;
    QUrl avatar;
    /// For commits. Known only of the viewer.
    QString email;

    /// Logins ignore letter case. An unknown user is nobody.
    [[nodiscard]] bool is(const QString &other) const;
    bool operator==(const User &) const = default;
};

struct Label
{
    qint64 id = 0;
    QString name;
    QString description;
    /// `#rrggbb`
    QString color;
    /// Applying it removes the other exclusive labels of its scope.
    bool exclusive = false;
    /// Defined by the organisation and not by the repository.
    bool org = false;

    bool operator==(const Label &) const = default;
};

struct Check
{
    enum class State { Failed, Pending, Warning, Passed, Skipped };

    QString name;
    QString description;
    State state = State::Pending;
    QUrl url;
    /// A job of the forge's own CI, whose log it may give. Any other check has only its link.
    bool isJob = false;
    /// The forge's id for it, if it has one.
    qint64 id = 0;
    bool hasAnnotations = false;

    /// Tells it from the other checks of its commit, some of which may have its name.
    [[nodiscard]] QString key() const { return name + u'\n' + url.toString() + u'\n' + QString::number(id); }
    bool operator==(const Check &) const = default;
};

struct Commit
{
    QString id;
    QString message;
    User author;
    QDateTime created;
    QUrl url;
    QStringList parents;

    [[nodiscard]] QString subject() const { return message.section(u'\n', 0, 0); }
};

inline constexpr QByteArrayView lfsPointerStart("version https://git-lfs.github.com/spec/");

/// Our own line in a file's header in a diff, for a file whose changes the forge would not give.
inline constexpr const char *withheldDiffHeader = "changes withheld by the forge";

/// The two commits that a pull request's diff lies between.
struct Revision
{
    QString mergeBase;
    QString head;

    bool operator==(const Revision &) const = default;
};

/// A pull request or an issue.
struct Topic
{
    enum class State { Open, Closed, Merged };

    struct Pull
    {
        Revision revision;
        QString baseBranch;
        QString headBranch;
        bool isDraft = false;
        /// Where the branch lives, and its name there. Absent once a fork is deleted.
        std::optional<RepoRef> headRepo;
        QString headRef;
        bool isFromFork = false;
        /// The base branch's commit, which unlike the merge base never lags behind a push to the head. On GitHub it
        /// does lag behind one to the base. Empty once it is deleted.
        QString baseTip;
        /// Of the base repository.
        QString defaultBranch;
        /// What the forge says. Gitea also says so while it is still finding out.
        std::optional<bool> hasConflicts;
        /// The forge says that a rule of the base branch is not met. Not every forge tells.
        bool isBlocked = false;
        /// It does not know that yet.
        bool isBeingChecked = false;
        QStringList assignees;
        /// Both are 0 if the forge does not say.
        int additions = 0;
        int deletions = 0;
        /// Once it is merged.
        QString mergeCommit;

        [[nodiscard]] bool lagsBehindBase() const
        {
            return !baseTip.isEmpty() && !revision.mergeBase.isEmpty() && baseTip != revision.mergeBase;
        }
    };

    TopicRef ref;
    QString title;
    QString body;
    User author;
    State state = State::Open;
    QDateTime created;
    QList<Label> labels;
    QUrl url;
    /// Absent for an issue.
    std::optional<Pull> pull;
    /// Changes with a push, a comment, a review or a label, but not with an edit or a reaction.
    QString stamp;
    /// Outlasts a renaming and a transfer of the repository. 0 if the forge does not say.
    qint64 repoId = 0;
    /// The repository as the forge names it today, while `ref` stays what was asked for.
    RepoRef currentRepo;

    /// Empty for an issue.
    [[nodiscard]] Revision revision() const { return pull ? pull->revision : Revision{}; }
    /// The API follows a renaming, and git does not.
    [[nodiscard]] RepoRef repoForGit() const { return currentRepo.name.isEmpty() ? ref.repo : currentRepo; }
};

/// A row in a list of topics. Its `topic.pull` is absent even for a pull request, until somebody adds it.
struct ListedTopic
{
    Topic topic;
    bool isPull = false;
    QDateTime updated;
};

/// Where git reaches a repository.
struct GitRemote
{
    QUrl url;
    /// This and the next two may be empty.
    QString token;
    /// All certificates to trust, in place of the system's.
    QString certificateFile;
    QString proxy;
    int silenceSeconds = 0;
};

/// `open`, `closed` or `merged`, as in JSON.
[[nodiscard]] QString stateName(Topic::State state);

/// The worst state among `checks` and a phrase for it, such as “1 of 3 checks failed”.
[[nodiscard]] std::pair<Check::State, QString> summariseChecks(const QList<Check> &checks);

} // namespace proofdeck
