#pragma once

#include "app/review/services.h"
#include "app/store/lockfile.h"
#include "models/domain/agentspec.h"
#include "models/domain/run.h"

#include <QTimer>

namespace proofdeck {

/// A stored run, shared between the tasks that work on it and whoever watches.
class LiveRun : public QObject
{
    Q_OBJECT

public:
    LiveRun(Services services, Run run);

    [[nodiscard]] static Result<std::shared_ptr<LiveRun>> open(const Services &services, qint64 id);

    [[nodiscard]] const Services &services() const { return m_services; }
    [[nodiscard]] const Run &run() const { return m_run; }
    /// A task of this program works on it.
    [[nodiscard]] bool isClaimed() const { return m_lock != nullptr; }
    [[nodiscard]] const QList<PermissionRequest> &questions() const { return m_questions; }

    // For whoever watches.

    /// Ends the turn. Publishing goes on, since a write cannot be called back.
    void cancel();
    /// An empty `option` withdraws the question.
    void answer(int question, const QString &option);
    /// Keeps, drops or rewords a proposal that waits.
    Result<> amend(const QString &key, bool isKept, const QString &body);
    /// Takes what another program made of it.
    Result<> reload();

    // For the task that works on it.

    /// Makes this program the only one that works on it. Fails if another does, or has changed it unseen.
    Result<> claim(Run::State state);
    /// Changes the run, and stores it.
    Result<> update(const std::function<void(Run &)> &change);
    Result<> release(Run::State state, const QString &problem);
    /// Closes when the turn is cancelled.
    [[nodiscard]] const LifetimePtr &lifetime() const { return m_lifetime; }
    void note(const TranscriptEntry &part);
    /// `event` names it in logs.
    void step(const QString &event, const QString &text) { note({TranscriptEntry::Kind::Step, text, {}, event}); }
    void warn(const QString &event, const QString &text, const QString &detail = {})
    {
        note({TranscriptEntry::Kind::Warning, text, detail, event});
    }
    void ask(const PermissionRequest &question);
    void dropQuestions();
    void noteRefusal(const Endpoint &host);
    void noteReport(AgentReport report);
    /// They are masked in all that was and will be noted, asked or stored as a problem.
    void addSecrets(const Secrets &secrets);
    [[nodiscard]] const Secrets &secrets() const { return m_secrets; }

signals:
    void changed();
    void noted(const proofdeck::TranscriptEntry &part);
    void asked(const proofdeck::PermissionRequest &question);
    void answered(int question, const QString &option);

private:
    [[nodiscard]] Result<QString> owner() const;
    Result<> save() const;

    Services m_services;
    Run m_run;
    /// Who was signed in at the start. If they sign out during a turn, its end must not bring back what that removed.
    Result<QString> m_owner;
    Secrets m_secrets;
    Lock m_lock;
    LifetimePtr m_lifetime;
    QList<PermissionRequest> m_questions;
    /// The transcript is stored now and then, and not with every word.
    QTimer m_saveDelay;
};

using LiveRunPtr = std::shared_ptr<LiveRun>;

/// Without its transcript. One whose program died shows as interrupted.
[[nodiscard]] Result<Run> loadRunOutcome(const Services &services, qint64 id);
/// The same for the user's runs on one review or on all, newest first.
[[nodiscard]] Result<QList<Run>> listRuns(const Services &services, const std::optional<ReviewId> &review);

} // namespace proofdeck
