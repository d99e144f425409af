#include "models/domain/run.h"

namespace proofdeck {

QString Proposal::text() const
{
    switch (kind) {
    case Kind::Changes:
        return Tr::tr("Commit and push the changes");
    case Kind::RemoveLabel:
        return Tr::tr("Remove the label %1").arg(subject);
    case Kind::AddLabel:
        return Tr::tr("Add the label %1").arg(subject);
    case Kind::Issue:
        return Tr::tr("Open the issue “%1”").arg(subject)
            + (labels.isEmpty() ? QString() : Tr::tr(", labelled %1").arg(labels.join(", "_L1)));
    case Kind::Edit:
        return Tr::tr("Replace the text of its comment %1").arg(target.value_or(0));
    case Kind::Review:
        return Tr::tr("Its review: %1, with %2")
            .arg(verdict == Verdict::Comment ? Tr::tr("no verdict") : verdictPhrase(verdict),
                 counted(comments.size(), Tr::tr("1 comment on a line"), Tr::tr("%1 comments on lines")));
    case Kind::Comment:
    case Kind::Reply:
        break;
    }
    const QString place = subject.isEmpty() ? Tr::tr("the conversation") : Tr::tr("the thread on %1").arg(subject);
    return (kind == Kind::Reply ? Tr::tr("Reply in %1") : Tr::tr("Comment in %1")).arg(place);
}

QString Proposal::secretsText() const
{
    if (secrets.isEmpty())
        return {};
    return (kind == Kind::Changes ? Tr::tr("The changes hold a secret, and cannot be pushed: %1.")
                                  : Tr::tr("What the agent wrote held a secret, which is now masked: %1."))
        .arg(secrets.join(", "_L1));
}

bool Run::hasDoubtfulChanges() const
{
    const Proposal *changes = open(Proposal::Kind::Changes);
    return changes && !changes->isKept && task.kind == AgentTask::Kind::Comment;
}

bool Run::canBeDiscarded() const
{
    return state == State::Waiting
        || (!isBusy() && std::ranges::count(proposals, Proposal::State::Drafted, &Proposal::state) > 0);
}

const Proposal *Run::open(Proposal::Kind kind) const
{
    const auto found = std::find_if(proposals.rbegin(), proposals.rend(), [&](const Proposal &proposal) {
        return proposal.kind == kind && proposal.isOpen();
    });
    return found == proposals.rend() ? nullptr : &*found;
}

QString Run::title() const
{
    if (task.kind == AgentTask::Kind::Comment)
        return Tr::tr("Answer to %1").arg(requester);
    return task.kind == AgentTask::Kind::Review ? Tr::tr("Review") : Tr::tr("Triage");
}

Run withoutOthersText(Run run)
{
    run.seed.clear();
    run.transcript = {};
    run.report.plan.clear();
    run.unfinished = {};
    if (!run.open(Proposal::Kind::Changes))
        run.patch.clear();
    for (Proposal &proposal : run.proposals) {
        for (DraftComment &comment : proposal.comments)
            comment.anchor.excerpt.clear();
        if (proposal.state == Proposal::State::Done) {
            proposal.body.clear();
            proposal.comments.clear();
        }
    }
    return run;
}

QString runStateText(Run::State state)
{
    const std::array texts{Tr::tr("Running"),   Tr::tr("Waits for approval"), Tr::tr("Publishing"),
                           Tr::tr("Finished"),  Tr::tr("Stayed silent"),      Tr::tr("Failed"),
                           Tr::tr("Cancelled"), Tr::tr("Discarded")};
    return texts[static_cast<size_t>(state)];
}

} // namespace proofdeck
