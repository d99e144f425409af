#pragma once

#include "app/desktop/ask/questioncontroller.h"
#include "app/desktop/code/codepart.h"
#include "app/desktop/review/draftingpart.h"

namespace proofdeck {

/// The commands that ask the agent in private, and that make a draft comment of an answer.
class AskPart : public PagePart
{
    Q_OBJECT

public:
    /// Has the agent answer the posted comment that the reader points at. False if there is none.
    using CommentHandler = std::function<bool()>;

    AskPart(ReviewPage &page, Workspace &workspace, DraftingPart &drafting, CodePart &code,
            CommentHandler onComment = {});

    [[nodiscard]] QuestionController &questions() { return m_questions; }

    PageCommands commands() const override { return {.agent = m_commands}; }
    bool isLoading() const override { return m_questions.isLoading(); }
    QString closingRisk() override;
    void storeChanged() override;
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;

private:
    /// Null, with the reason shown, if no question can be asked there now.
    [[nodiscard]] DiffView *viewToAskIn();
    [[nodiscard]] static std::optional<EntryId> pointedCard(DiffView &view);
    /// With an open composer. It is on the card that has the focus or the cursor, or else on the selection.
    std::optional<qint64> questionAtCursor(DiffView &view);
    std::optional<qint64> questionOnSelection(DiffView &view);
    void compose();
    void askAtCursor(const QString &words);
    void askForSummary();
    void draftFromCursor();
    void makeDraft(qint64 id, const QString &answer);
    void reveal(EntryId entry, bool composes);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    DraftingPart &m_drafting;
    CodePart &m_code;
    CommentHandler m_onComment;
    QuestionController m_questions;
    QList<QAction *> m_commands;
};

} // namespace proofdeck
