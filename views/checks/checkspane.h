#pragma once

#include "models/domain/finding.h"
#include "models/domain/topic.h"
#include "views/checks/logview.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/latestwork.h"
#include "views/widgets/statepane.h"
#include "views/widgets/widgets.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace proofdeck {

/// A head's checks, beside the log of the one that is chosen.
class ChecksPane : public QWidget
{
    Q_OBJECT

public:
    ChecksPane();

    /// Those that failed first. It keeps the choice, also of a check that was run again.
    void showChecks(QList<Check> checks, bool canRerun);
    /// Null without any.
    [[nodiscard]] const Check *current() const;
    /// By its `Check::key`.
    void choose(const QString &key);
    /// Says so of those checks.
    void setFailingOnBase(const QStringList &names, const QString &base);

    // These are about the current check.
    /// Why some of its findings may be missing. Empty if none are.
    void setProblem(const QString &problem);
    void showLoading();
    void showLog(const JobLogPtr &log, const QList<Finding> &findings);
    void showNoLog(const Error &reason, const QList<Finding> &findings);

    [[nodiscard]] LogView &logView() const { return *m_log; }
    [[nodiscard]] QList<QAction *> commands() const { return m_commands; }
    [[nodiscard]] bool isSearching() const { return m_isSearching; }

signals:
    void currentChanged();
    void retryRequested();
    void rerunRequested();
    void fixRequested();
    void linkActivated(const QUrl &url);
    void findingActivated(const proofdeck::Finding &finding);
    void noted(const QString &message);
    void visibilityChanged();

protected:
    void showEvent(QShowEvent * /*event*/) override { emit visibilityChanged(); }
    void hideEvent(QHideEvent * /*event*/) override { emit visibilityChanged(); }

private:
    void addCommands();
    [[nodiscard]] QWidget *makeHeader();
    void showHeader();
    void showInStack(QWidget *view);
    void stepFinding(int direction);
    void activateLine(int line);
    void search(int start, int direction);

    QList<Check> m_checks;
    bool m_canRerun = false;
    QStringList m_failingOnBase;
    QString m_problem;
    QString m_base;
    QList<Finding> m_findings;
    /// The key of the check whose log `m_log` has.
    QString m_logOwner;
    QList<QAction *> m_commands;
    LatestWork<std::optional<int>> m_search;
    bool m_isSearching = false;

    QListWidget *m_list = new QListWidget;
    QLabel *m_name = new ElidedLabel;
    ChipRow *m_facts = new ChipRow;
    QLineEdit *m_find = new QLineEdit;
    QPushButton *m_fix = pushButton(tr("Fix with agent…"));
    QPushButton *m_rerun = pushButton(tr("Run again"));
    QToolButton *m_browse = iconButton(u"external"_s, tr("Open the check's page in the browser (o)"));
    QStackedWidget *m_stack = new QStackedWidget;
    LogView *m_log = new LogView;
    StatePane *m_state = new StatePane;
};

} // namespace proofdeck
