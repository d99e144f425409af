#pragma once

#include "app/desktop/agent/agentpart.h"
#include "app/desktop/shell/mainwindow.h"
#include "tests/support/testing.h"

#include <QApplication>
#include <QPlainTextEdit>

namespace proofdeck {

/// Presses keys, written as for QKeySequence and separated by spaces, wherever the focus is.
void press(const QString &keys);
void type(const QString &text);

/// How many pixels of `widget`, or of `area` within it, have exactly this colour.
[[nodiscard]] int countPixels(QWidget &widget, const QColor &color, const QRect &area = {0, 0, -1, -1});

/// The real main window, as `main` makes it.
class Driver
{
public:
    /// Opens `target`, if there is one, and waits for it.
    explicit Driver(const Services &services, const QString &target = {});
    ~Driver();
    Q_DISABLE_COPY_MOVE(Driver)

    [[nodiscard]] Workspace &workspace() { return m_workspace; }
    [[nodiscard]] MainWindow &window() { return m_window; }
    [[nodiscard]] ReviewPage &page() const { return *qobject_cast<ReviewPage *>(m_window.currentPage()); }
    [[nodiscard]] AgentController &agent() const { return page().part<AgentPart>()->controller(); }
    [[nodiscard]] const ReviewDraft &draft() const { return page().document().editor.draft(); }

    [[nodiscard]] DiffView &diff() const { return *find<DiffView>(); }
    /// The text of the diff's row under the cursor, such as "+added".
    [[nodiscard]] QString cursorText() const;
    /// Each file that the diff holds, with its changed lines: "a.txt -old +new".
    [[nodiscard]] QStringList changes() const;

    /// Waits until the page in front neither loads nor sends. Throws if it never does.
    void settle() const;
    /// Picks it by name.
    void goToFile(const QString &name) const;
    /// Waits until the agent's panel has its seed. Throws if it never does.
    void awaitSeed() const;

    /// The first of its kind that shows, in the window or a dialog of it.
    template<typename Widget>
    [[nodiscard]] Widget *find() const
    {
        const auto all = m_window.findChildren<Widget *>();
        const auto found = std::ranges::find_if(all, &QWidget::isVisible);
        return found == all.end() ? nullptr : *found;
    }

    /// The button that shows with this text or name, and the action with this text. Each throws if there is none.
    void click(const QString &text) const;
    void trigger(const QString &text) const;

    /// All the words that show, in labels, chips, comments and composers.
    [[nodiscard]] QString text() const;

private:
    Workspace m_workspace;
    MainWindow m_window;
};

} // namespace proofdeck
