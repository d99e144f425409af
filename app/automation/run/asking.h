#pragma once

#include "app/automation/run/liverun.h"
#include "app/automation/run/runplan.h"
#include "app/git/filestore.h"
#include "app/store/questionstore.h"
#include "models/rules/privateseed.h"

namespace proofdeck {

// Private questions to the agent. Follow-ups are those of any run.

[[nodiscard]] QuestionStore questionStore(const Services &services, const ReviewId &id);
/// Finds its lines in the snapshot, and reads their file.
Task<QuestionSubject> readQuestionSubject(FileStore files, SnapshotPtr snapshot, Question question);
/// With the settings as they are now, for the agent of that name or the default one.
[[nodiscard]] Result<RunPlan> planQuestion(const Services &services, const SnapshotPtr &snapshot,
                                           const QuestionSubject &subject, const QString &words,
                                           const QString &agentName = {});
/// As `createRun`, and records it as the run of the plan's stored question.
[[nodiscard]] Result<LiveRunPtr> createQuestionRun(const Services &services, const RunPlan &plan);
/// With its run, which must have ended.
Task<> removeQuestion(Services services, ReviewId id, Question question);

} // namespace proofdeck
