#pragma once

#include "app/automation/run/asking.h"
#include "app/desktop/review/reviewdocument.h"
#include "views/agent/agentpanel.h"

#include <QDialog>

namespace proofdeck {

/// The exact prompt for a question as it is typed, with the choice of agent and model.
class SeedDialog : public QDialog
{
    Q_OBJECT

public:
    SeedDialog(ReviewDocument &document, SnapshotPtr snapshot, QuestionSubject subject, QWidget *parent);

signals:
    /// The dialog has closed.
    void runRequested(const proofdeck::RunPlan &plan);

private:
    [[nodiscard]] AgentTask task() const { return {.kind = runkinds::question(), .questionId = m_subject.question.id}; }
    void showSeed();
    void send();

    Services m_services;
    SnapshotPtr m_snapshot;
    QuestionSubject m_subject;
    AgentPanel *m_panel;
    Settings m_settings;
    Seed m_seed;
};

} // namespace proofdeck
