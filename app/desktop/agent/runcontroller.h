#pragma once

#include "app/automation/run/runplan.h"
#include "app/desktop/review/reviewdocument.h"
#include "app/desktop/workspace.h"
#include "models/domain/job.h"
#include "views/agent/approvalpane.h"
#include "views/agent/runpanel.h"

namespace proofdeck {

/// A topic's runs: starts them, and shows one at a time in the run panel and the approval pane.
class RunController : public QObject
{
    Q_OBJECT

public:
    RunController(ReviewDocument &document, Workspace &workspace, QWidget &page);
    /// Cancels the turns that it started.
    ~RunController() override;

    /// These exist once `viewsMade` has come. The owner puts them in its layout, and destroys them first.
    [[nodiscard]] RunPanel &panel() const { return *m_panel; }
    [[nodiscard]] ApprovalPane &approval() const { return *m_approval; }
    /// Null while the topic has none.
    [[nodiscard]] const Run *current() const { return m_live ? &m_live->run() : nullptr; }
    [[nodiscard]] bool isWorking() const;

    /// Reads the topic's runs again, since another program may have changed them.
    void refresh();
    void select(qint64 id);
    /// Calls `begun` once the run has begun, or with the reason that it has not.
    void start(const RunPlan &plan, const std::optional<Job> &job, const std::function<void(const Result<> &)> &begun);
    void cancel();

signals:
    /// With the first run, which most topics never have.
    void viewsMade();
    /// For the dialog that submits the agent's draft.
    void draftRequested();
    /// The current run, or its state.
    void currentChanged();
    /// One of the topic's runs waits for a person: with a question, a result or a failure.
    void attentionWanted(qint64 id, const QString &news);
    void turnSucceeded(const proofdeck::Run &run);
    /// On the forge.
    void topicChanged();
    /// In the store.
    void draftChanged();
    void failed(const proofdeck::Error &error);

private:
    void makeViews();
    void watch(const LiveRunPtr &live);
    void show();
    /// Gives what it shows.
    QList<Run> showList();
    void followUp(const QString &acceptedHead = {});
    void allowHost(const QString &host, RefusalBanner::Scope scope);
    void showRefusals();
    void publish();
    void awaitTurn(const LiveRunPtr &live, Task<> turn);
    void askAboutBranch(const Error &risk, const std::function<void()> &proceed);

    ReviewDocument &m_document;
    QWidget &m_page;
    Workspace &m_workspace;
    /// The agent's changes take no comments, so their diff has a context of its own.
    CardContext m_changesContext;
    DiffRowModel m_changes;
    QByteArray m_shownPatch;
    FilesPane *m_changesPane = nullptr;
    RunPanel *m_panel = nullptr;
    ApprovalPane *m_approval = nullptr;
    LiveRunPtr m_live;
    QHash<qint64, Run::State> m_watched;
    QList<std::weak_ptr<LiveRun>> m_started;
    QString m_poster;
    /// The run's, as of the last look at the settings.
    std::optional<QStringList> m_refusedHosts;
    bool m_isPreparing = false;
    /// An agent can say thousands of things a second.
    QTimer m_showDelay;
};

} // namespace proofdeck
