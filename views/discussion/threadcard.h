#pragma once

#include "views/discussion/card.h"
#include "views/discussion/composer.h"

namespace proofdeck {

class ChipRow;
class ExcerptView;
class ThreadComments;

/// A thread's comments and the way to reply. It folds to a single line.
class ThreadCard : public Card
{
    Q_OBJECT

public:
    enum class Setting {
        /// Under its line, or under its file's header when that line is not shown.
        Diff,
        /// Away from the diff, so it names its file and quotes its code.
        Conversation,
        /// Within a card that shows its place and its code itself.
        Checklist,
    };

    ThreadCard(CardContext &context, qint64 threadId, Setting setting);

    void compose() override;
    void activate() override;
    void refresh() override;

protected:
    void mouseReleaseEvent(QMouseEvent *event) override;

private:
    [[nodiscard]] QWidget *makeHeader();
    [[nodiscard]] const Thread *thread() const
    {
        return findThread(context().discussion().content().threads, m_threadId);
    }
    /// The last of its comments that has a suggestion, if that could be applied.
    [[nodiscard]] std::optional<qint64> suggestingComment() const;
    void showHeader(const Thread &thread, bool folded);
    void showCode(const Thread &thread, bool folded);

    qint64 m_threadId;
    Setting m_setting;

    QToolButton *m_fold;
    QLabel *m_place = new ElidedLabel(Qt::ElideLeft);
    ChipRow *m_chips;
    QLabel *m_gist = new ElidedLabel(Qt::ElideRight, "muted");
    QToolButton *m_reveal;
    QWidget *m_header;
    ExcerptView *m_excerpt;
    ExcerptView *m_codeNow;
    QWidget *m_body = new QWidget;
    ThreadComments *m_comments;
    QVBoxLayout *m_replyColumn = column(nullptr, {30, 0, 4, 0});
    QPushButton *m_reply;
    QPushButton *m_resolve;
    QPushButton *m_apply;
    Composer *m_composer = nullptr;
};

} // namespace proofdeck
