#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/rules/forecaster.h"
#include "models/rules/repoconfig.h"
#include "models/rules/seed.h"

namespace proofdeck {

/// All that the rules need to know about one snapshot.
struct RuleContext
{
    SnapshotPtr snapshot;
    Settings settings;
    EditHistory history;
    /// Null without an agent.
    std::shared_ptr<const Forecaster> forecaster;
    /// From `findStrangers`, which a seed waits for.
    QStringList strangers;

    /// For the program of that name, or the default one.
    [[nodiscard]] SeedRequest seedRequest(const AgentTask &task, const TaskFacts &facts,
                                          const QString &programName = {}) const;
};

/// All who wrote on the topic but the user and the agent, the latest first.
[[nodiscard]] QStringList otherAuthorsIn(const RuleContext &ruleContext);
/// Those of them who are not known to have write access. Beyond 30, nobody is asked about.
Task<QStringList> findStrangers(ForgePtr forge, RuleContext ruleContext);

/// Records the comments' texts, so that a later edit is known as one.
Result<EditHistory> noteComments(const Services &services, const ReviewSnapshot &snapshot);

/// Reads the user's settings, and calls `noteComments`. Makes no request.
/// If `earlier` was on the same snapshot, nothing is noted: by now its texts could be older than the recorded ones.
[[nodiscard]] Result<RuleContext> makeRuleContext(const Services &services, const SnapshotPtr &snapshot,
                                                  const RuleContext &earlier = {});
/// The same without holding up the event loop, for thousands of comments.
Task<RuleContext> makeRuleContextInSteps(Services services, LifetimePtr lifetime, SnapshotPtr snapshot);

} // namespace proofdeck
