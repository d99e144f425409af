#include "app/automation/run/asking.h"
#include "app/automation/run/runturn.h"
#include "app/automation/run/sandboxing.h"
#include "app/cli/runoutput.h"
#include "app/cli/target.h"
#include "app/review/place.h"
#include "app/system/console.h"
#include "app/system/stopsignal.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace proofdeck {

namespace {

struct AskRequest
{
    TargetArgument target;
    /// Absent for the whole change.
    std::optional<LineRange> lines;
    QString question;
    QString agent;
    bool agrees = false;
    bool trustsBranch = false;
    bool onlyShowsSeed = false;
    bool json = false;
};

Task<QuestionSubject> findSubject(OpenTarget target, std::optional<LineRange> lines)
{
    const SnapshotPtr snapshot = target.review.snapshot;
    if (!snapshot->topic.pull)
        co_return failure(Error::Kind::BadInput, runkinds::question()->texts.wrongTopic.arg(target.id.label()));
    Question question;
    if (lines) {
        const auto placed = co_await commentOnLines(target.files, snapshot, *lines, {});
        if (!placed)
            co_return failure(placed);
        question.anchor = placed->comment.anchor;
    }
    co_return co_await readQuestionSubject(*target.files, snapshot, question);
}

Task<CheckedPlan> agreeOnPlan(Services services, RunPlan planned, AskRequest request)
{
    auto plan = co_await checkOnThisMachine(services, planned);
    if (!plan)
        co_return failure(plan);
    if (!request.agrees
        && !console::confirm(plan->seed + u'\n' + sandboxAccessText(services, plan->agent, plan->task) + u'\n'
                             + Tr::tr("Run %1 with this prompt?").arg(plan->agent.name)))
        co_return failure(Error::Kind::NeedsConsent, Tr::tr("Nothing was sent."), Tr::tr("Answer y, or pass --yes."));
    plan->isBranchAccepted = request.trustsBranch;
    auto checked = co_await checkPlan(services, *plan);
    if (!checked && checked.error().kind == Error::Kind::NeedsConsent)
        checked.error().advice = Tr::tr("If you have read them, pass --trust-branch.");
    co_return checked;
}

Task<> askAgent(Services services, AskRequest request)
{
    const auto target = co_await openTarget(services, request.target);
    if (!target)
        co_return failure(target);
    const auto subject = co_await findSubject(*target, request.lines);
    if (!subject)
        co_return failure(subject);
    const auto plan = planQuestion(services, target->review.snapshot, *subject, request.question, request.agent);
    if (!plan)
        co_return failure(plan);
    if (request.onlyShowsSeed) {
        if (request.json)
            console::printJson(QJsonDocument(QJsonObject{{u"seed"_s, plan->seed}}));
        else
            console::printExactly(plan->seed);
        co_return Result<>();
    }
    auto checked = co_await agreeOnPlan(services, *plan, request);
    if (!checked)
        co_return failure(checked);

    const auto questionId = questionStore(services, target->id).add(subject->question);
    if (!questionId)
        co_return failure(questionId);
    checked->plan.task.questionId = *questionId;
    const auto live = createQuestionRun(services, checked->plan);
    if (!live)
        co_return failure(live);
    QObject watcher;
    reportProgress(*live, &watcher, request.json);
    onStopSignal(&watcher, [run = live->get()] { run->cancel(); });
    const auto outcome = co_await runTurn(*live, *checked);

    const Run run = (*live)->run();
    if (const QString refusals = refusalsText(run); !refusals.isEmpty() && !request.json)
        console::warn(refusals);
    if (!outcome)
        co_return outcome;
    const QString answer = run.exchanges.last().answer;
    if (request.json) {
        console::printJson(QJsonDocument(QJsonObject{{u"answer"_s, answer}, {u"run"_s, run.id}}));
    } else {
        console::print(answer);
        console::warn(Tr::tr("To go on: proofdeck-cli run --follow-up %1 --message TEXT").arg(run.id));
    }
    co_return Result<>();
}

CommandJob prepareAsk(const Arguments &arguments)
{
    const bool namesLines = arguments.has(u"path"_s) || arguments.has(u"line"_s) || arguments.has(u"start-line"_s);
    const AskRequest request{readTarget(arguments, arguments.words({Tr::tr("target")}).first()),
                             namesLines ? std::optional(readLines(arguments)) : std::nullopt,
                             arguments.required(u"question"_s),
                             arguments.optional(u"agent"_s).value_or(QString()),
                             arguments.has(u"yes"_s),
                             arguments.has(u"trust-branch"_s),
                             arguments.has(u"dry-run"_s),
                             arguments.has(u"json"_s)};
    if (isBlank(request.question))
        throw UsageError{Tr::tr("--question is empty.")};
    return [request](const Services &services) { return askAgent(services, request); };
}

} // namespace

Command askCommand()
{
    return {u"ask"_s,
            Tr::tr("Ask the agent about some lines, a file or the whole change. Nothing is posted or changed."),
            {u"TARGET [--path P [--line N] [--start-line N]] --question T [--yes]"_s},
            {u". --path src/config.cpp --line 19 --question 'Can this be null?'"_s,
             u"'acme/parser#7' --question 'What does this change do?' --yes"_s},
            lineOptions()
                + QList<QCommandLineOption>{{u"question"_s, Tr::tr("Your question."), u"T"_s},
                                            {u"agent"_s,
                                             Tr::tr("Use this agent from the settings, instead of the default one."),
                                             u"NAME"_s},
                                            {u"yes"_s, Tr::tr("Do not show the prompt and ask first.")},
                                            {u"trust-branch"_s,
                                             Tr::tr("Also on a branch of someone without write access.")},
                                            {u"dry-run"_s, Tr::tr("Print the prompt, and run nothing.")},
                                            baseOption()},
            prepareAsk};
}

} // namespace proofdeck
