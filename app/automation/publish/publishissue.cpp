#include "app/automation/publish/publishaction.h"

#include "app/review/account/ownership.h"
#include "app/review/send/deliverylookup.h"
#include "app/review/send/relabel.h"

namespace proofdeck {

Task<QUrl> publishAction(Publication item, ProposedIssue issue)
{
    const RepoRef repo = item.run.ref.repo;
    if (item.proposal.state == Proposal::State::Tried) {
        const QDateTime began = item.run.created.addDays(-1);
        const auto recent = co_await item.poster.forge->topics().list(repo, {.since = began});
        if (!recent)
            co_return failure(recent);
        for (const ListedTopic &listed : *recent) {
            if (item.isOwnPost(listed.topic.author, listed.topic.body))
                co_return listed.topic.url;
        }
        const DeliveryStore deliveries = deliveryStore(item.poster.services, item.run.ref);
        const auto noted = deliveries.addRetriedIssue({item.proposal.key, began, QDateTime::currentDateTimeUtc()});
        if (!noted)
            co_return failure(noted);
    }

    const auto state = co_await loadLabelState(item.poster.forge, item.run.ref);
    if (!state)
        co_return failure(state);
    const auto labels = findLabels(*state, issue.labels, false);
    if (!labels)
        co_return failure(labels);
    if (const QString refusal = agentLabelRefusal(state->config, {*labels}, true); !refusal.isEmpty())
        co_return failure(Error::Kind::Forbidden, refusal);
    const auto created =
        co_await item.poster.forge->topics().createIssue(repo, issue.title, item.marked(issue.body), *labels);
    if (!created)
        co_return failure(created);
    co_return created->url;
}

} // namespace proofdeck
