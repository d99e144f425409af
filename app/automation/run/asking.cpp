#include "app/automation/run/asking.h"

#include "app/automation/run/createrun.h"
#include "app/automation/run/pruneruns.h"
#include "app/review/account/ownership.h"
#include "app/review/place.h"
#include "app/review/settingsfile.h"
#include "models/diff/listing.h"
#include "models/diff/placement.h"

namespace proofdeck {

QuestionStore questionStore(const Services &services, const ReviewId &id)
{
    return {services.database, ownKey(services, id)};
}

Task<QuestionSubject> readQuestionSubject(FileStore files, SnapshotPtr snapshot, Question question)
{
    if (question.isAboutWholeChange())
        co_return QuestionSubject{question};
    const Revision revision = snapshot->topic.revision();
    const QList<LineAnchor> anchors{question.anchor};
    const auto placed = co_await placeAnchors(files, revision, snapshot->diff, anchors);
    if (!placed)
        co_return failure(placed);
    QuestionSubject subject{question, placed->first()};
    const LineRange range = subject.placement.range;
    if (range.isWholeFile() || subject.placement.isOutdated())
        co_return subject;

    const FilePtr changed = snapshot->diff.find(range.path, range.side);
    const auto content =
        co_await files.read(commitOf(revision, range.side), changed ? changed->pathOn(range.side) : range.path);
    // The seed then quotes the excerpt. A submodule has lines in a diff, and no file.
    if (!content && (content.error().kind == Error::Kind::NotFound || content.error().kind == Error::Kind::TooLarge))
        co_return subject;
    if (!content)
        co_return failure(content);
    const FilePtr whole = listingOf(range.path, range.side, *content, {}, {});
    for (int index = 0; index < std::ssize(whole->lines); ++index)
        subject.fileLines.append(whole->text(index));
    co_return subject;
}

Result<RunPlan> planQuestion(const Services &services, const SnapshotPtr &snapshot, const QuestionSubject &subject,
                             const QString &words, const QString &agentName)
{
    const auto settings = loadSettings(services, snapshot->topic.ref.repo);
    if (!settings)
        return failure(settings);
    const auto seed = buildQuestionSeed(*snapshot, subject, privateSeedRequest(*settings, agentName, words));
    if (!seed)
        return failure(seed);
    auto plan = planPrivateRun(snapshot, *settings, {.kind = runkinds::question(), .questionId = subject.question.id},
                               *seed, agentName);
    if (plan)
        plan->question = words.trimmed();
    return plan;
}

Result<LiveRunPtr> createQuestionRun(const Services &services, const RunPlan &plan)
{
    Result<LiveRunPtr> live;
    const auto stored = services.database->transaction([&]() -> Result<> {
        live = createRun(services, plan);
        if (!live)
            return failure(live);
        return questionStore(services, plan.snapshot->id()).setRun(plan.task.questionId, (*live)->run().id);
    });
    return stored ? live : failure(stored);
}

Task<> removeQuestion(Services services, ReviewId id, Question question)
{
    Result<Run> run;
    if (question.runId != 0)
        run = loadRunOutcome(services, question.runId);
    if (!run)
        co_return failure(run);
    if (question.runId != 0 && run->isBusy())
        co_return failure(Error::Kind::Conflict, Tr::tr("The agent is still answering."), Tr::tr("Stop it first."));
    const auto removed = services.database->transaction([&] {
        const auto closed = draftStore(services, id).removeText(question.slot());
        return closed ? questionStore(services, id).remove(question.id) : closed;
    });
    if (!removed || question.runId == 0)
        co_return removed;
    co_return co_await removeRun(services, *run);
}

} // namespace proofdeck
