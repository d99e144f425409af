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
    if (!changes || !changes->isKept)
        return {};
    if (!run.policy->ownsBranch)
        return Tr::tr("Changes to somebody else's branch are pushed only if a person approves them.");
    if (changesWorkflows(run.patch))
        return Tr::tr("Changes to a workflow are pushed only if a person approves them.");
    return {};
}

} // namespace proofdeck
