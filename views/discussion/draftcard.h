#pragma once

#include "views/discussion/card.h"
#include "views/discussion/composer.h"

namespace proofdeck {

class ChipRow;
class ExcerptView;

/// A comment of the unsent review: its composer while that is open, else its text.
class DraftCard : public Card
{
    Q_OBJECT

public:
    enum class Setting {
        Diff,
        /// In the list of what is about to be submitted: it names its file, and shows the text that would go.
        Submit,
    };

    DraftCard(CardContext &context, qint64 commentId, Setting setting);

    void compose() override;
    void refresh() override;
    /// In the diff it goes at once, since the page offers to undo that. The dialog asks first.
    void remove();

private:
    qint64 m_commentId;
    Setting m_setting;
    bool m_showsComposer;
    ChipRow *m_chips;
    QToolButton *m_edit;
    QPushButton *m_move;
    ExcerptView *m_excerpt;
    MarkdownView *m_body;
    QVBoxLayout *m_content = column(nullptr, {12, 6, 12, 10});
    Composer *m_composer = nullptr;
};

} // namespace proofdeck
