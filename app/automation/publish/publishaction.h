#pragma once

#include "app/automation/publish/postingaccount.h"
#include "models/domain/run.h"

namespace proofdeck {

/// One proposal on its way to the forge.
struct Publication
{
    Run run;
    /// In its state from before this attempt.
    Proposal proposal;
    PostingAccount poster;

    /// `body` as it is posted, with the mark by which a later attempt finds it.
    [[nodiscard]] QString marked(const QString &body) const
    {
        return poster.signedPost(body, {proposal.key, run.trigger, proposal.threadId()}, run.agent);
    }
    /// Whether an earlier attempt made that post.
    [[nodiscard]] bool isOwnPost(const User &author, const QString &body) const
    {
        return poster.user.is(author.login) && readAgentMark(body).value_or(AgentMark()).key == proposal.key;
    }
};

// Each gives the address of what it made, and makes nothing twice if it is called again after a failure.

Task<QUrl> publishAction(Publication item, ProposedPull pull);
Task<QUrl> publishAction(Publication item, ProposedLabelRemoval removal);
Task<QUrl> publishAction(Publication item, ProposedLabelAddition addition);
Task<QUrl> publishAction(Publication item, ProposedIssue issue);
Task<QUrl> publishAction(Publication item, ProposedEdit edit);
Task<QUrl> publishAction(Publication item, ProposedReview review);
Task<QUrl> publishAction(Publication item, ProposedComment comment);
Task<QUrl> publishAction(Publication item, ProposedReply reply);

} // namespace proofdeck
