#include "app/cli/command.h"
#include "app/cli/snapshotjson.h"
#include "app/cli/target.h"
#include "app/code/attributes.h"
#include "app/code/orderfiles.h"
#include "app/review/account/accounts.h"
#include "app/review/inputfile.h"
#include "app/review/load/compare.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/seenversions.h"
#include "app/review/load/topiccache.h"
#include "app/review/resolvetarget.h"
#include "app/system/console.h"
#include "models/diff/filenotice.h"
#include "models/diff/filetraits.h"

#include <QFileInfo>
#include <QJsonArray>

namespace proofdeck {

namespace {

void printComment(const QString &indent, const Comment &comment, const QString &did)
{
    console::print(indent + Tr::tr("%1 %2 (id %3)").arg(comment.author.login, did, QString::number(comment.id)));
    if (!isBlank(comment.body))
        console::printIndented(indent + "  "_L1, comment.body.trimmed());
}

void printFile(const FileDiff &file)
{
    const QString name = file.oldPath == file.path ? file.path : file.oldPath + u" → "_s + file.path;
    const QString encoding = encodingLabel(file);
    console::print(u"\n%1  (%2, +%3 -%4%5)"_s.arg(name, statusName(file.status), QString::number(file.additions),
                                                  QString::number(file.deletions),
                                                  encoding.isEmpty() ? encoding : QString(", "_L1 + encoding)));
    if (const QString notice = fileNotice(file); !notice.isEmpty())
        console::print("  "_L1 + notice);
    for (const int line : linesWithHiddenCharacters(file))
        console::print(Tr::tr("  Warning: new line %1 holds a bidirectional or invisible character.").arg(line));
    if (!showsHunks(file))
        return;
    const auto column = [](int number) { return (number > 0 ? QString::number(number) : QString()).rightJustified(5); };
    for (const Hunk &hunk : file.hunks) {
        console::print(QString(hunk.header() + u' ' + hunk.section).trimmed());
        for (int index = hunk.begin; index < hunk.end; ++index) {
            const DiffLine &line = file.lines[index];
            console::print(u"%1 %2 %3%4"_s.arg(column(line.oldNumber), column(line.newNumber), signOf(line.kind),
                                               file.text(index)));
            if (line.lacksNewline)
                console::print(Tr::tr("            \\ No newline at end of file"));
        }
    }
}

QString dismissedPhrase(Verdict verdict)
{
    return verdict == Verdict::Approve       ? Tr::tr("gave an approval that was dismissed")
        : verdict == Verdict::RequestChanges ? Tr::tr("made a request for changes that was dismissed")
                                             : Tr::tr("gave a review that was dismissed");
}

void printDiscussion(const ReviewSnapshot &snapshot, const ShowFacts &facts)
{
    QList<std::pair<Comment, QString>> entries;
    for (const Comment &comment : snapshot.discussion.comments)
        entries.append({comment, Tr::tr("commented")});
    for (const Review &review : snapshot.discussion.reviews) {
        if (review.saysSomething())
            entries.append(
                {review.summary, review.dismissed ? dismissedPhrase(review.verdict) : verdictPhrase(review.verdict)});
    }
    std::ranges::sort(entries, {}, [](const auto &entry) { return entry.first.timeOrder(); });
    if (!snapshot.local)
        entries.prepend({openingPost(snapshot.topic), Tr::tr("opened this")});
    for (const auto &[comment, did] : std::as_const(entries)) {
        console::print();
        printComment({}, comment, did);
    }
    for (const Thread &thread : snapshot.threads) {
        const std::array codeStates{QString(), Tr::tr(" [code changed]"), Tr::tr(" [code removed]")};
        console::print(Tr::tr("\nThread on %1").arg(thread.placement.range.text())
                       + (thread.placement.isOutdated() ? Tr::tr(" [outdated]") : QString())
                       + (thread.isResolved() ? Tr::tr(" [resolved]") : QString())
                       + codeStates.at(static_cast<size_t>(facts.changes.value(thread.id()).code)));
        for (const Comment &comment : thread.comments)
            printComment(u"  "_s, comment, Tr::tr("wrote"));
    }
}

void printDiff(const Diff &diff)
{
    for (const FilePtr &file : diff.files())
        printFile(*file);
}

/// The diff is of more use than its order, so a failure here is only a warning.
QCoro::Task<QJsonArray> readingOrderJson(Services services, Diff diff, GeneratedMarks generated)
{
    const auto plan = co_await orderFiles(services.network, diff, generated);
    if (!plan)
        console::warn(Tr::tr("The reading order ignores which file uses which. %1").arg(plan.error().text()));
    QStringList paths = pathsOf(inOrder(diff.files(), plan ? plan->order : readingOrder(diff, {}, generated)));
    paths.removeDuplicates();
    co_return QJsonArray::fromStringList(paths);
}

QCoro::Task<GeneratedMarks> generatedMarksOf(Services services, std::optional<FileStore> files, ReviewSnapshot snapshot)
{
    constexpr qsizetype mostFolders = 12;
    if (const auto plan = snapshot.isCached ? cachedReadingPlan(services, snapshot.topic) : std::nullopt)
        co_return plan->generated;
    if (!files || snapshot.diff.files().size() < 2)
        co_return GeneratedMarks();
    const auto marks = co_await readGeneratedMarks(services.network, *files, snapshot.topic.revision().head,
                                                   pathsOf(snapshot.diff.files()), mostFolders);
    if (!marks)
        console::warn(Tr::tr("The reading order ignores .gitattributes. %1").arg(marks.error().message));
    co_return marks.value_or(GeneratedMarks());
}

void printComparison(const Comparison &comparison)
{
    console::print(u'\n' + Tr::tr("Since your review of %1.").arg(shortCommit(comparison.scope.from)) + u' '
                   + comparison.remark());
}

Task<Comparison> compareWithReview(Services services, OpenTarget target)
{
    const auto seen = seenVersions(services, target.id);
    if (!seen)
        co_return failure(seen);
    const auto scope = sinceLastReview(*target.review.snapshot, *seen);
    if (!scope)
        co_return failure(scope);
    co_return co_await target.source->compare(target.review.snapshot, *scope);
}

Task<> show(Services services, TargetArgument argument, bool isSinceReview, bool json)
{
    const auto target = co_await openTarget(services, argument);
    if (!target)
        co_return failure(target);
    const OpenReview opened = target->review;
    ReviewSnapshot snapshot = *opened.snapshot;
    // Only so that a later edit is known as one; showing needs none of it.
    if (const auto noted = snapshot.local ? EditHistory() : noteComments(services, snapshot); !noted)
        snapshot.warnings.append(noted.error());
    Result<Comparison> comparison;
    if (isSinceReview) {
        comparison = co_await compareWithReview(services, *target);
        if (!comparison)
            co_return failure(comparison);
        snapshot.diff = comparison->diff;
    }
    const ShowFacts facts = co_await loadShowFacts(services, opened.snapshot, target->files);
    if (json) {
        QJsonObject object = snapshotJson(snapshot, facts);
        const GeneratedMarks generated = co_await generatedMarksOf(services, target->files, snapshot);
        object.insert(u"reading_order"_s, co_await readingOrderJson(services, snapshot.diff, generated));
        if (isSinceReview)
            object.insert(u"since"_s,
                          QJsonObject{{u"head"_s, comparison->scope.from},
                                      {u"base"_s, comparison->scope.fromBase.branch},
                                      {u"rebased"_s, comparison->isRebased},
                                      {u"conflicts"_s, QJsonArray::fromStringList(comparison->conflicts)}});
        console::printJson(QJsonDocument(object));
    } else {
        printHeading(snapshot, facts);
        printDiscussion(snapshot, facts);
        if (isSinceReview)
            printComparison(*comparison);
        printDiff(snapshot.diff);
    }
    if (const auto noted = noteSeen(services, target->id, snapshot); !noted)
        console::warn(Tr::tr("It could not be recorded that you saw this version. %1").arg(noted.error().text()));
    if (opened.recovered > 0)
        console::warn(Tr::tr("Your earlier post did arrive, so it was removed from the draft."));
    for (const QString &notice : opened.notices)
        console::warn(notice);
    for (const Error &warning : snapshot.warnings)
        console::warn(warning.text());
    co_return Result<>();
}

CommandJob prepareShow(const Arguments &arguments)
{
    return [target = readTarget(arguments, arguments.words({Tr::tr("target")}).first()),
            isSinceReview = arguments.has(u"since-review"_s), json = arguments.has(u"json"_s)](
               const Services &services) { return show(services, target, isSinceReview, json); };
}

} // namespace

Command showCommand()
{
    return {
        u"show"_s,
        Tr::tr("Print a pull request with its threads and diff, an issue, the work in a checkout, or a patch file."),
        {u"TARGET [--since-review] [--base REF]"_s},
        {u"https://git.example.org/acme/parser/pulls/7"_s, u"'acme/parser#7' --since-review --json"_s,
         u". --base develop"_s, u"fix.patch"_s},
        {{u"since-review"_s, Tr::tr("Only what the author changed since your last review.")}, baseOption()},
        prepareShow};
}

} // namespace proofdeck
