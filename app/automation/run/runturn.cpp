#include "app/automation/run/runturn.h"

#include "app/agent/agentrunner.h"
#include "app/automation/publish/agentdraft.h"
#include "app/automation/run/offeredmodels.h"
#include "app/automation/run/pruneruns.h"
#include "app/automation/run/sandboxing.h"
#include "app/automation/run/takechanges.h"
#include "app/automation/tools/proposingtools.h"
#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/snapshotload.h"
#include "app/review/settingsfile.h"
#include "app/store/runstore.h"
#include "models/rules/approval.h"
#include "models/rules/followup.h"
#include "models/rules/reply.h"
#include "models/rules/tools.h"
#include "models/rules/wakes.h"

#include <QUuid>

namespace proofdeck {

namespace {

void wireRunner(AgentRunner &runner, LiveRun &live, const RunPlan &plan, const QString &checkout)
{
    QObject::connect(&runner, &AgentRunner::said, &live, [&live, checkout](TranscriptEntry part) {
        if (part.kind == TranscriptEntry::Kind::Tool)
            part.text.remove(checkout + u'/');
        live.note(part);
    });
    QObject::connect(&runner, &AgentRunner::permissionAsked, &live,
                     [&live, isAttended = plan.isAttended,
                      isSandboxed = !plan.agent.sandbox.isOff](const PermissionRequest &question) {
                         live.ask(question);
                         if (!isAttended)
                             live.answer(question.id, question.once(isSandboxed));
                     });
    QObject::connect(&runner, &AgentRunner::reported, &live, &LiveRun::noteReport);
    QObject::connect(&live, &LiveRun::answered, &runner, &AgentRunner::answerPermission);
    QObject::connect(live.lifetime().get(), &Lifetime::closing, &runner, &AgentRunner::cancel);
}

Task<QStringList> converse(LiveRunPtr live, ClearedPlan cleared, TurnFolder place, ToolContextPtr tools,
                           QString promptWithoutMemory)
{
    const RunPlan &plan = cleared.plan;
    // What a branch that is not trusted leaves in a conversation would be loaded again.
    const bool remembers = cleared.isBranchTrusted;
    QJsonArray listing;
    for (const Tool &tool : toolsFor(*plan.policy))
        listing.append(toolListing(tool));
    ToolServer server(listing, std::bind_front(callTool, tools));
    const RunStore store(live->services().database);
    const QString checkout = place.worktree.folder;
    const auto launch = server.listen();
    const auto session = launch ? store.session(checkout, plan.agent.name) : failure(launch);
    if (!session || live->lifetime()->isClosed())
        co_return session ? cancelled() : failure(session);

    const auto runner = AgentRunner::make({plan.agent, plan.seed, remembers ? *session : QString(), promptWithoutMemory,
                                           checkout, place.sandbox, *launch, plan.settings.turnLimit});
    wireRunner(*runner, *live, plan, checkout);
    live->step(u"agent"_s,
               (plan.agent.sandbox.isOff ? Tr::tr("Starting %1 without a sandbox") : Tr::tr("Starting %1"))
                   .arg(plan.agent.name));
    if (const auto started = runner->start(); !started)
        co_return failure(started);
    co_await live->services().network->until(runner.get(), &AgentRunner::finished);
    live->dropQuestions();
    noteOfferedModels(live->services(), plan.agent.name, runner->models());
    const auto renewed = place.sandbox->signInSecrets();
    live->addSecrets(renewed.value_or(Secrets()));
    if (const auto kept = renewed ? place.sandbox->keepSignIn() : failure(renewed); !kept)
        live->warn(u"sign-in"_s, Tr::tr("The agent may have to be signed in again."), kept.error().message);
    const QString memory = remembers ? runner->session() : QString();
    if (const auto kept = memory.isEmpty() ? Result<>() : store.setSession(checkout, plan.agent.name, memory); !kept)
        live->warn(u"memory"_s, Tr::tr("The agent will not remember this turn."), kept.error().message);

    auto output = runner->result();
    if (!output)
        co_return std::unexpected(withSandboxAdvice(output.error(), plan.agent, live->run().refusedHosts));
    if (plan.agent.takesTools() && !server.wasReached())
        live->warn(u"tools"_s,
                   Tr::tr("%1 never connected to the forge tools, so it could not read the forge, review or label.")
                       .arg(plan.agent.name));
    // A program that echoes its prompt must not have markers in other people's text taken for its reply.
    for (QString &message : output->messages)
        message.remove(promptWithoutMemory.trimmed()).remove(plan.seed.trimmed()).remove(checkout + u'/');
    co_return output->messages;
}

Task<TurnResult> workIn(LiveRunPtr live, ClearedPlan cleared, TurnFolder place, QString promptWithoutMemory)
{
    const RunPlan plan = cleared.plan;
    const auto tools = std::make_shared<ToolContext>(cleared.forge, cleared.poster,
                                                     plan.isAttended ? plan.snapshot->viewer : cleared.poster.user,
                                                     plan.snapshot, plan.policy, live->run().proposals);
    const auto messages = co_await converse(live, cleared, place, tools, promptWithoutMemory);
    // A call that is still on its way belongs to a turn that is over.
    const ToolContext proposed = *tools; // NOLINT(performance-unnecessary-copy-initialization)
    auto result = messages ? co_await takeChanges(live, place, proposed.proposals) : failure(messages);
    if (!result)
        co_return result;
    const bool isComment = plan.task.kind->isAboutComment();
    const auto proposals = withReply(result->proposals, *messages,
                                     {isComment ? placeOfAnswerTo(*plan.snapshot, plan.task.commentId) : PostPlace(),
                                      plan.isSoft, plan.isAttended || plan.agent.speech != AgentSpec::Speech::Acp,
                                      proposed.hasProposed || result->patch != live->run().patch, proposed.hasSpoken});
    if (!proposals)
        co_return failure(proposals);
    result->proposals = *proposals;
    for (Proposal &proposal : result->proposals) {
        maskSecrets(proposal, live->secrets());
        if (proposal.isOpen() && !proposal.secrets.isEmpty())
            live->warn(u"secret"_s, proposal.secretsText());
    }
    co_return result;
}

Task<TurnResult> prepareAndWork(LiveRunPtr live, ClearedPlan cleared, TurnFolder claimed, QString promptWithoutMemory)
{
    const auto place = co_await prepareWorktree(live, cleared, claimed);
    if (!place)
        co_return failure(place);
    const auto result = co_await workIn(live, cleared, *place, promptWithoutMemory);
    if (result)
        co_return result;
    if (const auto kept = co_await keepUnfinishedChanges(live, *place); !kept)
        live->warn(u"unfinished"_s, Tr::tr("What it changed could not be kept."), kept.error().message);
    co_return result;
}

/// For a person, a review goes into their draft, in place of the one that an earlier turn put there.
Result<> draftReview(LiveRun &live, QList<Proposal> &proposals)
{
    const auto isReview = [](Proposal::State state) {
        return [state](const Proposal &proposal) { return proposal.is<ProposedReview>() && proposal.state == state; };
    };
    if (std::ranges::none_of(proposals, isReview(Proposal::State::Waiting)))
        return {};
    const DraftStore store = draftStore(live.services(), live.run().ref);
    auto drafted = live.services().database->transaction([&] {
        const auto earlier = std::ranges::find_if(proposals, isReview(Proposal::State::Drafted));
        const auto removed = earlier == proposals.end()
            ? Result<>()
            : removeFromDraft(store, *earlier->as<ProposedReview>(), live.run().agent);
        proposals.removeIf(isReview(Proposal::State::Drafted));
        Proposal &review = *std::ranges::find_if(proposals, isReview(Proposal::State::Waiting));
        review.state = Proposal::State::Drafted;
        return removed ? addToDraft(store, *review.as<ProposedReview>(), live.run().agent) : removed;
    });
    if (drafted)
        live.step(u"draft"_s, Tr::tr("Its review is in your draft"));
    return drafted;
}

Result<> keepResult(LiveRun &live, TurnResult result, bool isAttended)
{
    if (auto drafted = isAttended ? draftReview(live, result.proposals) : Result<>(); !drafted)
        return drafted;
    return live.update([&](Run &run) {
        run.proposals = result.proposals;
        run.patch = result.patch;
    });
}

Task<> runTurn(LiveRunPtr live, ClearedPlan cleared, QString promptWithoutMemory)
{
    const auto place = co_await claimTurnFolder(live);
    const auto result = place ? co_await prepareAndWork(live, cleared, *place, promptWithoutMemory) : failure(place);
    Result<> done = result ? keepResult(*live, *result, cleared.plan.isAttended) : failure(result);
    if (done)
        done = co_await dropUnfinishedChanges(live);
    if (!done)
        done.error().message = live->secrets().masked(done.error().message);
    const bool isCancelled = !done && done.error().kind == Error::Kind::Cancelled;
    if (isCancelled)
        live->step(u"cancelled"_s, Tr::tr("This turn was cancelled"));
    else if (!done)
        live->warn(u"failed"_s, Tr::tr("This turn failed."), done.error().message);
    if (place) {
        const auto removed = co_await removeFolder(live->services().network, place->folder);
        if (removed)
            live->step(u"cleanup"_s, Tr::tr("Removed the worktree"));
        else if (removed.error().kind != Error::Kind::Cancelled)
            live->warn(u"cleanup"_s, removed.error().text());
    }
    if (const auto pruned = co_await pruneRuns(live->services());
        !pruned && pruned.error().kind != Error::Kind::Cancelled)
        live->warn(u"cleanup"_s, pruned.error().text());

    const QList<Proposal> &proposals = live->run().proposals;
    const Run::State state = std::ranges::any_of(proposals, &Proposal::isOpen) ? Run::State::Waiting
        : isCancelled                                                          ? Run::State::Cancelled
        : !done                                                                ? Run::State::Failed
        : proposals.isEmpty()                                                  ? Run::State::Silent
                                                                               : Run::State::Published;
    const auto released = live->release(state, done || isCancelled ? QString() : done.error().text());
    co_return done ? released : done;
}

} // namespace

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
    const auto id = key ? RunStore(services.database).add(run, *key) : failure(key);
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

Task<> runFirstTurn(LiveRunPtr live, ClearedPlan cleared)
{
    return runTurn(std::move(live), std::move(cleared), {});
}

Task<ClearedPlan> clearFollowUp(LiveRunPtr live, bool isAttended, BranchConsent acceptsHead)
{
    const Run run = live->run();
    if (run.seed.isEmpty())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The seed and transcript of this run were removed when you signed out."),
                          Tr::tr("Start a new run."));
    // A new reply would replace one that may be on the forge already.
    if (std::ranges::any_of(run.proposals,
                            [](const Proposal &proposal) {
                                return proposal.state == Proposal::State::Tried
                                    && proposal.kind().stage >= PublishStage::OpenIssues;
                            })
        && run.state == Run::State::Waiting)
        co_return failure(Error::Kind::Refused, Tr::tr("Something of this run may be half published."),
                          Tr::tr("Publish or discard it first."));
    const Services services = live->services();
    const auto settings = loadSettings(services, run.ref.repo);
    const auto agent = settings ? settings->program(run.agent) : failure(settings);
    const auto forge = agent ? co_await connectTo(services, run.ref.repo.server) : failure(agent);
    const auto snapshot = forge ? co_await loadSnapshot(*forge, run.ref) : failure(forge);
    if (!snapshot)
        co_return failure(snapshot);
    const auto strangers = co_await findStrangers(*forge, {*snapshot, *settings});
    if (!strangers)
        co_return failure(strangers);
    const bool staysOnHead = run.head == (*snapshot)->topic.revision().head || !run.unfinished.commit.isEmpty()
        || (run.state == Run::State::Waiting && run.open<ProposedChanges>());
    co_return co_await clearPlan(
        services,
        {.snapshot = *snapshot,
         .task = run.task,
         .policy = run.policy,
         .agent = *agent,
         .settings = *settings,
         .isAttended = isAttended,
         .isBranchAccepted = acceptsHead((*snapshot)->topic.revision().head) || (run.isBranchAccepted && staysOnHead),
         .hasOutsiders = !strangers->isEmpty(),
         .model = run.model});
}

Task<> runFollowUp(LiveRunPtr live, ClearedPlan cleared, QString message)
{
    const FollowUpPrompts prompts = buildFollowUp(live->run(), message);
    const bool wasWaiting = live->run().state == Run::State::Waiting;
    if (const auto claimed = live->claim(Run::State::Running); !claimed)
        co_return claimed;
    live->note({TranscriptEntry::Kind::Prompt, message.trimmed(), prompts.prompt, u"follow-up"_s});
    // Should this fail, so does keeping the turn's result.
    std::ignore = live->update([&](Run &run) {
        run.proposals.removeIf([&](const Proposal &proposal) { return proposal.isOpen() && !wasWaiting; });
        run.isBranchAccepted = cleared.plan.isBranchAccepted;
        run.refusedHosts.clear();
        if (!run.open<ProposedChanges>() && run.unfinished.commit.isEmpty())
            run.head = cleared.plan.snapshot->topic.revision().head;
    });
    cleared.plan.seed = prompts.prompt;
    co_return co_await runTurn(live, cleared, prompts.promptWithoutMemory);
}

} // namespace proofdeck
