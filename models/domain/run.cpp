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
        return Tr::tr("Review as %1, with %2")
            .arg(verdictName(verdict),
                 counted(comments.size(), Tr::tr("1 comment on a line"), Tr::tr("%1 comments on lines")));
    case Kind::Comment:
    case Kind::Reply:
        break;
    }
    const QString place = subject.isEmpty() ? Tr::tr("the conversation") : Tr::tr("the thread on %1").arg(subject);
    return (kind == Kind::Reply ? Tr::tr("Reply in %1") : Tr::tr("Comment in %1")).arg(place);
}

const Proposal *Run::open(Proposal::Kind kind) const
{
    const auto found = std::ranges::find_if(
        proposals, [&](const Proposal &proposal) { return proposal.kind == kind && proposal.isOpen(); });
    return found == proposals.end() ? nullptr : &*found;
}

QString Run::title() const
{
    if (task.kind == AgentTask::Kind::Comment)
        return Tr::tr("Answer to %1").arg(requester);
    return task.kind == AgentTask::Kind::Review ? Tr::tr("Review") : Tr::tr("Triage");
}

QString runStateText(Run::State state)
{
    const std::array texts{Tr::tr("Running"),   Tr::tr("Waits for approval"), Tr::tr("Publishing"),
                           Tr::tr("Finished"),  Tr::tr("Stayed silent"),      Tr::tr("Failed"),
                           Tr::tr("Cancelled"), Tr::tr("Discarded")};
    return texts[static_cast<size_t>(state)];
}

} // namespace proofdeck
