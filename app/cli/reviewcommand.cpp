#include "app/cli/command.h"
#include "app/cli/snapshotjson.h"
#include "app/cli/target.h"
#include "app/review/inputfile.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/seenversions.h"
#include "app/review/local/rounds.h"
#include "app/review/place.h"
#include "app/review/resolvetarget.h"
#include "app/review/send/submit.h"
#include "app/system/console.h"
#include "models/rules/reviewinput.h"
#include "models/rules/roundtext.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace proofdeck {

namespace {

struct ReviewRequest
{
    TargetArgument target;
    std::optional<Verdict> verdict;
    std::optional<QString> summary;
    std::optional<QString> inputPath;
    bool unplacedToSummary = false;
    bool publishPending = false;
    bool dryRun = false;
    bool json = false;
    /// The head that the review is meant for, or the start of its id.
    std::optional<QString> head;
};

Result<ReviewInput> readReviewInput(const std::optional<QString> &path)
{
    if (!path)
        return {};
    const auto bytes = readInputFile(*path);
    return bytes ? parseReviewInput(*bytes) : failure(bytes);
}

/// Options win over the input, and the input over the stored draft.
Task<ReviewPlan> planRequest(std::optional<FileStore> files, OpenReview opened, ReviewRequest request,
                             ReviewInput input)
{
    ReviewPlan plan = planOf(opened.draft, opened.placements);
    plan.verdict = request.verdict.value_or(input.verdict.value_or(plan.verdict));
    plan.summary = request.summary.value_or(input.summary.value_or(plan.summary));
    plan.unplacedToSummary = request.unplacedToSummary;
    plan.publishPending = request.publishPending;
    QStringList outside;
    for (const OutgoingComment &comment : std::as_const(input.comments)) {
        const auto placed = co_await commentOnLines(files, opened.snapshot, comment.range, comment.body);
        if (!placed)
            co_return failure(placed);
        // A program that names a line outside the diff has more likely miscounted than meant it.
        if (!placed->fits() && !request.unplacedToSummary)
            outside.append(explainUnplaced(opened.snapshot->diff, placed->placement));
        plan.comments.append(*placed);
    }
    if (!outside.isEmpty())
        co_return failure(Error::Kind::UnplacedComment, outside.join(u'\n'));
    co_return plan;
}

/// A verdict is about the code that was shown.
Result<> requireIntendedHead(const Services &services, const ReviewSnapshot &snapshot, const ReviewRequest &request,
                             Verdict verdict)
{
    if (auto named = snapshot.topic.pull && request.head ? requireNamedHead(snapshot, *request.head) : Result<>();
        !named)
        return named;
    if (verdict != Verdict::Approve)
        return request.inputPath && !request.head ? warnOfUnseenLines(services, snapshot) : Result<>();
    auto seen = requireSeen(services, snapshot);
    if (!seen && seen.error().kind == Error::Kind::HeadMoved)
        seen.error().advice = Tr::tr("Nothing was sent. Look at it with “show”, and approve again.");
    return seen;
}

Result<> printDryRun(const ReviewSnapshot &snapshot, const ReviewPlan &plan, bool json)
{
    const auto review = previewReview(snapshot, plan);
    if (!review)
        return failure(review);

    if (json) {
        QJsonArray comments;
        for (const auto &[range, body, formerPath] : review->comments) {
            QJsonObject entry = rangeJson(range);
            entry.insert(u"body"_s, body);
            comments.append(entry);
        }
        console::printJson(QJsonDocument(QJsonObject{{u"id"_s, QJsonValue()},
                                                     {u"verdict"_s, verdictName(review->verdict)},
                                                     {u"url"_s, QJsonValue()},
                                                     {u"head"_s, review->head},
                                                     {u"body"_s, review->body},
                                                     {u"comments"_s, comments}}));
        return {};
    }
    console::print(Tr::tr("Would submit %1 on %2 at %3.")
                       .arg(verdictName(review->verdict), snapshot.topic.ref.label(), shortCommit(review->head)));
    console::printIndented(u"  "_s, review->body);
    for (const auto &[range, body, formerPath] : review->comments) {
        console::print(range.text());
        console::printIndented(u"  "_s, body);
    }
    return {};
}

/// For a checkout or a patch file, where it ends the round and sends nothing.
Task<> printRound(Services services, ReviewId id, ReviewRequest request, ReviewInput input)
{
    const auto target = co_await openTarget(services, id);
    if (!target)
        co_return failure(target);
    const SnapshotPtr snapshot = target->review.snapshot;
    const auto plan = co_await planRequest(target->files, target->review, request, input);
    if (!plan)
        co_return failure(plan);
    if (const auto intended = requireIntendedHead(services, *snapshot, request, plan->verdict); !intended)
        co_return intended;
    for (const Error &warning : snapshot->warnings)
        console::warn(warning.text());

    auto round = previewRound(*snapshot, *plan);
    if (!request.dryRun)
        round = co_await endRound(services, snapshot, *plan);
    if (!round)
        co_return failure(round);
    if (request.json)
        console::printJson(QJsonDocument(roundJson(*round)));
    else
        console::printExactly(roundMarkdown(*round, reviewTitle(id)));
    co_return Result<>();
}

Task<> sendReview(Services services, ReviewRequest request)
{
    const auto input = readReviewInput(request.inputPath);
    if (!input)
        co_return failure(input);
    const auto id = resolveArgument(services, request.target.text, request.target.base);
    if (!id)
        co_return failure(id);
    if (!id->topic())
        co_return co_await printRound(services, *id, request, *input);

    const auto topic = co_await connectToTopic(services, request.target.text);
    if (!topic)
        co_return failure(topic);
    const auto opened = co_await openForSending(services, topic->forge, topic->ref);
    if (!opened)
        co_return failure(opened);
    const auto plan = co_await planRequest(forgeFiles(topic->forge, topic->ref.repo), *opened, request, *input);
    if (!plan)
        co_return failure(plan);
    if (const auto intended = requireIntendedHead(services, *opened->snapshot, request, plan->verdict); !intended)
        co_return intended;
    for (const auto &[comment, placement] : plan->comments) {
        if (!placement.isOutdated() && placement.range != comment.anchor.range)
            console::warn(Tr::tr("The comment on %1 follows its code to %2.")
                              .arg(comment.anchor.range.text(), placement.range.text()));
    }
    for (const DraftComment &comment : opened->draft.comments) {
        if (opened->draft.isUnfinished(comment))
            console::warn(Tr::tr("The comment on %1 is still open in the window, and goes as it stands.")
                              .arg(comment.anchor.range.text()));
    }
    if (request.dryRun)
        co_return printDryRun(*opened->snapshot, *plan, request.json);

    const auto receipt = co_await submitReview(services, opened->snapshot, *plan);
    if (!receipt)
        co_return failure(receipt);
    std::ranges::for_each(receipt->notices, console::warn);
    if (receipt->arrivedEarlier)
        console::warn(Tr::tr("An earlier attempt had arrived, so this review was not sent again."));
    if (request.json)
        console::printJson(QJsonDocument(QJsonObject{
            {u"id"_s, receipt->id}, {u"verdict"_s, verdictName(plan->verdict)}, {u"url"_s, receipt->url.toString()}}));
    else
        console::print(Tr::tr("Submitted %1: %2").arg(verdictName(plan->verdict), receipt->url.toString()));
    co_return Result<>();
}

/// Where the way on is an option of this command, names it.
Task<> withOptionAdvice(Task<> task)
{
    auto result = co_await task;
    if (!result && result.error().kind == Error::Kind::UnplacedComment)
        result.error().advice = Tr::tr("Nothing was posted. Move the comment, discard it with “draft discard --id”, "
                                       "or pass --misfits-to-summary to put it in the summary with a link.");
    if (!result && result.error().kind == Error::Kind::PendingReview)
        result.error().advice =
            Tr::tr("Nothing was posted. Finish or discard it in the browser, or pass --publish-pending.");
    if (!result && result.error().kind == Error::Kind::Withdrawn)
        result.error().advice =
            Tr::tr("Look at it with “show”, and run this again. What you gave with --body or --input was not stored.");
    co_return result;
}

CommandJob prepareReview(const Arguments &arguments)
{
    const auto event = arguments.optional(u"event"_s);
    const ReviewRequest request{readTarget(arguments, arguments.words({Tr::tr("target")}).first()),
                                event ? parseVerdict(*event) : std::nullopt,
                                arguments.optional(u"body"_s),
                                arguments.optional(u"input"_s),
                                arguments.has(u"misfits-to-summary"_s),
                                arguments.has(u"publish-pending"_s),
                                arguments.has(u"dry-run"_s),
                                arguments.has(u"json"_s),
                                readHead(arguments)};
    if (request.target.text == "-"_L1 && request.inputPath == "-"_L1)
        throw UsageError{Tr::tr("Standard input cannot be both the diff and --input.")};
    if (event && !request.verdict)
        throw UsageError{Tr::tr("--event is APPROVE, REQUEST_CHANGES or COMMENT, not “%1”.").arg(*event)};
    return [=](const Services &services) { return withOptionAdvice(sendReview(services, request)); };
}

} // namespace

Command reviewCommand()
{
    return {
        u"review"_s,
        Tr::tr("Submit your draft, and any comments given as JSON, as one review. For a folder or a patch file, print "
               "it."),
        {u"TARGET [--event E] [--body T] [--input FILE|-] [--head SHA] [--dry-run]"_s},
        {u"'acme/parser#7' --event approve"_s, u"'acme/parser#7' --event request-changes --body 'See the notes.'"_s,
         u"'acme/parser#7' --input review.json --dry-run"_s, u". --event request-changes"_s},
        {{u"event"_s,
          Tr::tr("APPROVE, REQUEST_CHANGES or COMMENT. The default is the draft's verdict, or else COMMENT."), u"E"_s},
         {u"body"_s, Tr::tr("The summary, in Markdown."), u"T"_s},
         {u"input"_s, Tr::tr("{event, body, comments: [{path, line, side?, start_line?, body}]}"), u"FILE"_s},
         {u"head"_s, Tr::tr("Send nothing unless this commit is the pull request's head."), u"SHA"_s},
         {u"misfits-to-summary"_s,
          Tr::tr("Put comments whose code changed, or --input's outside the diff, into the summary.")},
         {u"publish-pending"_s, Tr::tr("Also publish the review that you left pending in the browser.")},
         {u"dry-run"_s, Tr::tr("Check and print the review; send nothing.")},
         baseOption()},
        prepareReview};
}

} // namespace proofdeck
