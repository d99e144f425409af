#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/rules/labelrules.h"

namespace proofdeck {

/// From the default branch, never from a pull request's. It cannot fail: that gives the fallback.
QCoro::Task<RepoConfig> loadRepoConfig(ForgePtr forge, RepoRef repo);
/// The same for starting the agent. The fallback names no label that starts it and no prompt, so this fails unless the
/// server gave the file, has none, or keeps it from this account.
Task<RepoConfig> requireRepoConfig(ForgePtr forge, RepoRef repo);

Task<LabelState> loadLabelState(ForgePtr forge, TopicRef ref);

/// The same for a person, who is told whether Proofdeck or the repository's bot acts on a label.
Task<LabelState> loadLabelStateWithDuties(Services services, ForgePtr forge, TopicRef ref);

/// Judges the `automationEffects` that a change has now. They may differ from those that were shown a moment ago.
using EffectsConsent = std::function<bool(const QStringList &effects)>;

/// Reads labels and config afresh, then adds and deletes singly by id, so that somebody else's change survives.
/// If the config cannot be read now, the automation labels of `seen` still count.
/// Fails as `NeedsConsent`, naming the effects, if it touches an automation label and `consents` says no.
Task<LabelState> changeLabels(Services services, LabelState seen, QList<Label> add, QList<Label> remove,
                              EffectsConsent consents);

} // namespace proofdeck
