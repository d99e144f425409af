#pragma once

#include "app/code/history.h"
#include "app/desktop/review/reviewpage.h"
#include "app/system/latesttask.h"
#include "views/code/codepane.h"

namespace proofdeck {

/// Two commits that files are read from, and the change between them.
struct CodeVersion
{
    Revision revision;
    Diff diff;
};

/// Fills the code pane, which it makes when that is first needed. The pane either peeks from under the page's section
/// or fills the page. The section keeps its place in both cases.
class CodeBrowser : public QObject
{
    Q_OBJECT

public:
    enum class Mode { Closed, Peek, Full };

    explicit CodeBrowser(ReviewPage &page);

    [[nodiscard]] CodePane &pane();
    [[nodiscard]] Mode mode() const { return m_mode; }
    [[nodiscard]] bool isLoading() const { return m_question.isRunning() || m_file.isRunning(); }
    /// The view of code that keys are meant for. Null if none shows.
    [[nodiscard]] DiffView *activeView() const;
    [[nodiscard]] CodeVersion versionOf(const DiffView &view) const;
    /// The file that the pane shows whole, if any.
    [[nodiscard]] FilePtr listing() const;

    /// Opens the pane at once, and shows the answer when the task that `ask` makes has it.
    void showAnswer(const QString &title, const CodeVersion &version,
                    const std::function<Task<CodeResults>(const LifetimePtr &)> &ask);
    /// Shows the pane with its field. `showSearch` then gives the answer to each query.
    void openSearch(const CodeVersion &version, const SearchQuery &query);
    void showSearch(const std::function<Task<CodeResults>(const LifetimePtr &)> &ask);
    void showCommit(const QString &title, const std::function<Task<CommitChange>(const LifetimePtr &)> &ask);
    /// `lines` has the path that the file has on its side.
    void showFile(const CodeVersion &version, const LineRange &lines, Mode mode);
    /// In the diff if that has those lines, and else in their file.
    void goTo(const CodeVersion &version, const LineRange &lines, Mode otherwise);
    /// A checkout's files have changed. If the pane shows the version that they were, it goes on to the new one.
    void followFiles(const QString &formerHead);
    /// While an answer is waited for.
    void showProgress(const QString &text);
    void setMode(Mode mode);

signals:
    void paneMade(proofdeck::CodePane &pane);
    void listingShown();
    void searchSideChosen();
    void commitRequested(const QString &id);
    void commitPageRequested(const QString &id);

private:
    /// All that the pane shows, for Back and Forward.
    struct Content
    {
        CodeVersion version;
        Diff shown;
        std::optional<CommitChange> commit;
    };

    void begin(const QString &title, const CodeVersion &version, Mode mode);
    void askForResults(const std::function<Task<CodeResults>(const LifetimePtr &)> &ask);
    void loadFile(const LineRange &lines);
    void display(const Diff &shown, const std::optional<CommitChange> &commit);
    void select(const LineRange &lines);
    void showError(const QString &title, const Error &error, std::function<void()> retry);
    void showOtherSide(Side side);
    void openPlace(const LineRange &place);
    void keepFocus();
    [[nodiscard]] JumpHistory::Restore capture();

    ReviewPage &m_page;
    CodePane *m_pane = nullptr;
    Mode m_mode = Mode::Closed;
    Content m_content;
    /// Of the file that was asked for last.
    LineRange m_lines;
    LatestTask m_question;
    LatestTask m_file;
    std::function<void()> m_retry;
};

} // namespace proofdeck
