#pragma once

#include "views/discussion/discussionactions.h"
#include "views/discussion/discussionstate.h"
#include "views/discussion/drafteditor.h"
#include "views/discussion/linefindings.h"
#include "views/discussion/questions.h"
#include "views/markdown/markdownresources.h"

namespace proofdeck {

/// What the cards of one page work with. Cards come and go as the reader scrolls, so they keep nothing themselves.
/// Anything else takes only the part that it needs.
class CardContext : public QObject
{
    Q_OBJECT

public:
    CardContext(RepoRef repository, Highlighter &highlighter);

    [[nodiscard]] DiscussionState &discussion() { return m_discussion; }
    [[nodiscard]] const DiscussionState &discussion() const { return m_discussion; }
    [[nodiscard]] DraftEditor &editor() { return m_editor; }
    [[nodiscard]] const DraftEditor &editor() const { return m_editor; }
    [[nodiscard]] Questions &questions() { return m_questions; }
    [[nodiscard]] const Questions &questions() const { return m_questions; }
    [[nodiscard]] LineFindings &findings() { return m_findings; }
    [[nodiscard]] const LineFindings &findings() const { return m_findings; }
    [[nodiscard]] DiscussionActions &actions() { return m_actions; }
    [[nodiscard]] MarkdownResources &markdown() { return m_markdown; }

    /// As one change, so that no card sees a draft beside threads of another version.
    void setContent(DiscussionState::Content content, ReviewDraft draft, DraftPlacements placements);

    /// A thread that is being written in is never folded.
    [[nodiscard]] bool isFolded(const Thread &thread) const;
    /// The lines that a suggestion in `text` would replace, if it stood in `slot`.
    [[nodiscard]] QStringList codeFor(TextSlot slot, const QString &text) const;
    /// For `text` if it were sent from `slot` now. Nothing is said of a blank text.
    [[nodiscard]] Forecast forecast(TextSlot slot, const QString &text) const;
    /// Adds `text` as a quotation to the reply to that comment's thread, or else to the conversation's composer.
    void quote(qint64 commentId, const QString &text);

signals:
    /// The discussion, the draft, the questions or the findings have, by more than a keystroke. Also once a minute, so
    /// that relative times stay true.
    void changed();

private:
    DiscussionState m_discussion;
    DraftEditor m_editor;
    Questions m_questions;
    LineFindings m_findings;
    DiscussionActions m_actions;
    MarkdownResources m_markdown;
};

} // namespace proofdeck
