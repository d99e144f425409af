#include "views/discussion/discussionhub.h"
#include "models/domain/posttext.h"

#include <QTimer>

namespace proofdeck {

DiscussionHub::DiscussionHub(RepoRef repository, Highlighter &highlighter)
    : m_markdown(std::move(repository), highlighter)
{
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &DiscussionHub::changed);
    clock->start(std::chrono::minutes(1));
}

bool DiscussionHub::isFolded(const Thread &thread) const
{
    const auto isEdited = [&](const Comment &comment) { return isOpen({TextSlot::Kind::Edit, comment.id}); };
    if (isOpen({TextSlot::Kind::Reply, thread.id()}) || std::ranges::any_of(thread.comments, isEdited))
        return false;
    return m_folded.value(thread.id(), (thread.isResolved() || thread.placement.isOutdated()) && !hasNews(thread));
}

bool DiscussionHub::hasNews(const Thread &thread) const
{
    return std::ranges::any_of(thread.comments,
                               [this](const Comment &comment) { return m_readMarks.isNew(comment.id); });
}

bool DiscussionHub::canReactTo(const Comment &comment) const
{
    return !m_content.viewer.login.isEmpty() && comment.id >= 0
        && (comment.kind != Comment::Kind::ReviewSummary || m_content.capabilities.reactsToSummaries);
}

QStringList DiscussionHub::codeFor(TextSlot slot, const QString &text) const
{
    if (!text.contains(suggestionLanguage))
        return {};
    if (const DraftComment *comment = slot.kind == TextSlot::Kind::DraftComment ? m_draft.comment(slot.id) : nullptr)
        return comment->anchor.excerpt.mid(comment->anchor.excerpt.size() - comment->anchor.range.count());
    const bool isInThread = slot.kind == TextSlot::Kind::Reply || slot.kind == TextSlot::Kind::Edit;
    const Thread *thread = isInThread ? findThread(m_content.threads, slot.id) : nullptr;
    return thread ? thread->code : QStringList();
}

Forecast DiscussionHub::forecast(TextSlot slot, const QString &text) const
{
    if (!m_forecasts.unsent || isBlank(text))
        return {};
    return m_forecasts.unsent(slot, text,
                              slot.kind == TextSlot::Kind::DraftComment ? m_placements.value(slot.id) : Placement());
}

void DiscussionHub::setForecasts(Forecasts forecasts)
{
    m_forecasts = std::move(forecasts);
    emit changed();
}

void DiscussionHub::setContent(Content content, ReviewDraft draft, DraftPlacements placements)
{
    m_content = std::move(content);
    m_reactions.expire();
    images().setOwnHosts(m_content.capabilities.pictureHosts);
    images().retry();
    setDraft(std::move(draft), std::move(placements));
}

void DiscussionHub::setDraft(ReviewDraft draft, DraftPlacements placements)
{
    m_draft = std::move(draft);
    m_placements = std::move(placements);
    emit changed();
}

void DiscussionHub::setSending(TextSlot slot, const Sending &sending)
{
    m_sending.insert(slot, sending);
    emit changed();
}

void DiscussionHub::setFolded(const Thread &thread, bool folded)
{
    m_folded.insert(thread.id(), folded);
    emit changed();
}

void DiscussionHub::openText(TextSlot slot, const QString &text)
{
    if (isOpen(slot))
        return;
    setText(slot, text);
    emit changed();
}

void DiscussionHub::setText(TextSlot slot, const QString &text)
{
    const QString before = std::exchange(m_draft.texts[slot], text);
    emit textChanged(slot, text, before);
}

void DiscussionHub::closeText(TextSlot slot)
{
    const DraftComment *comment = slot.kind == TextSlot::Kind::DraftComment ? m_draft.comment(slot.id) : nullptr;
    if (comment && comment->body.isEmpty()) {
        removeDraftComment(slot.id);
        return;
    }
    const QString last = m_draft.texts.take(slot);
    m_sending.remove(slot);
    emit textClosed(slot, last);
    emit changed();
}

void DiscussionHub::quote(qint64 commentId, const QString &text)
{
    const Thread *thread = findThread(m_content.threads, commentId);
    const TextSlot slot = thread ? TextSlot{TextSlot::Kind::Reply, thread->id()} : conversationSlot;
    if (sending(slot).isBusy)
        return;
    setText(slot, withParagraph(m_draft.texts.value(slot), quotation(text)));
    emit changed();
    emit composeRequested({thread ? EntryId::Kind::Thread : EntryId::Kind::Composer, slot.id});
}

void DiscussionHub::removeDraftComment(qint64 id)
{
    if (!m_draft.comment(id))
        return;
    DraftComment removed = *m_draft.comment(id);
    removed.body = m_draft.latestBody(removed);
    m_draft.texts.remove({TextSlot::Kind::DraftComment, id});
    m_draft.comments.removeIf([&](const DraftComment &comment) { return comment.id == id; });
    emit draftCommentRemoved(removed);
    emit changed();
}

void DiscussionHub::setVerdict(Verdict verdict)
{
    if (std::exchange(m_draft.verdict, verdict) != verdict)
        emit verdictChanged(verdict);
}

} // namespace proofdeck
