#include "app/automation/publish/issuework.h"

#include "app/review/send/relabel.h"

namespace proofdeck {

Task<std::optional<Topic>> findPullOfIssue(ForgePtr forge, TopicRef issue)
{
    const auto base = co_await forge->repositories().defaultBranch(issue.repo);
    if (!base)
        co_return failure(base);
    const auto pulls = co_await forge->pulls().pullsInto(issue.repo, *base);
    if (!pulls)
        co_return failure(pulls);
    // Somebody may have given it another base.
    const auto newest = co_await forge->pulls().openPulls(issue.repo);
    if (!newest)
        co_return failure(newest);
    for (const Topic &topic : *pulls + *newest) {
        if (topic.pull && !topic.pull->isFromFork && topic.pull->headRef == branchOfIssue(issue.number))
            co_return topic;
    }
    co_return std::nullopt;
}

Task<> requireNoPullOfIssue(ForgePtr forge, TopicRef issue)
{
    const auto pull = co_await findPullOfIssue(forge, issue);
    if (!pull)
        co_return failure(pull);
    if (*pull)
        co_return failure(Error::Kind::Conflict, Tr::tr("%1 already implements this issue.").arg((*pull)->ref.label()),
                          Tr::tr("Ask for changes there, or close it first."));
    co_return Result<>();
}

Task<QString> moveIssueStage(PostingAccount poster, TopicRef issue, IssueStage stage)
{
    // The fallback names none of these labels.
    const auto config = co_await requireRepoConfig(poster.forge, issue.repo);
    if (!config)
        co_return failure(config);
    auto state = co_await loadLabelState(poster.forge, issue);
    if (!state)
        co_return failure(state);
    state->config = *config;
    const StageMove move = planStageMove(*state, stage);
    const auto agree = [](const QStringList &) { return true; };
    Result<LabelState> changed;
    if (!move.add.isEmpty() || !move.remove.isEmpty())
        changed = co_await changeLabels(poster.services, *state, move.add, move.remove, agree);
    if (!changed)
        co_return failure(changed);
    if (config->source == RepoConfig::Source::Fallback)
        co_return config->origin();
    co_return move.missing.isEmpty() ? QString()
                                     : Tr::tr("The repository has no label %1, so that was skipped.").arg(move.missing);
}

Task<> moveStageOfRun(LiveRunPtr live, PostingAccount poster, IssueStage stage)
{
    const auto note = co_await moveIssueStage(poster, live->run().ref, stage);
    if (!note)
        co_return failure(note);
    if (note->isEmpty())
        live->step(ProposedStage::kind.name, Tr::tr("Done: %1").arg(Proposal{ProposedStage{stage}}.title()));
    else
        live->warn(ProposedStage::kind.name, *note);
    co_return Result<>();
}

Task<> tryMoveStageOfRun(LiveRunPtr live, IssueStage stage)
{
    const auto poster = co_await findPostingAccount(live->services(), live->run().ref.repo);
    Result<> moved = poster ? Result<>() : failure(poster);
    if (poster)
        moved = co_await moveStageOfRun(live, *poster, stage);
    if (!moved && moved.error().kind != Error::Kind::Cancelled)
        live->warn(ProposedStage::kind.name, Tr::tr("The issue's labels could not be moved."), moved.error().message);
    co_return Result<>();
}

} // namespace proofdeck
