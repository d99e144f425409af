#pragma once

#include "app/desktop/ask/questioncontroller.h"
#include "app/desktop/checklist/opinionqueue.h"
#include "app/desktop/review/pagepart.h"
#include "app/desktop/review/reviewpage.h"
#include "views/review/checklistview.h"

#include <QCheckBox>
#include <QStackedWidget>

namespace proofdeck {

/// The tab on which a reviewer checks whether each thread was addressed.
class ChecklistPart : public PagePart
{
    Q_OBJECT

public:
    ChecklistPart(ReviewPage &page, QuestionController &questions);

    PageCommands commands() const override { return {.review = {m_menu}}; }
    bool isLoading() const override { return m_loading != nullptr || !m_resolving.isEmpty(); }
    QString closingRisk() override;
    void storeChanged() override;
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;

private:
    void layOutPane();
    void addCommands();
    [[nodiscard]] bool isShown() const { return m_page.currentSection() == ReviewPage::Checklist; }
    [[nodiscard]] QList<Thread> listedThreads() const;
    void loadMarks();
    void loadChanges();
    /// `sorts` puts what needs a look first. Otherwise all stays where it is.
    void showItems(bool sorts);

    void step(int direction);
    void toggleDone(qint64 threadId);
    void setMark(const Thread &thread, bool isDone);
    void resolve(const Thread &thread, bool isDone);
    void askOpinion(qint64 threadId);
    void raiseAgain(qint64 threadId);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    ChecklistModel m_model;
    DoneMarks m_marks;
    OpinionQueue m_opinions;
    QWidget *m_pane = new QWidget;
    QLabel *m_progress = plainLabel({}, "muted");
    QCheckBox *m_everyone = new QCheckBox(tr("Everyone's threads"));
    QStackedWidget *m_stack = new QStackedWidget;
    StatePane *m_state = new StatePane;
    ChecklistView *m_view;
    QAction *m_menu = nullptr;

    /// The snapshot that the document's `authorChanges` are of, or are being loaded for.
    SnapshotPtr m_compared;
    /// Stands for that load, whose result arrives only while this lives.
    std::unique_ptr<QObject> m_loading;
    /// By thread: what the forge has been asked to make of it, until a snapshot can tell.
    QHash<qint64, bool> m_resolving;
};

} // namespace proofdeck
