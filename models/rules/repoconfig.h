#pragma once

#include "models/domain/result.h"

#include <QStringList>

namespace proofdeck {

inline constexpr QLatin1StringView repoConfigPath(".omp/forgejo.yaml");

/// A label that steers the repository's bot.
struct LabelRole
{
    enum class Kind {
        Triage,
        Intake,
        Planning,
        Progress,
        Planned,
        Review,
        ReviewExclusion,
        Watchdog,
        WatchdogExclusion,
        Blocked
    };

    Kind kind = Kind::Blocked;
    QString label;
    /// Where the file sets it; empty for the one that is built in.
    QString key;

    bool operator==(const LabelRole &) const = default;
};

/// What the user's settings have Proofdeck do by itself in a repository. The rest is left to the repository's bot.
struct Duties
{
    bool isWatched = false;
    bool isUnattended = false;
    bool implements = false;
    bool watchesCi = false;

    /// Who acts on a comment that starts the agent, in a sentence.
    [[nodiscard]] QString whoAnswers() const;

    bool operator==(const Duties &) const = default;
};

/// `.omp/forgejo.yaml` as we understand it.
struct RepoConfig
{
    enum class Source { File, Defaults, Fallback };

    Source source = Source::Defaults;
    /// For the fallback: why the file could not be used.
    QString problem;
    QList<LabelRole> roles;
    /// Replaces the triage task when it is not empty.
    QString triagePrompt;
    /// Not from the file: whoever has the settings at hand fills it in.
    Duties duties;

    /// Empty if none has that role.
    [[nodiscard]] QString labelFor(LabelRole::Kind kind) const;
    /// What adding the label does and who does it, to follow “Adding it”.
    [[nodiscard]] QString effectOf(LabelRole::Kind kind) const;
    /// Where this came from, in a sentence or two.
    [[nodiscard]] QString origin() const;
    bool operator==(const RepoConfig &) const = default;
};

/// From the outcome of reading the file on the default branch. A missing file gives the defaults; any other failure,
/// here or there, gives the fallback.
[[nodiscard]] RepoConfig readRepoConfig(const Result<QByteArray> &file);

} // namespace proofdeck
