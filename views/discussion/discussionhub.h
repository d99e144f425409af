#pragma once

#include "models/domain/capabilities.h"
#include "models/domain/discussion.h"
#include "models/domain/draft.h"
#include "models/domain/forecast.h"
#include "views/discussion/mentions.h"
#include "views/discussion/reactions.h"
#include "views/discussion/readmarks.h"
#include "views/markdown/markdownresources.h"

namespace proofdeck {

/// Between the cards of one topic and its controllers. Cards come and go as the reader scrolls, so they keep nothing:
/// they show what is here, and say here what the reader wants.
class DiscussionHub : public QObject
{
    Q_OBJECT

public:
    struct Content
    {
        Topic topic;
        User viewer;
        Discussion discussion;
        QList<Thread> threads;
        Capabilities capabilities;
        /// A push that is not shown yet. Usually empty.
        QString newerHead;
    };

    struct Sending
    {
        bool isBusy = false;
        /// Why the last attempt failed.
        QString error;
    };

    /// All empty without an agent.
    struct Forecasts
    {
        QString agent;
        QHash<qint64, Forecast> posted;
        std::function<Forecast(TextSlot, const QString &, const Placement &)> unsent;
        bool isAgentPresent = false;
    };

    DiscussionHub(RepoRef repository, Highlighter &highlighter);

    [[nodiscard]] MarkdownResources &markdown() { return m_markdown; }
    [[nodiscard]] Highlighter &highlighter() const { return m_markdown.highlighter(); }
    [[nodiscard]] ImageCache &images() { return m_markdown.images(); }
    [[nodiscard]] Reactions &reactions() { return m_reactions; }
    [[nodiscard]] ReadMarks &readMarks() { return m_readMarks; }
    [[nodiscard]] Mentionables &mentionables() { return m_mentionables; }

    [[nodiscard]] const Content &content() const { return m_content; }
    [[nodiscard]] const ReviewDraft &draft() const { return m_draft; }
    [[nodiscard]] const DraftPlacements &placements() const { return m_placements; }
    [[nodiscard]] Sending sending(TextSlot slot) const { return m_sending.value(slot); }
    [[nodiscard]] bool isSending() const { return std::ranges::any_of(m_sending, &Sending::isBusy); }
    [[nodiscard]] bool isOpen(TextSlot slot) const { return m_draft.texts.contains(slot); }
    /// A resolved or outdated thread starts folded, unless it has news. One that is being written in is never folded.
    [[nodiscard]] bool isFolded(const Thread &thread) const;
    [[nodiscard]] bool hasNews(const Thread &thread) const;
    [[nodiscard]] bool canReactTo(const Comment &comment) const;
    /// The lines that a suggestion in `text` would replace, if it stood in `slot`.
    [[nodiscard]] QStringList codeFor(TextSlot slot, const QString &text) const;

    /// The agent has written here or opened this, so that its staying asleep is news too.
    [[nodiscard]] bool isAgentPresent() const { return m_forecasts.isAgentPresent; }
    [[nodiscard]] const Forecasts &forecasts() const { return m_forecasts; }
    /// For `text` if it were sent from `slot` now. Nothing is said of a blank text.
    [[nodiscard]] Forecast forecast(TextSlot slot, const QString &text) const;

    void setForecasts(Forecasts forecasts);
    void setContent(Content content, ReviewDraft draft, DraftPlacements placements);
    void setDraft(ReviewDraft draft, DraftPlacements placements);
    void setSending(TextSlot slot, const Sending &sending);
    void setFolded(const Thread &thread, bool folded);

    /// Opens the slot's composer with `text`, unless it is open.
    void openText(TextSlot slot, const QString &text = {});
    void setText(TextSlot slot, const QString &text);
    /// Drops the slot's text. A draft comment that was never added goes with it.
    void closeText(TextSlot slot);
    /// Adds `text` as a quotation to the reply to that comment's thread, or else to the conversation's composer.
    void quote(qint64 commentId, const QString &text);
    void removeDraftComment(qint64 id);
    void setVerdict(Verdict verdict);

signals:
    /// Anything but a keystroke, and also once a minute so that relative times stay true.
    void changed();

    // Changes to the draft, already made here, that are to be stored.
    void textChanged(proofdeck::TextSlot slot, const QString &text, const QString &before);
    void textClosed(proofdeck::TextSlot slot, const QString &last);
    /// With the text that it had last.
    void draftCommentRemoved(const proofdeck::DraftComment &comment);
    void verdictChanged(proofdeck::Verdict verdict);

    // Intentions.
    void sendRequested(proofdeck::TextSlot slot);
    void deleteRequested(qint64 commentId);
    void resolveRequested(qint64 threadId, bool isResolved);
    void agentRequested(qint64 commentId);
    void revealRequested(proofdeck::EntryId entry);
    void composeRequested(proofdeck::EntryId entry);

private:
    MarkdownResources m_markdown;
    Reactions m_reactions;
    ReadMarks m_readMarks;
    Mentionables m_mentionables;
    Content m_content;
    Forecasts m_forecasts;
    ReviewDraft m_draft;
    DraftPlacements m_placements;
    QMap<TextSlot, Sending> m_sending;
    QHash<qint64, bool> m_folded;
};

} // namespace proofdeck
