#pragma once

#include "models/domain/text.h"

#include <QDateTime>
#include <QStringList>

#include <array>
#include <optional>

namespace proofdeck {

enum class MergeMethod { Merge, Squash, Rebase, RebaseMerge, FastForward };

/// On the command line, in the store, and in the API of every forge that has the method.
inline constexpr std::array mergeMethodNames{"merge"_L1, "squash"_L1, "rebase"_L1, "rebase-merge"_L1,
                                             "fast-forward-only"_L1};

/// The others make no commit of their own.
[[nodiscard]] inline bool takesMessage(MergeMethod method)
{
    return method != MergeMethod::Rebase && method != MergeMethod::FastForward;
}

/// What a repository and one of its branches allow the viewer.
struct MergeRules
{
    /// The repository's default comes first.
    QList<MergeMethod> methods;
    bool mayMerge = false;
    /// The repository wants merged branches deleted.
    bool deletesBranch = false;
    /// 0 also if the forge does not tell.
    int requiredApprovals = 0;
    /// Names, in which `*` stands for any text.
    QStringList requiredChecks;
};

struct Branch
{
    QString tip;
    bool isProtected = false;
};

struct MergeRequest
{
    MergeMethod method = MergeMethod::Merge;
    /// The head and the base branch that were seen. With any other, nothing is merged.
    QString head;
    QString base;
    /// Empty for the server's own.
    QString message;
    bool deletesBranch = false;

    bool operator==(const MergeRequest &) const = default;
};

/// The record of a merge, from before it is sent until all that follows from it is done.
struct PlannedMerge
{
    enum class State {
        WaitingForChecks,
        /// It may have reached the forge, so it is looked for and never sent again.
        Sent,
        /// It will not happen, and `problem` says why.
        GivenUp,
    };

    MergeRequest request;
    State state = State::Sent;
    /// Once it is sent, when that was.
    QDateTime planned;
    QString problem;

    bool operator==(const PlannedMerge &) const = default;
};

/// What is absent or empty stays as it is.
struct PullEdit
{
    std::optional<QString> title;
    std::optional<QString> body;
    std::optional<QString> base;
    std::optional<bool> isOpen;
    std::optional<bool> isDraft;
    QStringList addReviewers;
    QStringList removeReviewers;
    QStringList addAssignees;
    QStringList removeAssignees;

    bool operator==(const PullEdit &) const = default;
};

} // namespace proofdeck
