#include "app/automation/publish/issuework.h"
#include "app/automation/publish/publishaction.h"

namespace proofdeck {

Task<QUrl> publishAction(Publication item, ProposedPull pull)
{
    const ForgePtr forge = item.poster.forge;
    const RepoRef repo = item.run.ref.repo;
    // The run's commit is on that branch, so any pull request from it will do.
    const auto earlier = co_await findPullOfIssue(forge, item.run.ref);
    if (!earlier)
        co_return failure(earlier);
    if (*earlier)
        co_return (*earlier)->url;
    const auto base = co_await forge->repositories().defaultBranch(repo);
    if (!base)
        co_return failure(base);
    const QString description = item.marked(pull.description());
    const auto created = co_await forge->pulls().create(repo, pull.branch, *base, pull.title(), description);
    if (!created)
        co_return failure(created);
    co_return created->url;
}

} // namespace proofdeck
