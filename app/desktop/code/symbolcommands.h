#pragma once

#include "app/desktop/code/clonecontroller.h"
#include "app/desktop/code/codebrowser.h"

namespace proofdeck {

/// The questions that a reader asks of the repository: definitions, uses, searches, the outline and blame.
class SymbolCommands : public QObject
{
    Q_OBJECT

public:
    SymbolCommands(ReviewPage &page, CloneController &clone, CodeBrowser &browser);

    [[nodiscard]] const QList<QAction *> &actions() const { return m_actions; }
    [[nodiscard]] bool isLoading() const { return m_typing.isActive(); }

private:
    enum class Question { Definition, Uses };

    /// Gives it Ctrl+click, signatures under the mouse, and its part of the context menu.
    void serve(DiffView &view);
    void askAtCursor(Question question);
    void ask(Question question, const CodeVersion &version, const SelectedName &name);
    void showSignature(DiffView &view, const SelectedName &name, const QRect &area);
    void openSearch();
    void search();
    void showOutline();
    void blame();
    void openFileAtCursor();
    /// These three say why if the answer is no.
    [[nodiscard]] std::optional<CodeStore> code();
    [[nodiscard]] bool isInACommit(const DiffView &view, Side side);
    [[nodiscard]] DiffView *viewWithLines();

    ReviewPage &m_page;
    CloneController &m_clone;
    CodeBrowser &m_browser;
    QList<QAction *> m_actions;
    /// Those that act on the cursor's line.
    QList<QAction *> m_lineActions;
    LatestTask m_hover;
    QTimer m_typing;
};

} // namespace proofdeck
