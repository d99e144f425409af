#include "app/review/place.h"

#include "models/diff/context.h"
#include "models/diff/listing.h"
#include "models/diff/placement.h"

#include <map>

namespace proofdeck {

namespace {

using FileVersion = std::optional<QByteArray>;

/// Absent when the commit is unknown or gone, the file is not in it, or it is too large to read.
Task<FileVersion> readVersion(FileStore files, QString commit, QString path)
{
    if (commit.isEmpty() || !isRepositoryPath(path))
        co_return FileVersion();
    const auto content = co_await files.read(commit, path);
    if (content)
        co_return *content;
    if (content.error().kind == Error::Kind::NotFound || content.error().kind == Error::Kind::TooLarge)
        co_return FileVersion();
    co_return failure(content);
}

/// A file as it is now.
struct CurrentFile
{
    QString path;
    /// Absent if it is not known which file that is.
    std::optional<QByteArray> content;
};

/// What became of the file of `anchor`, which held `then`: `namesake`, unless it was renamed without the diff saying
/// so.
Task<CurrentFile> followRenaming(FileStore files, Revision revision, Diff diff, LineAnchor anchor, QByteArray then,
                                 CurrentFile namesake)
{
    for (const FilePtr &added : possibleRenamings(diff, then, *namesake.content)) {
        const auto earlier = co_await readVersion(files, anchor.commit, added->path);
        if (!earlier)
            co_return failure(earlier);
        if (*earlier)
            continue;
        // A copy beside the original looks the same as a look-alike under the old name.
        if (shareKept(then, *namesake.content) > 0.5)
            co_return CurrentFile{namesake.path, std::nullopt};

        const auto renamed = co_await readVersion(files, revision.head, added->path);
        if (!renamed)
            co_return failure(renamed);
        co_return CurrentFile{added->path, renamed->value_or(QByteArray())};
    }
    co_return namesake;
}

std::optional<Placement> placeFollowed(const LineTracker &tracker, const Diff &diff, const QString &path,
                                       const LineAnchor &anchor)
{
    const LineRange &range = anchor.range;
    const auto line = tracker.follow(anchor);
    if (!line)
        return std::nullopt;
    Placement placement = placeLines(diff, {path, range.side, *line - range.count() + 1, *line});
    // Without its commit it was found by its excerpt alone. That was in a hunk, so a copy outside them is other code.
    if (anchor.commit.isEmpty() && *line != range.last && placement.fit != Placement::Fit::InHunk)
        return std::nullopt;
    return placement;
}

/// The anchors all have one commit, path and side.
Task<QList<Placement>> placeInOneFile(FileStore files, Revision revision, Diff diff, QList<LineAnchor> anchors)
{
    const auto [path, side, first, last] = anchors.first().range;
    const FilePtr file = diff.find(path, side);
    const QString pathNow = file ? file->pathOn(side) : path;
    const QString pathThen = side == Side::Old ? pathNow : path;
    const QString commitNow = !file || file->hasSide(side) ? commitOf(revision, side) : QString();

    auto thenTask = readVersion(files, anchors.first().commit, pathThen);
    const auto now = co_await readVersion(files, commitNow, pathNow);
    const auto then = co_await thenTask;
    if (!now || !then)
        co_return failure(now ? then : now);

    Result<CurrentFile> current = CurrentFile{path, now->value_or(QByteArray())};
    if (side == Side::New && *then)
        current = co_await followRenaming(files, revision, diff, anchors.first(), **then, *current);
    if (!current)
        co_return failure(current);

    const LineTracker tracker(*then, current->content.value_or(QByteArray()));
    const bool showsReplacement = current->path == path && current->content;
    QList<Placement> placements;
    for (const LineAnchor &anchor : std::as_const(anchors)) {
        if (anchor.range.isWholeFile() && *now) {
            placements.append(placeLines(diff, anchor.range));
            continue;
        }
        if (const auto followed = placeFollowed(tracker, diff, current->path, anchor)) {
            placements.append(*followed);
            continue;
        }
        LineRange range = anchor.range;
        range.path = file ? file->path : path;
        placements.append(
            {range, Placement::Fit::Outdated, showsReplacement ? tracker.replacementOf(anchor) : std::nullopt});
    }
    co_return placements;
}

} // namespace

Task<QList<Placement>> placeAnchors(std::optional<FileStore> files, Revision revision, Diff diff,
                                    QList<LineAnchor> anchors)
{
    QList<Placement> placements(anchors.size());
    std::map<std::tuple<QString, QString, Side>, QList<qsizetype>> byFile;
    for (qsizetype at = 0; at < anchors.size(); ++at) {
        const LineAnchor &anchor = anchors.at(at);
        if (!files)
            placements[at] = placeInPatch(diff, anchor);
        else if (const auto placement = placeWithoutFiles(diff, revision, anchor))
            placements[at] = *placement;
        else
            byFile[{anchor.commit, anchor.range.path, anchor.range.side}].append(at);
    }

    std::vector<std::pair<QList<qsizetype>, Task<QList<Placement>>>> tasks;
    for (const auto &[file, indexes] : byFile) {
        QList<LineAnchor> inFile;
        for (const qsizetype at : indexes)
            inFile.append(anchors.at(at));
        tasks.emplace_back(indexes, placeInOneFile(*files, revision, diff, inFile));
    }
    for (auto &[indexes, task] : tasks) {
        const auto placed = co_await task;
        if (!placed)
            co_return placed;
        for (qsizetype at = 0; at < indexes.size(); ++at)
            placements[indexes[at]] = placed->at(at);
    }
    co_return placements;
}

Task<DraftPlacements> placeDraft(std::optional<FileStore> files, SnapshotPtr snapshot, ReviewDraft draft)
{
    QList<LineAnchor> anchors;
    for (const DraftComment &comment : std::as_const(draft.comments))
        anchors.append(comment.anchor);
    const auto placed = co_await placeAnchors(files, snapshot->topic.revision(), snapshot->diff, anchors);
    if (!placed)
        co_return failure(placed);
    DraftPlacements placements;
    for (qsizetype at = 0; at < placed->size(); ++at)
        placements.insert(draft.comments.at(at).id, placed->at(at));
    co_return placements;
}

Task<PlacedComment> commentOnLines(std::optional<FileStore> files, SnapshotPtr snapshot, LineRange range, QString body)
{
    const Revision revision = snapshot->topic.revision();
    const Placement placement = placeLines(snapshot->diff, range);
    const FilePtr file = snapshot->diff.find(range.path, range.side);
    if (file && range.isWholeFile()) {
        const LineRange whole{file->path, file->hasSide(Side::New) ? Side::New : Side::Old};
        co_return PlacedComment{{0, anchorIn(*file, revision, whole.side, 0, 0), body}, {whole, placement.fit}};
    }
    if (placement.fit == Placement::Fit::InHunk)
        co_return PlacedComment{{0, anchorIn(*file, revision, range.side, range.first, range.last), body}, placement};

    if (!files)
        co_return failure(Error::Kind::BadInput, explainUnplaced(snapshot->diff, placement));
    const QString commit = commitOf(revision, range.side);
    const auto content = co_await readVersion(*files, commit, file ? file->pathOn(range.side) : range.path);
    if (!content)
        co_return failure(content);
    if (!*content)
        co_return failure(Error::Kind::BadInput,
                          Tr::tr("There is no file %1 at %2.").arg(range.path, shortCommit(commit)));
    const FilePtr whole = listingOf(placement.range.path, range.side, **content, {}, {});
    if (range.last > std::ssize(whole->lines))
        co_return failure(Error::Kind::BadInput, explainUnplaced(snapshot->diff, placement),
                          Tr::tr("The file has %n lines.", nullptr, int(whole->lines.size())));
    co_return PlacedComment{{0, anchorIn(*whole, revision, range.side, range.first, range.last), body}, placement};
}

Task<PlacedComment> commentInComparison(FileStore files, SnapshotPtr snapshot, Comparison comparison, LineRange range)
{
    const FilePtr file = comparison.diff.find(range.path, range.side);
    const FilePtr own = snapshot->diff.find(range.path, range.side);
    const QString path = own ? own->pathOn(range.side) : file->pathOn(range.side);
    auto shownTask = readVersion(files, file->hasSide(Side::New) ? comparison.scope.to : QString(), file->path);
    const auto now = co_await readVersion(files, commitOf(snapshot->topic.revision(), range.side), path);
    const auto shown = co_await shownTask;
    if (!now || !shown)
        co_return failure(now ? shown : now);

    const QByteArray content = shown->value_or(QByteArray());
    const LineTracker tracker(range.side == Side::New ? content : oldVersionOf(*file, content),
                              now->value_or(QByteArray()));
    const auto line = tracker.follow(
        anchorIn(*file, {comparison.scope.from, comparison.scope.to}, range.side, range.first, range.last));
    if (!line)
        co_return failure(
            Error::Kind::UnplacedComment,
            (range.side == Side::New
                 ? Tr::tr("%1 was changed by a later commit, so the change has no place for a comment on it.")
                 : Tr::tr("%1 came and went within the change, which has no place for a comment on it."))
                .arg(range.text()),
            Tr::tr("Your comment can go in the review's summary."));
    co_return co_await commentOnLines(files, snapshot,
                                      {own ? own->path : path, range.side, *line - range.count() + 1, *line}, {});
}

QString explainUnplaced(const Diff &diff, const Placement &placement)
{
    const LineRange &range = placement.range;
    if (placement.isOutdated())
        return Tr::tr("%1 was changed after the comment was written.").arg(range.text());
    const FilePtr file = diff.find(range.path, range.side);
    if (!file)
        return Tr::tr("The diff does not change %1.").arg(range.path);
    const QString lines = file->commentableLines(range.side);
    if (lines.isEmpty())
        return Tr::tr("The diff shows no %1 line of %2.").arg(sideName(range.side), range.path);
    return Tr::tr("%1 is not in the diff. The %2 lines that take a comment are %3.")
        .arg(range.text(), sideName(range.side), lines);
}

} // namespace proofdeck
