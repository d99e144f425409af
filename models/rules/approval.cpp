#include "models/rules/approval.h"

namespace proofdeck {

namespace {

/// A forge runs these with the repository's secrets as soon as they are pushed.
bool changesWorkflows(const QByteArray &patch)
{
    static const QRegularExpression header(
        uR"(^diff --git .*[ "][ab]/(\.(github|gitea|forgejo)/(workflows|actions)\b|\.woodpecker|\.drone\.yml))"_s,
        QRegularExpression::MultilineOption);
    return QString::fromLatin1(patch).contains(header);
}

} // namespace

void maskSecrets(Proposal &proposal, const Secrets &secrets)
{
    for (QString *text : proposal.texts()) {
        proposal.secrets += secrets.foundIn(*text);
        *text = secrets.masked(*text);
    }
    proposal.secrets.removeDuplicates();
}

QString secretFindings(const Run &run)
{
    QStringList sentences;
    for (const Proposal &proposal : run.proposals) {
        if (proposal.isOpen() && !proposal.secrets.isEmpty())
            sentences.append(proposal.secretsText());
    }
    sentences.removeDuplicates();
    return sentences.join(u' ');
}

QString reasonForApproval(const Run &run)
{
    if (QString findings = secretFindings(run); !findings.isEmpty())
        return findings;
    if (run.hasDoubtfulChanges())
        return Tr::tr("The changes will not be pushed, but the reply may mention them.");
    const Proposal *changes = run.open<ProposedChanges>();
    const auto claimsFix = [](const Proposal &proposal) {
        const auto *reply = proposal.as<ProposedReply>();
        return proposal.isDue() && reply && reply->outcome == ProposedReply::Outcome::Fixed;
    };
    if (!changes && !run.done<ProposedChanges>() && std::ranges::any_of(run.proposals, claimsFix))
        return Tr::tr("The agent says that it fixed something, but it changed no file.");
    if (!changes || !changes->isKept)
        return {};
    if (run.checkout)
        return Tr::tr("Changes reach your checkout only if a person approves them.");
    if (!run.policy->ownsBranch)
        return Tr::tr("Changes to somebody else's branch are pushed only if a person approves them.");
    if (changesWorkflows(run.patch))
        return Tr::tr("Changes to a workflow are pushed only if a person approves them.");
    return {};
}

Result<> requireWholeResult(const Run &run)
{
    const auto isDue = [](const Proposal *proposal) { return proposal && proposal->isKept; };
    const auto isDropped = [](const Proposal *proposal) { return proposal && !proposal->isKept; };
    const auto refusal = [](const QString &message, const QString &advice) {
        return failure(Error::Kind::BadInput, message, advice);
    };
    const Proposal *changes = run.open<ProposedChanges>();
    const Proposal *pull = run.open<ProposedPull>();
    const Proposal *reply = run.open<ProposedReply>();
    if (isDue(pull) && isDropped(changes))
        return refusal(Tr::tr("The pull request needs the changes."), Tr::tr("Keep both, or discard the run."));
    if (isDropped(pull) && (isDue(changes) || isDue(reply))
        && (!reply || reply->as<ProposedReply>()->outcome == ProposedReply::Outcome::Opened))
        return refusal(Tr::tr("The changes and the reply need the pull request."),
                       Tr::tr("Keep it, or discard the run."));
    const auto isDueWords = [](const Proposal &proposal) {
        const ProposalKind::Effect effect = proposal.kind().effect;
        return proposal.isDue() && (effect == ProposalKind::Effect::Post || effect == ProposalKind::Effect::Pull);
    };
    // A run that was stored without any words has none to keep.
    if (isDue(changes) && reply && std::ranges::none_of(run.proposals, isDueWords))
        return refusal(Tr::tr("A commit is pushed only with words that explain it."),
                       Tr::tr("Keep a reply. You can reword it."));
    return {};
}

} // namespace proofdeck
