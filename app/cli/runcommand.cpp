#include "app/automation/publish/publish.h"
#include "app/automation/run/followupturn.h"
#include "app/automation/run/sandboxing.h"
#include "app/automation/taskfacts.h"
#include "app/automation/watch/queue.h"
#include "app/cli/command.h"
#include "app/cli/runoutput.h"
#include "app/cli/taskoptions.h"
#include "app/review/send/relabel.h"
#include "app/store/jobstore.h"
#include "app/system/console.h"
#include "app/system/stopsignal.h"
#include "app/system/terminal.h"
#include "models/domain/runjson.h"
#include "models/rules/approval.h"

#include <QSocketNotifier>

namespace proofdeck {

namespace {

struct RunOptions
{
    bool agrees = false;
    bool trustsBranch = false;
    bool json = false;
};

struct NewRun
{
    QString target;
    AgentTask task;
    QString agent;
    QString instruction;
    /// From the queue.
    std::optional<Job> job;
    QString model;
};

/// The run goes on meanwhile: its time limit, and the agent's other tool calls.
void askPermission(LiveRun *live, QObject *receiver)
{
    if (live->questions().isEmpty() || receiver->findChild<QSocketNotifier *>())
        return;
    const PermissionRequest question = live->questions().first();
    const QString detail =
        question.detail.isEmpty() || question.detail == question.title ? QString() : question.detail + u'\n';
    console::warn(Tr::tr("The agent asks: %1\n%2Allow it? [y/N]").arg(question.title, detail));
    const auto takeAnswer = [=] {
        live->answer(question.id, question.once(console::ask({}, false).startsWith(u'y', Qt::CaseInsensitive)));
        askPermission(live, receiver);
    };
    if (!console::isInteractive()) {
        takeAnswer();
        return;
    }
    QSocketNotifier *input = watchStandardInput(receiver);
    QObject::connect(input, &QSocketNotifier::activated, receiver, [=] {
        input->setEnabled(false);
        input->setParent(nullptr);
        input->deleteLater();
        takeAnswer();
    });
}

/// Watches the run for as long as it lives.
std::unique_ptr<QObject> attend(const LiveRunPtr &live, const RunOptions &options)
{
    auto receiver = std::make_unique<QObject>();
    reportProgress(live, receiver.get(), options.json);
    if (!options.agrees)
        QObject::connect(
            live.get(), &LiveRun::asked, receiver.get(),
            [run = live.get(), owner = receiver.get()] { askPermission(run, owner); }, Qt::QueuedConnection);
    return receiver;
}

/// Whether to ask once more, now with the branch accepted. Without that, the error gets its advice.
bool acceptsBranch(Result<CheckedPlan> &checked, const RunOptions &options)
{
    if (checked || checked.error().kind != Error::Kind::NeedsConsent)
        return false;
    checked.error().advice = Tr::tr("If you have read them, pass --trust-branch.");
    return !options.agrees && console::confirm(checked.error().message + u' ' + Tr::tr("Run it all the same?"));
}

Result<> choose(LiveRun &live)
{
    console::warn(u'\n' + proposalsText(live.run()) + u'\n');
    const QString answer = console::choose(Tr::tr("Publish what the agent proposes? [y]es, [n]ot now, or [c]hoose:"));
    if (answer != u'y' && answer != u'c')
        return failure(Error::Kind::NeedsConsent, Tr::tr("Nothing was published."));
    for (const Proposal &proposal : QList(live.run().proposals)) {
        if (answer != u'c' || !proposal.isOpen())
            continue;
        if (auto amended =
                live.amend(proposal.key, console::confirm(proposal.title().simplified() + u'?'), proposal.body());
            !amended)
            return amended;
    }
    return {};
}

/// Empty if the run has nothing to go on with.
QString nextCommand(const Run &run)
{
    const Proposal *changes = run.open<ProposedChanges>();
    const bool waits = run.state == Run::State::Waiting;
    if (!run.unfinished.commit.isEmpty() || (waits && changes && !changes->secrets.isEmpty()))
        return Tr::tr("To go on: proofdeck-cli run --follow-up %1 --message TEXT").arg(run.id);
    return waits ? Tr::tr("To go on: proofdeck-cli run --resume %1").arg(run.id) : QString();
}

Result<> report(const Run &run, Result<> outcome, const RunOptions &options)
{
    if (options.json) {
        console::printJson(QJsonDocument(runJson(run)));
    } else if (outcome) {
        console::print(run.isQuestion() ? run.exchanges.last().answer : runLine(run));
        for (const Proposal &proposal : run.proposals) {
            const auto *review = proposal.as<ProposedReview>();
            if (review && proposal.state == Proposal::State::Drafted)
                console::print(
                    Tr::tr("  Its review, as %1, is in your draft: see “draft list”, and send it with “review”.")
                        .arg(verdictName(review->verdict)));
            else if (!proposal.isOpen())
                console::print(u"  %1: %2"_s.arg(proposal.title().simplified(), proposal.url.toString()));
        }
    }
    for (const QString &note : {usageLine(run), refusalsText(run)}) {
        if (!options.json && !note.isEmpty())
            console::warn(note);
    }
    if (!outcome)
        outcome.error().advice = QString(outcome.error().advice + u' ' + nextCommand(run)).trimmed();
    return outcome;
}

Task<> approveAndPublish(LiveRunPtr live, RunOptions options)
{
    const bool waits = live->run().state == Run::State::Waiting;
    if (const QString findings = secretFindings(live->run()); waits && options.agrees && !findings.isEmpty())
        co_return failure(Error::Kind::NeedsConsent, findings, Tr::tr("A person must look at it, without --yes."));
    if (waits && !options.agrees) {
        if (const auto chosen = choose(*live); !chosen)
            co_return chosen;
    }
    co_return co_await publishRun(live);
}

Task<> finishTurn(LiveRunPtr live, Task<> turn, RunOptions options)
{
    auto stopper = std::make_unique<QObject>();
    onStopSignal(stopper.get(), [run = live.get()] { run->cancel(); });
    auto outcome = co_await turn;
    stopper.reset();
    if (const QString reason = reasonForApproval(live->run()); outcome && options.agrees && !reason.isEmpty())
        outcome = failure(Error::Kind::NeedsConsent, reason + u' ' + Tr::tr("Nothing was published."));
    if (outcome && live->run().state == Run::State::Waiting)
        outcome = co_await approveAndPublish(live, options);
    co_return report(live->run(), outcome, options);
}

Task<> resumeRun(Services services, qint64 id, RunOptions options)
{
    const auto live = co_await openRun(services, id);
    if (!live)
        co_return failure(live);
    const auto watcher = attend(*live, options);
    const auto outcome = co_await approveAndPublish(*live, options);
    co_return report((*live)->run(), outcome, options);
}

Task<> dropRun(Services services, qint64 id, RunOptions options)
{
    const auto live = co_await openRun(services, id);
    if (!live)
        co_return failure(live);
    const auto outcome = co_await discardRun(*live);
    co_return report((*live)->run(), outcome, options);
}

BranchConsent trusting(bool trusts)
{
    return [trusts](const QString &) { return trusts; };
}

Task<> continueRun(Services services, qint64 id, QString message, RunOptions options)
{
    const auto live = co_await openRun(services, id);
    if (!live)
        co_return failure(live);
    auto checked = co_await checkFollowUp(*live, !options.agrees, trusting(options.trustsBranch));
    if (acceptsBranch(checked, options))
        checked = co_await checkFollowUp(*live, true, trusting(true));
    if (!checked)
        co_return failure(checked);
    const auto watcher = attend(*live, options);
    co_return co_await finishTurn(*live, runFollowUp(*live, *checked, message), options);
}

Task<> startRun(Services services, NewRun wanted, RunOptions options)
{
    const auto loaded = co_await loadRuleContextForSeed(services, wanted.target);
    if (!loaded)
        co_return failure(loaded);
    const TopicRef ref = loaded->ruleContext.snapshot->topic.ref;
    // Whoever repeats a command that stopped half way means it to finish, and not to do everything twice.
    const auto earlierRuns = listRuns(services, ref);
    if (!earlierRuns)
        co_return failure(earlierRuns);
    for (const Run &earlier : *earlierRuns) {
        if (!wanted.job && earlier.task == wanted.task && earlier.state == Run::State::Waiting && earlier.wasTried()) {
            if (!earlier.seed.contains(wanted.instruction.trimmed())
                || (!wanted.agent.isEmpty() && wanted.agent.compare(earlier.agent, Qt::CaseInsensitive) != 0))
                co_return failure(Error::Kind::Conflict,
                                  Tr::tr("Run %1, on the same request, is half published.").arg(earlier.id),
                                  Tr::tr("First: run --resume %1, or run --discard %1").arg(earlier.id));
            if (!options.json)
                console::warn(
                    Tr::tr("Going on with run %1, whose publishing stopped. To start afresh, first: run --discard %1")
                        .arg(earlier.id));
            co_return co_await resumeRun(services, earlier.id, options);
        }
        // A script that retries on a failure would pay for the same result again.
        if (options.agrees && !wanted.job && earlier.task == wanted.task && earlier.state == Run::State::Waiting
            && !reasonForApproval(earlier).isEmpty())
            co_return failure(Error::Kind::NeedsConsent,
                              Tr::tr("Run %1, on the same request, waits for a person.").arg(earlier.id),
                              Tr::tr("First: run --resume %1, or run --discard %1").arg(earlier.id));
    }

    const auto facts = co_await loadTaskFacts(services, loaded->forge, loaded->ruleContext.snapshot, wanted.task);
    if (!facts)
        co_return failure(facts);
    SeedRequest request = loaded->ruleContext.seedRequest(wanted.task, *facts, wanted.agent);
    request.instruction = wanted.instruction;
    if (wanted.job)
        request = seedRequestFor(*wanted.job, request);
    auto plan = planRun(loaded->ruleContext, request, wanted.agent);
    if (!plan)
        co_return failure(plan);
    // Before the question, so that nobody reads a seed that cannot run.
    plan = co_await checkOnThisMachine(services, *plan);
    if (!plan)
        co_return failure(plan);
    if (!options.agrees
        && !console::confirm(plan->seed + u'\n' + sandboxAccessText(services, plan->agent, plan->task) + u'\n'
                             + Tr::tr("Run %1 with this prompt?").arg(plan->agent.name)))
        co_return failure(Error::Kind::NeedsConsent, Tr::tr("Nothing was sent."), Tr::tr("Answer y, or pass --yes."));
    plan->model = wanted.model;
    plan->isAttended = !options.agrees;
    plan->isBranchAccepted = options.trustsBranch;
    auto checked = co_await checkPlan(services, *plan);
    if (acceptsBranch(checked, options)) {
        plan->isBranchAccepted = true;
        checked = co_await checkPlan(services, *plan);
    }
    if (!checked)
        co_return failure(checked);
    const auto live = createRunFor(services, checked->plan, wanted.job);
    if (!live)
        co_return failure(live);
    const auto watcher = attend(*live, options);
    co_return co_await finishTurn(*live, runFirstTurnFor(*live, *checked, wanted.job), options);
}

Task<> startJob(Services services, qint64 id, NewRun wanted, RunOptions options)
{
    const auto job = JobStore(services.database).load(id);
    if (!job)
        co_return failure(job);
    wanted.target = job->ref.key();
    wanted.task = job->wake.task;
    wanted.job = *job;
    co_return co_await startRun(services, wanted, options);
}

CommandJob prepareRun(const Arguments &arguments)
{
    const RunOptions options{arguments.has(u"yes"_s), arguments.has(u"trust-branch"_s), arguments.has(u"json"_s)};
    const QString choice =
        arguments.oneOf(runKindOptionNames() + QStringList{u"resume"_s, u"follow-up"_s, u"discard"_s, u"job"_s});
    const QString model = arguments.optional(u"model"_s).value_or(QString());
    if (runKindOptionNames().contains(choice)) {
        const NewRun wanted{arguments.words({Tr::tr("target")}).first(),
                            readAgentTask(arguments),
                            arguments.optional(u"agent"_s).value_or(QString()),
                            arguments.optional(u"instruction"_s).value_or(QString()),
                            std::nullopt,
                            model};
        return [=](const Services &services) { return startRun(services, wanted, options); };
    }
    std::ignore = arguments.words({});
    const qint64 id = arguments.number(choice, 1, std::numeric_limits<qint64>::max());
    if (choice == "job"_L1) {
        const NewRun wanted{.agent = arguments.optional(u"agent"_s).value_or(QString()),
                            .instruction = arguments.optional(u"instruction"_s).value_or(QString()),
                            .model = model};
        return [=](const Services &services) { return startJob(services, id, wanted, options); };
    }
    if (choice != "follow-up"_L1)
        return [=](const Services &services) {
            return (choice == "resume"_L1 ? resumeRun : dropRun)(services, id, options);
        };
    const QString message = arguments.required(u"message"_s);
    if (isBlank(message))
        throw UsageError{Tr::tr("--message is empty.")};
    return [=](const Services &services) { return continueRun(services, id, message, options); };
}

} // namespace

Command runCommand()
{
    return {
        u"run"_s,
        Tr::tr("Run the agent in its sandbox. Shows the seed (the agent's exact prompt) and asks before starting, and "
               "again before publishing."),
        {u"TARGET %1 [--agent NAME] [--model M] [--instruction T] [--yes] [--trust-branch]"_s.arg(agentTaskUsage()),
         u"--job JOB [--agent NAME] [--model M] [--instruction T] [--yes] [--trust-branch]"_s,
         u"--resume RUN [--yes]"_s, u"--follow-up RUN --message T [--yes] [--trust-branch]"_s, u"--discard RUN"_s},
        {u"'acme/parser#7' --comment 412"_s, u"'acme/parser#9' --triage --agent opencode --yes"_s,
         u"'acme/parser#7' --address"_s, u"'acme/parser#9' --implement"_s,
         u"--follow-up 12 --message 'Add a test too.'"_s},
        agentTaskOptions()
            + QList<QCommandLineOption>{{u"yes"_s,
                                         Tr::tr("Ask nothing. Start the agent, and allow and publish whatever an "
                                                "unattended run would. With --resume, it is your approval.")},
                                        {u"model"_s, Tr::tr("One of the models that the agent offers."), u"M"_s},
                                        {u"trust-branch"_s,
                                         Tr::tr("Run on a fork's or a stranger's branch, whose files can run code.")},
                                        {u"job"_s, Tr::tr("Start this job from the queue."), u"JOB"_s},
                                        {u"resume"_s, Tr::tr("Approve and publish what this run proposes."), u"RUN"_s},
                                        {u"follow-up"_s, Tr::tr("Continue this run's conversation."), u"RUN"_s},
                                        {u"message"_s, Tr::tr("What to say in the follow-up."), u"T"_s},
                                        {u"discard"_s, Tr::tr("Discard what this run proposes."), u"RUN"_s}},
        prepareRun};
}

} // namespace proofdeck
