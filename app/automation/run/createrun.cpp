#include "app/automation/run/createrun.h"

#include "app/review/account/ownership.h"
#include "app/store/runstore.h"
#include "models/rules/agentwork.h"
#include "models/rules/wakes.h"

#include <QUuid>

namespace proofdeck {

Result<LiveRunPtr> createRun(const Services &services, const RunPlan &plan)
{
    const Topic &topic = plan.snapshot->topic;
    const Comment request =
        findComment(topic, plan.snapshot->discussion, plan.task.commentId).value_or(openingPost(topic));
    const RunKind &kind = *plan.task.kind;
    const QString trigger =
        kind.isAboutComment() ? commentKey(request) : triggerOf(*plan.snapshot, plan.task, plan.settings.agent);
    const QString memory = kind.continuesConversation
        ? conversationKey(topic, plan.snapshot->viewer, plan.settings.agent)
        : QUuid::createUuid().toString(QUuid::Id128);
    Run run{.ref = topic.ref,
            .task = plan.task,
            .policy = plan.policy,
            .agent = plan.agent.name,
            .seed = plan.seed,
            .head = topic.revision().head,
            .requester = request.author.login,
            .requestUrl = request.url,
            .trigger = plan.trigger.isEmpty() ? trigger : plan.trigger,
            .memory = plan.memory.isEmpty() ? memory : plan.memory,
            .isBranchAccepted = plan.isBranchAccepted,
            .created = services.clock->now().toUTC(),
            .isUnattended = plan.isUnattended,
            .model = plan.model,
            .threads = plan.threads};
    if (plan.snapshot->local)
        run.checkout = *plan.snapshot->local->id.checkout();
    if (run.isQuestion())
        run.exchanges = {{plan.question}};
    const auto key = ownKey(services, run.review());
    if (!key)
        return failure(key);
    const auto id = RunStore(services.database).add(run, *key);
    if (!id)
        return failure(id);
    run.id = *id;
    auto live = std::make_shared<LiveRun>(services, run);
    if (const auto claimed = live->claim(Run::State::Running); !claimed)
        return failure(claimed);
    if (const auto stored = live->update([&](Run &made) { made.unfinished = plan.startsFrom; }); !stored)
        return failure(stored);
    live->note({TranscriptEntry::Kind::Prompt, Tr::tr("The seed"), plan.seed, u"seed"_s});
    return live;
}

} // namespace proofdeck
