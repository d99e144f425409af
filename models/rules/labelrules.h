#pragma once

#include "models/domain/proposal.h"
#include "models/domain/topic.h"
#include "models/rules/repoconfig.h"

namespace proofdeck {

/// Equal after trimming, lower-casing, and folding each run of `-`, `_` and spaces to one space.
[[nodiscard]] bool isSameLabel(const QString &first, const QString &second);

/// The forge compares scopes exactly, and only between labels that are both exclusive.
[[nodiscard]] bool excludeEachOther(const Label &first, const Label &second);

/// The one definition behind the picker, the listing and the agent's policy.
[[nodiscard]] bool isAutomationLabel(const RepoConfig &config, const QString &name);

[[nodiscard]] bool hasLabelOf(const QList<Label> &labels, const RepoConfig &config, LabelRole::Kind kind);

/// A topic's labels with all that decides about changing them.
struct LabelState
{
    Topic topic;
    /// The repository's, then its organisation's.
    QList<Label> available;
    RepoConfig config;

    [[nodiscard]] bool isApplied(const Label &label) const;
};

struct LabelChange
{
    QList<Label> added;
    QList<Label> removed;
    /// Applied labels that the forge will drop because an added one shares their exclusive scope.
    QList<Label> pushedOut;
};

/// Labels by name. An exact spelling wins, and then the repository's own. An unknown name lists the near ones.
/// `toRemove` gives every applied label of that name, since names are not unique.
[[nodiscard]] Result<QList<Label>> findLabels(const LabelState &state, const QStringList &names, bool toRemove);

/// Leaves out what is already so. Fails for two labels of one exclusive scope, or one both added and removed.
[[nodiscard]] Result<LabelChange> planLabelChange(const LabelState &state, const QList<Label> &add,
                                                  const QList<Label> &remove);

struct StageMove
{
    QList<Label> add;
    QList<Label> remove;
    /// The label that would be added, if the repository has none of that name.
    QString missing;
};

[[nodiscard]] StageMove planStageMove(const LabelState &state, IssueStage stage);

/// A sentence for each automation label that the change adds, removes or pushes out. A person must confirm these.
/// If there is any, the other labels that are pushed out are named too.
[[nodiscard]] QStringList automationEffects(const LabelState &state, const LabelChange &change);

/// “Status/Done replaces Status/Open.”, for each label that is pushed out.
[[nodiscard]] QStringList exclusionEffects(const LabelChange &change);

/// Why the agent may not make this change, with what to do instead. Empty if it may.
[[nodiscard]] QString agentLabelRefusal(const RepoConfig &config, const LabelChange &change, bool onNewIssue);

/// The count, a line per label, what the mark means and any fallback notice.
[[nodiscard]] QString labelListing(const LabelState &state);

} // namespace proofdeck
