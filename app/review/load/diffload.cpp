#include "app/review/load/diffload.h"

#include "models/diff/diffparser.h"

namespace proofdeck {

namespace {

std::unexpected<Error> keptChanging(const TopicRef &ref)
{
    return failure(Error::Kind::HeadMoved, Tr::tr("%1 kept changing while it loaded.").arg(ref.label()),
                   Tr::tr("Try again."));
}

/// As `PullsApi::diff`. Passing the limit cancels all that `forge` reads.
Task<int> readDiff(ForgePtr forge, TopicRef ref, DiffLimit limit, ByteSink sink)
{
    if (!limit)
        co_return co_await forge->pulls().diff(ref, sink);
    qint64 size = 0;
    const auto read = co_await forge->pulls().plainDiff(ref, [&](QByteArrayView bytes) {
        size += bytes.size();
        if (size > *limit)
            forge->cancelReads();
        else
            sink(bytes);
    });
    if (size > *limit)
        co_return failure(Error::Kind::TooLarge, Tr::tr("The diff of %1 is too large.").arg(ref.label()));
    co_return read ? Result<int>(0) : failure(read);
}

Task<LoadedDiff> streamDiff(ForgePtr forge, TopicRef ref, QString head, FileProgress progress, DiffLimit limit)
{
    Diff diff;
    DiffParser parser;
    const auto collect = [&] {
        const QList<FilePtr> files = parser.takeFiles();
        diff.append(files);
        if (progress && !files.isEmpty())
            progress(files);
    };
    const auto unlisted = co_await readDiff(forge, ref, limit, [&](QByteArrayView bytes) {
        parser.feed(bytes);
        collect();
    });
    if (const auto done = unlisted ? parser.finish() : failure(unlisted); !done)
        co_return failure(done);
    collect();
    diff.setUnlistedFiles(*unlisted);

    const auto after = co_await forge->pulls().diffHead(ref, {});
    if (!after)
        co_return failure(after);
    co_return after->isEmpty() || *after == head ? Result<LoadedDiff>({diff, head}) : keptChanging(ref);
}

} // namespace

Task<LoadedDiff> startDiff(ForgePtr forge, TopicRef ref, QString head, SnapshotPtr previous, FileProgress progress,
                           DiffLimit limit)
{
    if (head.isEmpty())
        co_return LoadedDiff();
    if (previous && previous->topic.revision().head == head && previous->diff.isWhole())
        co_return LoadedDiff{previous->diff, head, true};
    co_return co_await streamDiff(forge, ref, head, progress, limit);
}

Task<LoadedDiff> diffFor(ForgePtr forge, Topic topic, SnapshotPtr previous, Task<LoadedDiff> started, DiffLimit limit)
{
    if (!topic.pull)
        co_return LoadedDiff();
    const Revision revision = topic.revision();
    const auto loaded = co_await started;
    if (!loaded || (loaded->head == revision.head && (!loaded->isReused || previous->topic.revision() == revision)))
        co_return loaded;
    const auto head = co_await forge->pulls().diffHead(topic.ref, loaded->head.isEmpty() ? QString() : revision.head);
    if (!head)
        co_return failure(head);
    if (head->isEmpty() || *head == revision.head)
        co_return co_await streamDiff(forge, topic.ref, revision.head, {}, limit);
    // One of the two is behind, and only the topic can say which.
    const auto again = co_await forge->topics().topic(topic.ref);
    if (!again)
        co_return failure(again);
    co_return again->revision() == revision && *head == loaded->head ? loaded : keptChanging(topic.ref);
}

std::optional<Error> gapsIn(const Diff &diff)
{
    constexpr qsizetype mostNamed = 5;
    QStringList gaps;
    for (const FilePtr &file : diff.files()) {
        if (file->isWithheld)
            gaps.append(file->path);
    }
    if (gaps.size() > mostNamed)
        gaps = gaps.first(mostNamed) << Tr::tr("%1 more, which are marked in the diff").arg(gaps.size() - mostNamed);
    if (diff.unlistedFiles() > 0)
        gaps.append(Tr::tr("%n files that are not listed", nullptr, int(diff.unlistedFiles())));
    if (gaps.isEmpty())
        return std::nullopt;
    return Error{Error::Kind::TooLarge,
                 Tr::tr("The diff is too large for the server, and git could not fetch it. Missing: %1.")
                     .arg(gaps.join(", "_L1)),
                 Tr::tr("Check that git can reach the repository, and refresh.")};
}

} // namespace proofdeck
