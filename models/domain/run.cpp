#include "models/domain/run.h"

#include "models/domain/posttext.h"

namespace proofdeck {

RepoRef Run::origin() const
{
    return checkout ? RepoRef{QUrl::fromLocalFile(checkout->folder), {}, checkout->label()} : ref.repo;
}

bool Run::hasDoubtfulChanges() const
{
    const Proposal *changes = open<ProposedChanges>();
    return changes && !changes->isKept && task.kind->asksForChanges;
}

bool Run::canBeDiscarded() const
{
    return state == State::Waiting
        || (!isBusy() && std::ranges::count(proposals, Proposal::State::Drafted, &Proposal::state) > 0);
}

void Run::addToReplies(ProposedReply::Outcome outcome, const QString &paragraph)
{
    for (Proposal &proposal : proposals) {
        auto *reply = std::get_if<ProposedReply>(&proposal.action);
        if (reply && reply->outcome == outcome && proposal.isOpen())
            reply->body = withParagraph(reply->body, paragraph);
    }
}

StoredChanges Run::unpublishedChanges() const
{
    const Proposal *waiting = open<ProposedChanges>();
    if (!waiting || !unfinished.commit.isEmpty())
        return unfinished;
    return {waiting->as<ProposedChanges>()->commit, patch, waiting->secrets};
}

Run withoutOthersText(Run run)
{
    run.seed.clear();
    run.transcript = {};
    run.report.plan.clear();
    run.unfinished = {};
    for (Exchange &exchange : run.exchanges)
        exchange.answer.clear();
    for (OpenThread &thread : run.threads)
        thread.comment.clear();
    if (!run.open<ProposedChanges>())
        run.patch.clear();
    for (Proposal &proposal : run.proposals) {
        const bool isDone = proposal.state == Proposal::State::Done;
        if (isDone)
            proposal.setBody({});
        auto *review = std::get_if<ProposedReview>(&proposal.action);
        if (!review)
            continue;
        if (isDone)
            review->comments.clear();
        for (DraftComment &comment : review->comments)
            comment.anchor.excerpt.clear();
    }
    return run;
}

QString runStateText(Run::State state)
{
    const std::array texts{Tr::tr("Running"),   Tr::tr("Waits for approval"), Tr::tr("Publishing"),
                           Tr::tr("Finished"),  Tr::tr("Chose not to reply"), Tr::tr("Failed"),
                           Tr::tr("Cancelled"), Tr::tr("Discarded")};
    return texts[static_cast<size_t>(state)];
}

} // namespace proofdeck
