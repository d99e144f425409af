#pragma once

#include "models/domain/landing.h"
#include "views/discussion/drafteditor.h"
#include "views/widgets/banner.h"
#include "views/widgets/texteditor.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>

namespace proofdeck {

/// Asks how to merge, and says what speaks against it. A message that is edited stays in the draft until it is merged.
class MergeDialog : public QDialog
{
    Q_OBJECT

public:
    /// It is about this version of the pull request, whatever is loaded later.
    MergeDialog(DraftEditor &editor, Topic topic, QList<Commit> commits, QWidget *parent);

    /// Until the first of these, nothing can be merged.
    void showLanding(const Landing &landing, const QList<MergeObstacle> &obstacles, bool checksHavePassed);
    void showError(const QString &message);
    /// Nothing can be merged from this dialog any more.
    void refuse(const QString &reason);
    void setBusy(bool isBusy);

    [[nodiscard]] MergeRequest request() const;
    /// Takes the edited message out of the draft.
    static void forgetMessage(DraftEditor &editor);

signals:
    void mergeRequested(bool waitsForChecks);

private:
    [[nodiscard]] QLayout *makeButtons();
    void showMessage();
    void showButtons();

    DraftEditor &m_editor;
    Topic m_topic;
    QList<Commit> m_commits;
    bool m_canMergeNow = false;
    bool m_canWait = false;
    bool m_isRefused = false;
    bool m_isBusy = false;

    Banner *m_obstacles = new Banner;
    Banner *m_error = new Banner;
    QComboBox *m_method = new QComboBox;
    QPlainTextEdit *m_message = new TextEditor;
    QLabel *m_noMessage = wrappingLabel(tr("The commits keep their own messages."), "muted");
    QCheckBox *m_deletesBranch = new QCheckBox;
    QLabel *m_stackNote = wrappingLabel({}, "muted");
    QLabel *m_status = wrappingLabel(tr("Asking the server…"), "muted");
    QPushButton *m_later = pushButton(tr("Merge when checks pass"));
    QPushButton *m_now = pushButton(tr("Merge now"), "primary");
};

} // namespace proofdeck
