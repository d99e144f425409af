#include "app/review/land/aftermerge.h"

#include "app/review/land/editpull.h"
#include "models/domain/stack.h"

namespace proofdeck {

namespace {

/// Why the branch must stay. Empty if nothing needs it.
Task<QString> reasonToKeep(ForgePtr forge, Topic merged)
{
    const Topic::Pull pull = *merged.pull;
    const auto open = co_await forge->pulls().openPulls(merged.ref.repo);
    if (!open)
        co_return failure(open);
    for (const Topic &other : *open) {
        if (other.ref.number != merged.ref.number && other.pull && other.pull->headBranch == pull.headBranch)
            co_return Tr::tr("it is also the branch of #%1").arg(other.ref.number);
    }
    const auto based = co_await forge->pulls().pullsInto(*pull.headRepo, pull.headRef);
    if (!based)
        co_return failure(based);
    co_return based->isEmpty() ? QString() : Tr::tr("#%1 is based on it").arg(based->first().ref.number);
}

Task<QStringList> moveStackDown(Services services, ForgePtr forge, Topic merged)
{
    const auto above = co_await forge->pulls().pullsInto(merged.ref.repo, merged.pull->headRef);
    if (!above)
        co_return failure(above);
    const PullEdit edit{.base = merged.pull->baseBranch};
    QStringList notices;
    for (const Topic &upper : *above) {
        const QString number = QString::number(upper.ref.number);
        const auto moved = co_await editPull(services, upper, edit);
        if (!moved && !moved.error().isDenial())
            co_return failure(moved);
        notices.append(moved
                           ? Tr::tr("#%1 is now based on %2.").arg(number, *edit.base)
                           : Tr::tr("#%1 could not be moved to %2. %3").arg(number, *edit.base, moved.error().message));
    }
    co_return notices;
}

} // namespace

Task<QStringList> tidyAfterMerge(Services services, ForgePtr forge, Topic merged, MergeRequest request)
{
    const Topic::Pull pull = *merged.pull;
    if (!pull.headRepo || pull.headRef.isEmpty())
        co_return QStringList();
    const auto branch = co_await forge->merging().branch(*pull.headRepo, pull.headRef);
    if (!branch && !branch.error().isDenial())
        co_return failure(branch);
    // The server may delete merged branches by itself.
    if (!branch)
        co_return QStringList();

    const auto kept = [&](const QString &reason) {
        return Tr::tr("%1 was kept, since %2.").arg(pull.headBranch, reason);
    };
    // What is based on a lasting branch is not a stack.
    if (branch->isProtected || hasLastingBranch(pull))
        co_return request.deletesBranch ? QStringList{kept(Tr::tr("it is a lasting branch"))} : QStringList();
    Result<QStringList> notices;
    if (!pull.isFromFork)
        notices = co_await moveStackDown(services, forge, merged);
    if (!notices || !request.deletesBranch)
        co_return notices;

    // Gitea goes on giving the branch's tip as the head of a merged pull request.
    if (branch->tip != request.head)
        co_return *notices << kept(Tr::tr("it has commits that were not merged"));
    const auto reason = co_await reasonToKeep(forge, merged);
    if (!reason)
        co_return failure(reason);
    if (!reason->isEmpty())
        co_return *notices << kept(*reason);
    const auto deleted = co_await forge->merging().deleteBranch(*pull.headRepo, pull.headRef);
    if (!deleted && !deleted.error().isDenial())
        co_return failure(deleted);
    co_return *notices << (deleted
                               ? Tr::tr("%1 was deleted.").arg(pull.headBranch)
                               : Tr::tr("%1 could not be deleted. %2").arg(pull.headBranch, deleted.error().message));
}

} // namespace proofdeck
