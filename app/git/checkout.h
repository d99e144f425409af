#pragma once

#include "app/git/git.h"

#include <QMap>

namespace proofdeck {

// Reads a checkout of the user's. Nothing here writes to it, locks it, or runs a program that its settings name.

struct CheckoutLocation
{
    /// The top folder.
    QString folder;
    QString gitFolder;
    /// Differs from `gitFolder` in a linked worktree.
    QString commonFolder;
    /// `sha1` or `sha256`
    QString objectFormat;
    /// During a rebase, the one that is being rebased. Empty on a detached head.
    QString branch;
};

struct CheckoutState
{
    CheckoutLocation location;
    /// Empty before the first commit.
    QString head;
    /// What is being merged into it.
    QStringList mergeHeads;
    /// Both are empty if the repository has no branch that could be the base.
    QString baseName;
    QString baseTip;
    /// Git's settings there, by their names in lower case.
    QMap<QString, QString> settings;

    [[nodiscard]] QStringList parents() const
    {
        return head.isEmpty() ? QStringList() : QStringList{head} + mergeHeads;
    }
    /// Of `origin`, or else of any remote. May be empty.
    [[nodiscard]] QString remoteAddress() const;
};

/// Of the checkout that holds the folder `path`. It blocks for the few milliseconds that git takes.
[[nodiscard]] Result<CheckoutLocation> locateCheckout(const QString &path);
/// Without a `base`, that is the remote's default branch, or else `main` or `master`.
Task<CheckoutState> readCheckoutState(LifetimePtr lifetime, CheckoutLocation location, QString base);

} // namespace proofdeck
