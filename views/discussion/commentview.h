#pragma once

#include "views/discussion/composer.h"

namespace proofdeck {

class Avatar;
class ChipRow;
struct Chip;

/// One posted comment: who, when and what, with a menu that edits or deletes it if it is the viewer's.
class CommentView : public QWidget
{
    Q_OBJECT

public:
    explicit CommentView(CardContext &context);

    [[nodiscard]] qint64 commentId() const { return m_comment.id; }
    void showComment(const Comment &comment, const QList<Chip> &chips);

    /// What is selected in it, or else all of it.
    void quote();

protected:
    /// Being painted is being on screen.
    void paintEvent(QPaintEvent *event) override;

private:
    void showReactions();
    [[nodiscard]] QMenu *makeMenu();
    void showExplanation();
    void copy();
    void edit();

    CardContext &m_context;
    Comment m_comment;
    Avatar *m_avatar;
    QLabel *m_author = plainLabel();
    QLabel *m_time = new ElidedLabel(Qt::ElideRight, "muted");
    ChipRow *m_chips;
    QToolButton *m_menuButton;
    ForecastLine *m_explanation = new ForecastLine;
    bool m_explains = false;
    MarkdownView *m_body;
    ReactionBar *m_reactions = new ReactionBar;
    QVBoxLayout *m_content = column(nullptr);
    Composer *m_composer = nullptr;
};

} // namespace proofdeck
