#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/snapshotjson.h"
#include "app/code/attributes.h"
#include "app/code/orderfiles.h"
#include "app/review/account/accounts.h"
#include "app/review/inputfile.h"
#include "app/review/load/compare.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/seenversions.h"
#include "app/review/load/topiccache.h"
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

void printHeading(const ReviewSnapshot &snapshot)
{
    const Topic &topic = snapshot.topic;
    console::print(u"%1  %2  [%3]"_s.arg(topic.ref.label(), topic.title, stateName(topic.state)));
    if (topic.pull)
        console::print(Tr::tr("%1 into %2, at %3. %4.")
                           .arg(topic.pull->headBranch, topic.pull->baseBranch, shortCommit(topic.revision().head),
                                summariseChecks(snapshot.checks).second));
    QStringList labels;
    for (const Label &label : topic.labels)
        labels.append(label.name);
    if (!labels.isEmpty())
        console::print(Tr::tr("Labels: %1").arg(labels.join(", "_L1)));
}

QString dismissedPhrase(Verdict verdict)
{
    return verdict == Verdict::Approve       ? Tr::tr("gave an approval that was dismissed")
        : verdict == Verdict::RequestChanges ? Tr::tr("made a request for changes that was dismissed")
                                             : Tr::tr("gave a review that was dismissed");
}

void printDiscussion(const ReviewSnapshot &snapshot)
{
    QList<std::pair<Comment, QString>> entries{{openingPost(snapshot.topic), Tr::tr("opened this")}};
    for (const Comment &comment : snapshot.discussion.comments)
        entries.append({comment, Tr::tr("commented")});
    for (const Review &review : snapshot.discussion.reviews) {
        if (review.saysSomething())
            entries.append(
                {review.summary, review.dismissed ? dismissedPhrase(review.verdict) : verdictPhrase(review.verdict)});
    }
    std::ranges::sort(entries.begin() + 1, entries.end(), {},
                      [](const auto &entry) { return std::pair(entry.first.created, entry.first.id); });
    for (const auto &[comment, did] : std::as_const(entries)) {
        console::print();
        printComment({}, comment, did);
    }
    for (const Thread &thread : snapshot.threads) {
        console::print(Tr::tr("\nThread on %1").arg(thread.placement.range.text())
                       + (thread.placement.isOutdated() ? Tr::tr(" [outdated]") : QString())
                       + (thread.isResolved() ? Tr::tr(" [resolved]") : QString()));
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

QCoro::Task<GeneratedMarks> generatedMarksOf(Services services, ForgePtr forge, ReviewSnapshot snapshot)
{
    constexpr qsizetype mostFolders = 12;
    if (const auto plan = snapshot.isCached ? cachedReadingPlan(services, snapshot.topic) : std::nullopt)
        co_return plan->generated;
    if (snapshot.diff.files().size() < 2)
        co_return GeneratedMarks();
    const auto marks =
        co_await readGeneratedMarks(services.network, forgeFiles(forge, snapshot.topic.ref.repo),
                                    snapshot.topic.revision().head, pathsOf(snapshot.diff.files()), mostFolders);
    if (!marks)
        console::warn(Tr::tr("The reading order ignores .gitattributes. %1").arg(marks.error().message));
    co_return marks.value_or(GeneratedMarks());
}

Task<> showPatch(Services services, PatchFile patch, bool json)
{
    const auto diff = openPatch(patch);
    if (!diff)
        co_return failure(diff);
    const QString title = QFileInfo(patch.path).fileName();
    if (json) {
        QJsonObject object = patchJson(title, *diff);
        object.insert(u"reading_order"_s, co_await readingOrderJson(services, *diff, {}));
        console::printJson(QJsonDocument(object));
    } else {
        console::print(title);
        printDiff(*diff);
    }
    co_return Result<>();
}

void printComparison(const Comparison &comparison)
{
    console::print(u'\n' + Tr::tr("Since your review of %1.").arg(shortCommit(comparison.scope.from)) + u' '
                   + comparison.remark());
}

Task<Comparison> compareWithReview(Services services, SnapshotPtr snapshot)
{
    const auto seen = seenVersions(services, snapshot->topic.ref);
    if (!seen)
        co_return failure(seen);
    const auto scope = sinceLastReview(*snapshot, *seen);
    if (!scope)
        co_return failure(scope);
    co_return co_await compareVersions(services, snapshot->topic, *scope);
}

Task<> show(Services services, QString text, bool isSinceReview, bool json)
{
    const auto target = resolveTarget(services, text);
    if (!target)
        co_return failure(target);
    if (const auto *patch = std::get_if<PatchFile>(&*target)) {
        if (isSinceReview)
            co_return failure(resolveTopic(services, text));
        co_return co_await showPatch(services, *patch, json);
    }

    const auto topic = co_await connectToTopic(services, text);
    if (!topic)
        co_return failure(topic);
    const auto opened = co_await openOrRecall(services, topic->forge, topic->ref);
    if (!opened)
        co_return failure(opened);
    ReviewSnapshot snapshot = *opened->snapshot;
    // Only so that a later edit is known as one; showing needs none of it.
    if (const auto noted = noteComments(services, snapshot); !noted)
        snapshot.warnings.append(noted.error());
    Result<Comparison> comparison;
    if (isSinceReview) {
        comparison = co_await compareWithReview(services, opened->snapshot);
        if (!comparison)
            co_return failure(comparison);
        snapshot.diff = comparison->diff;
    }
    if (json) {
        QJsonObject object = snapshotJson(snapshot);
        const GeneratedMarks generated = co_await generatedMarksOf(services, topic->forge, snapshot);
        object.insert(u"reading_order"_s, co_await readingOrderJson(services, snapshot.diff, generated));
        if (isSinceReview)
            object.insert(u"since"_s,
                          QJsonObject{{u"head"_s, comparison->scope.from},
                                      {u"base"_s, comparison->scope.fromBase.branch},
                                      {u"rebased"_s, comparison->isRebased},
                                      {u"conflicts"_s, QJsonArray::fromStringList(comparison->conflicts)}});
        console::printJson(QJsonDocument(object));
    } else {
        printHeading(snapshot);
        printDiscussion(snapshot);
        if (isSinceReview)
            printComparison(*comparison);
        printDiff(snapshot.diff);
    }
    if (const auto noted = noteSeen(services, snapshot.topic.ref, snapshot); !noted)
        console::warn(Tr::tr("It could not be recorded that you saw this version. %1").arg(noted.error().text()));
    if (opened->recovered > 0)
        console::warn(Tr::tr("Your earlier post did arrive, so it was removed from the draft."));
    for (const QString &notice : opened->notices)
        console::warn(notice);
    for (const Error &warning : snapshot.warnings)
        console::warn(warning.text());
    co_return Result<>();
}

CommandJob prepareShow(const Arguments &arguments)
{
    return [target = arguments.words({Tr::tr("target")}).first(), isSinceReview = arguments.has(u"since-review"_s),
            json = arguments.has(u"json"_s)](const Services &services) {
        return show(services, target, isSinceReview, json);
    };
}

} // namespace

Command showCommand()
{
    return {
        u"show"_s,
        Tr::tr("Print a pull request with its threads and diff, an issue, or a patch file."),
        {u"TARGET [--since-review]"_s},
        {u"https://git.example.org/acme/parser/pulls/7"_s, u"'acme/parser#7' --since-review --json"_s, u"fix.patch"_s},
        {{u"since-review"_s, Tr::tr("Only what the author changed since your last review.")}},
        prepareShow};
}

} // namespace proofdeck
