#include "app/review/land/landingload.h"

#include "app/git/interdiff.h"
#include "app/review/account/accounts.h"
#include "app/review/load/readingclone.h"
#include "models/domain/stack.h"

namespace proofdeck {

namespace {

Task<QStringList> findConflicts(Services services, Topic topic)
{
    const Topic::Pull pull = *topic.pull;
    const QStringList commits{pull.revision.mergeBase, pull.revision.head, pull.baseTip};
    const auto known = services.network->shared<std::optional<QStringList>>("conflicts "_L1 + commits.join(u' '));
    if (*known)
        co_return QStringList(**known);
    const auto clone = co_await codeOfTopic(services, topic).open(services.network, commits);
    if (!clone)
        co_return failure(clone);
    const auto merged = co_await mergeChanges(*clone, commits[0], commits[1], commits[2]);
    if (!merged)
        co_return failure(merged);
    *known = merged->conflicts;
    co_return merged->conflicts;
}

Task<QList<Topic>> loadStack(ForgePtr forge, Topic topic, std::optional<QList<Topic>> known)
{
    if (known)
        co_return *known;
    co_return co_await mapped(forge->pulls().openPulls(topic.ref.repo), std::bind_front(stackOf, topic));
}

Task<std::optional<MergeRules>> loadRules(ForgePtr forge, Topic topic)
{
    if (!forge->hasToken())
        co_return std::nullopt;
    co_return co_await forge->merging().rules(topic.ref.repo, topic.pull->baseBranch);
}

} // namespace

Task<Landing> loadLanding(Services services, ForgePtr forge, Topic topic, std::optional<QList<Topic>> stack)
{
    if (topic.state != Topic::State::Open)
        co_return Landing();
    auto currentTask = withCurrentBase(forge, topic);
    auto stackTask = loadStack(forge, topic, stack);
    auto reviewersTask = forge->pulls().requestedReviewers(topic.ref);
    const auto rules = co_await loadRules(forge, topic);
    const auto reviewers = co_await reviewersTask;
    const auto stacked = co_await stackTask;
    const auto current = co_await currentTask;
    if (!current)
        co_return failure(current);
    if (!rules)
        co_return failure(rules);
    if (!reviewers)
        co_return failure(reviewers);
    if (!stacked)
        co_return failure(stacked);

    Landing landing{*rules, *reviewers, *stacked, current->pull->lagsBehindBase(), topic.pull->hasConflicts};
    if (!landing.isBehind || landing.hasConflicts == false)
        co_return landing;
    // A forge names no files, and may not know yet. If git cannot tell either, the forge's word stands.
    if (const auto conflicts = co_await findConflicts(services, *current)) {
        landing.hasConflicts = !conflicts->isEmpty();
        landing.conflictingFiles = *conflicts;
    }
    co_return landing;
}

Task<Topic> withCurrentBase(ForgePtr forge, Topic topic)
{
    const auto base = co_await forge->merging().branch(topic.ref.repo, topic.pull->baseBranch);
    if (!base)
        co_return failure(base);
    topic.pull->baseTip = base->tip;
    co_return topic;
}

} // namespace proofdeck
