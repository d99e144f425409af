#pragma once

#include "app/code/codestore.h"
#include "app/git/filestore.h"
#include "app/review/load/cachecodec.h"
#include "app/review/load/open.h"
#include "models/diff/versions.h"

#include <QFuture>

namespace proofdeck {

/// Where the changes under review come from: their diff, their versions, and any file at a version.
/// Its tasks do not need it to stay alive, but destroying it cancels their reads.
class ChangeSource
{
public:
    struct Traits
    {
        /// Opening it is mostly waiting, which can begin before there is a window.
        bool opensInBackground = false;
        /// It has commits and versions to choose from.
        bool hasHistory = false;
    };

    struct Request
    {
        /// What is shown now, if anything. Its diff is reused if it still holds.
        SnapshotPtr previous;
        LoadProgress progress;
        /// Nobody asked for it. It yields to other requests, and stays on the version of `previous`.
        bool isQuiet = false;
        /// What is shown in place of all changes, if anything.
        std::optional<Comparison> comparison;
        /// Closes when the page has been painted. Until then, a source may do only what gives the first lines.
        LifetimePtr beforePaint;
    };

    ChangeSource() = default;
    virtual ~ChangeSource() = default;
    Q_DISABLE_COPY_MOVE(ChangeSource)

    [[nodiscard]] virtual Traits traits() const = 0;

    /// The changes as they are now, with the stored draft placed on them.
    virtual Task<OpenReview> open(const Request &request) = 0;
    /// Ends the `open` that is running, if any.
    virtual void cancelOpening() {}

    /// As it was last opened, without its draft, read on another thread. The future is invalid if none was kept.
    [[nodiscard]] virtual QFuture<std::optional<OpenReview>> readCached() const { return {}; }
    /// The first files of that, at once, if the whole takes long to read.
    [[nodiscard]] virtual std::optional<CachedOpening> cachedOpening() const { return std::nullopt; }

    /// What changed between two of the versions or commits that `snapshot` names.
    virtual Task<Comparison> compare(const SnapshotPtr &snapshot, const DiffScope &scope) = 0;
    /// Absent if it has nothing but the diff.
    [[nodiscard]] virtual std::optional<FileStore> files() const = 0;
    /// The repository as a whole, for searches and history. Absent as above.
    [[nodiscard]] virtual std::optional<CodeStore> code(const ReviewSnapshot & /*snapshot*/) const
    {
        return std::nullopt;
    }
    /// What a file in Git LFS holds, where `files` gives only its pointer.
    virtual Task<QByteArray> largeFile(const QString & /*commit*/, const QString &path)
    {
        return readyTask<QByteArray>(failure(Error::Kind::NotFound, Tr::tr("%1 is in Git LFS.").arg(path)));
    }

    /// The plan that was kept for the revision of `topic`, if any.
    [[nodiscard]] virtual std::optional<ReadingPlan> keptReadingPlan(const Topic & /*topic*/) const
    {
        return std::nullopt;
    }
    virtual void keepReadingPlan(const ReviewSnapshot & /*snapshot*/, const ReadingPlan & /*plan*/) const {}
};

/// Reads nothing yet.
[[nodiscard]] std::unique_ptr<ChangeSource> makeChangeSource(const Services &services, const ReviewId &id);

} // namespace proofdeck
