#pragma once

#include "app/desktop/review/progresscontroller.h"
#include "views/diff/filespane.h"
#include "views/widgets/banner.h"

namespace proofdeck {

/// Chooses which of a pull request's changes the diff shows: all, those since a review or a version, or one commit's.
class ScopeController : public QObject
{
    Q_OBJECT

public:
    ScopeController(ReviewDocument &document, ReviewLoader &loader, ProgressController &progress, FilesPane &files,
                    QWidget &page);

    [[nodiscard]] const QList<QAction *> &commands() const { return m_commands; }
    /// Names what is shown, and offers the rest.
    [[nodiscard]] QWidget *button() const { return m_button; }
    [[nodiscard]] bool isLoading() const { return m_loading != nullptr; }

    /// From the reader's last review to the snapshot.
    [[nodiscard]] Result<DiffScope> sinceReview() const;

    void show(const DiffScope &scope);
    void showSinceReview();
    void showAll();

    /// Gives a way back to the changes that are shown, and to the place in them.
    [[nodiscard]] std::function<void()> capture();

    /// Of the threads, draft comments and questions, those that belong in what is shown.
    [[nodiscard]] QList<Pin> pins() const;
    /// Where a draft comment or a question that was just begun here lies in what is shown.
    void pinEntry(EntryId entry, const LineRange &range);

signals:
    /// The diff should come to the front.
    void chosen();
    void aboutToJump();
    void noted(const QString &message);
    void shownChanged();
    void failed(const proofdeck::Error &error);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void followLoad(const OpenReview &opened, const SnapshotPtr &previous);
    void followLocalLoad(const OpenReview &opened);
    [[nodiscard]] bool isBeingWritten(const Pin &pin) const;
    void stayOnShown();
    void apply(const std::optional<Comparison> &comparison);
    void describe();
    [[nodiscard]] QString titleOf(const DiffScope &scope) const;
    [[nodiscard]] qsizetype commitIndex() const;
    void stepCommit(int direction);
    void pick();
    void pickVersion(const QString &prompt, const QList<Version> &versions, const std::function<void(int)> &picked);

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    ProgressController &m_progress;
    FilesPane &m_files;
    QList<QAction *> m_commands;
    QToolButton *m_button = new QToolButton;
    Banner *m_bar = new Banner;
    QList<QWidget *> m_stepButtons;
    /// What is shown or being loaded. Absent for all changes.
    std::optional<DiffScope> m_scope;
    /// Stands for the running comparison: its result is delivered only while this lives.
    std::unique_ptr<QObject> m_loading;
    /// Where each draft comment or question was begun, if that was in a comparison.
    QHash<EntryId, std::pair<DiffScope, LineRange>> m_origins;
    /// Where the reader was among all changes, and where they started in the comparison.
    RowPlace m_placeInAll;
    int m_startingRow = -1;
    /// Where Back or Forward leads in the changes that are being loaded.
    std::optional<DiffView::Position> m_returningTo;
};

} // namespace proofdeck
