#pragma once

#include "app/automation/watch/queue.h"
#include "app/desktop/review/reviewloader.h"
#include "app/system/latesttask.h"
#include "views/agent/agentpanel.h"

namespace proofdeck {

/// Keeps the cards' forecasts current, and runs the seed preview and the automation dialog.
class SeedController : public QObject
{
    Q_OBJECT

public:
    SeedController(ReviewDocument &document, ReviewLoader &loader, AgentPanel &panel, QWidget &page);

    /// Applies the rules to the document's snapshot again, with the settings as they are now.
    void applyRules();
    /// The same, but in steps if that would take long and no seed is shown.
    void applyRulesSoon();
    void preview(const AgentTask &task, const std::optional<Job> &job = std::nullopt);
    /// The job of the queue whose seed is shown, if it is one.
    [[nodiscard]] const std::optional<Job> &job() const { return m_job; }
    void openAutomation();

signals:
    /// The repository has a bot's config, and no agent is set.
    void agentMissing();
    void previewRequested();
    void runRequested(const proofdeck::RunPlan &plan);
    /// Why nothing was sent.
    void refused(const proofdeck::Error &error);
    void watchingChanged();
    void labelRequested(const QString &name);
    void failed(const proofdeck::Error &error);

private:
    /// Reuses what still holds of `earlier`.
    void applyRulesAfter(const RuleContext &earlier);
    [[nodiscard]] bool isPanelOpen() const;
    /// The config is read afresh for each decision.
    void withConfig(QObject *receiver, const std::function<void(const RepoConfig &)> &done);
    [[nodiscard]] SeedRequest seedRequest(const TaskFacts &facts) const;
    /// Unless they are there, or on their way, for the checks that the page shows.
    void loadFacts();
    /// False while the forge is being asked who of the authors may write.
    bool knowsStrangers();
    void showSeed();
    void send();
    void askBot(const RepoConfig &config);
    void post(const QString &text, std::optional<qint64> threadId);

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    AgentPanel &m_panel;
    QWidget &m_page;
    Result<RuleContext> m_ruleContext;
    LatestTask m_applying;
    AgentTask m_task;
    std::optional<Job> m_job;
    /// Absent while they are being read.
    std::optional<TaskFacts> m_facts;
    /// What they are of.
    SnapshotPtr m_factsSnapshot;
    /// Stands for their load, whose result arrives only while this lives.
    std::unique_ptr<QObject> m_factsLoad;
    /// The authors that the forge was last asked about, and once it has answered, the strangers among them.
    std::optional<QStringList> m_authors = QStringList();
    std::optional<QStringList> m_strangers = QStringList();
    /// The next preview asks again.
    bool m_isAnswerMissing = false;
    bool m_isPosting = false;
};

} // namespace proofdeck
