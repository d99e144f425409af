#pragma once

#include "app/desktop/agent/queuemonitor.h"
#include "app/desktop/land/mergewaiter.h"
#include "app/desktop/topic/outboxsender.h"
#include "app/store/statestore.h"
#include "app/store/storewatcher.h"
#include "views/diff/filespane.h"
#include "views/widgets/appearance.h"

namespace proofdeck {

/// What all pages share. It outlives the window.
class Workspace : public QObject
{
    Q_OBJECT

public:
    explicit Workspace(Services services);
    ~Workspace() override;

    [[nodiscard]] const Services &services() const { return m_services; }
    [[nodiscard]] const StateStore &state() const { return m_state; }
    [[nodiscard]] Highlighter &highlighter() { return m_highlighter; }
    [[nodiscard]] OpenRuns &runs() { return m_runs; }
    [[nodiscard]] QueueMonitor &queue() { return m_queue; }

    [[nodiscard]] OutboxSender &outbox() { return m_outbox; }
    [[nodiscard]] MergeWaiter &merges() { return m_merges; }
    [[nodiscard]] Appearance::Mode themeMode() const { return m_appearance.mode(); }
    void setThemeMode(Appearance::Mode mode);
    void dress(QWidget &window) { m_appearance.dress(window); }
    void setZoom(int steps) const;
    /// Empty for the default.
    [[nodiscard]] QString codeFamily() const;
    void setCodeStyle(const QString &family, int tabWidth) const;

    /// Those that were last used.
    [[nodiscard]] FilesPane::Options diffOptions() const;
    /// Also for the panes that are open.
    void setDiffOptions(const FilesPane::Options &options);

    /// A pane with the options that were last used, and whose own are remembered in turn.
    [[nodiscard]] FilesPane *makeFilesPane(DiffRowModel &rows, CardContext &context, bool takesComments) const;

signals:
    /// The window changed `config.yaml`.
    void settingsChanged();
    void diffOptionsChosen(const proofdeck::FilesPane::Options &options);
    /// A review was submitted, or a pull request was merged or edited.
    void inboxOutdated();
    /// Another program has written to the store.
    void storeChanged();

private:
    Services m_services;
    StateStore m_state;
    Appearance m_appearance;
    Highlighter m_highlighter;
    OpenRuns m_runs{m_services};
    QueueMonitor m_queue{m_services, m_runs};
    OutboxSender m_outbox{m_services};
    MergeWaiter m_merges{m_services};
    StoreWatcher m_storeWatcher{m_services.database};
};

} // namespace proofdeck
