#include "views/discussion/cardcontext.h"

#include "models/domain/posttext.h"

#include <QTimer>

namespace proofdeck {

CardContext::CardContext(RepoRef repository, Highlighter &highlighter) : m_markdown(std::move(repository), highlighter)
{
    connect(&m_discussion, &DiscussionState::changed, this, &CardContext::changed);
    connect(&m_editor, &DraftEditor::changed, this, &CardContext::changed);
    connect(&m_questions, &Questions::changed, this, &CardContext::changed);
    connect(&m_findings, &LineFindings::changed, this, &CardContext::changed);
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &CardContext::changed);
    clock->start(std::chrono::minutes(1));
}

void CardContext::setContent(DiscussionState::Content content, ReviewDraft draft, DraftPlacements placements)
{
    QSignalBlocker blocker(this);
    m_discussion.setContent(std::move(content));
    m_markdown.images().setOwnHosts(m_discussion.content().capabilities.pictureHosts);
    m_markdown.images().retry();
    blocker.unblock();
    m_editor.setDraft(std::move(draft), std::move(placements));
}

bool CardContext::isFolded(const Thread &thread) const
{
    const auto isEdited = [&](const Comment &comment) { return m_editor.isOpen({TextSlot::Kind::Edit, comment.id}); };
    if (m_editor.isOpen({TextSlot::Kind::Reply, thread.id()}) || std::ranges::any_of(thread.comments, isEdited))
        return false;
    return m_discussion.isFolded(thread);
}

QStringList CardContext::codeFor(TextSlot slot, const QString &text) const
{
    if (!text.contains(suggestionLanguage))
        return {};
    if (slot.kind == TextSlot::Kind::DraftComment) {
        const DraftComment *comment = m_editor.draft().comment(slot.id);
        if (!comment)
            return {};
        return comment->anchor.code();
    }
    if (slot.kind != TextSlot::Kind::Reply && slot.kind != TextSlot::Kind::Edit)
        return {};
    const Thread *thread = findThread(m_discussion.content().threads, slot.id);
    return thread ? thread->code : QStringList();
}

Forecast CardContext::forecast(TextSlot slot, const QString &text) const
{
    const auto &forecastUnsent = m_discussion.forecasts().unsent;
    if (!forecastUnsent || isBlank(text) || slot.destination() == TextSlot::Destination::Agent)
        return {};
    const bool isOnLine = slot.kind == TextSlot::Kind::DraftComment;
    return forecastUnsent(slot, text, isOnLine ? m_editor.placements().value(slot.id) : Placement());
}

void CardContext::quote(qint64 commentId, const QString &text)
{
    const Thread *thread = findThread(m_discussion.content().threads, commentId);
    const TextSlot slot = thread ? TextSlot{TextSlot::Kind::Reply, thread->id()} : conversationSlot;
    if (m_editor.sending(slot).isBusy)
        return;
    m_editor.appendParagraph(slot, quotation(text));
    emit m_actions.composeRequested({thread ? EntryId::Kind::Thread : EntryId::Kind::Composer, slot.id});
}

} // namespace proofdeck
