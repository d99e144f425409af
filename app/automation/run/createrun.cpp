#include "app/automation/run/createrun.h"

#include "app/review/account/ownership.h"
#include "app/store/runstore.h"
#include "models/rules/wakes.h"

#include <QUuid>

namespace proofdeck {

Result<LiveRunPtr> createRun(const Services &services, const RunPlan &plan)
{
    const Topic &topic = plan.snapshot->topic;
    const Comment request =
        findComment(topic, plan.snapshot->discussion, plan.task.commentId).value_or(openingPost(topic));
    Run run{.ref = topic.ref,
            .task = plan.task,
            .policy = plan.policy,
            .agent = plan.agent.name,
            .seed = plan.seed,
            .head = topic.revision().head,
            .requester = request.author.login,
            .requestUrl = request.url,
            .trigger = plan.trigger.isEmpty() && plan.task.kind->isAboutComment() ? commentKey(request) : plan.trigger,
            .memory = plan.memory.isEmpty() ? QUuid::createUuid().toString(QUuid::Id128) : plan.memory,
            .isBranchAccepted = plan.isBranchAccepted,
            .created = services.clock->now().toUTC(),
            .isUnattended = plan.isUnattended,
            .model = plan.model};
    const auto key = ownKey(services, run.ref);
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
