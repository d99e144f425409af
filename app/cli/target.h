#pragma once

#include "app/cli/command.h"
#include "app/source/changesource.h"

namespace proofdeck {

// For the commands that work on anything that can be reviewed.

/// A target as it was typed, with the command's `--base`.
struct TargetArgument
{
    QString text;
    QString base;
};

struct OpenTarget
{
    ReviewId id;
    OpenReview review;
    /// Absent for a patch file.
    std::optional<FileStore> files;
    /// For comparisons and the code. It has not been opened for a topic.
    std::shared_ptr<ChangeSource> source;
};

[[nodiscard]] QCommandLineOption baseOption();
[[nodiscard]] TargetArgument readTarget(const Arguments &arguments, const QString &text);
/// Without a connection, a topic comes from the cache.
Task<OpenTarget> openTarget(Services services, ReviewId id);
Task<OpenTarget> openTarget(Services services, TargetArgument target);

/// `--path`, `--line`, `--start-line` and `--side`.
[[nodiscard]] QList<QCommandLineOption> lineOptions();
[[nodiscard]] LineRange readLines(const Arguments &arguments);

/// `--head`, which is a commit's id or its start.
[[nodiscard]] std::optional<QString> readHead(const Arguments &arguments);
/// Fails as `HeadMoved` unless the snapshot has that head.
[[nodiscard]] Result<> requireNamedHead(const ReviewSnapshot &snapshot, const QString &head);

/// As it is on the forge now, never from the cache. Refuses an issue.
Task<std::pair<ForgePtr, SnapshotPtr>> openPull(Services services, QString target);

} // namespace proofdeck
