#include "models/rules/forecaster.h"

#include "models/domain/agentmark.h"
#include "models/rules/prose.h"

namespace proofdeck {

namespace {

/// `versions` starts with the text as it was first seen. An edit that wakes nothing leaves the forecast as it was.
Forecast forecastOverEdits(const QStringList &versions, const TriggerContext &context)
{
    Forecast forecast = detectTrigger(versions.first(), context);
    bool isFromOlderText = false;
    for (qsizetype at = 1; at < versions.size(); ++at) {
        const Forecast edit = detectEditTrigger(versions[at - 1], versions[at], context);
        isFromOlderText = !edit.reason;
        if (edit.reason)
            forecast = edit;
    }
    if (isFromOlderText) {
        forecast.marks.clear();
        forecast.explanation =
            Tr::tr("Its last edit did not start the agent. Before that: %1").arg(forecast.explanation);
    }
    return forecast;
}

} // namespace

QList<Entry> entriesOf(const ReviewSnapshot &snapshot, const QString &agent)
{
    QList<Entry> entries;
    for (const Comment &comment : snapshot.discussion.comments)
        entries.append({comment});
    for (const Review &review : snapshot.discussion.reviews) {
        if (!isBlank(review.summary.body))
            entries.append({review.summary});
    }
    for (const Thread &thread : snapshot.threads) {
        // To the forge and its bots, a note is its summary, and the answers to it are in the conversation.
        for (const Comment &comment : thread.comments.mid(thread.isNote() ? 1 : 0))
            entries.append({comment, thread.isNote() ? nullptr : &thread});
    }
    std::ranges::sort(entries, {}, [](const Entry &entry) { return entry.comment.timeOrder(); });
    if (!snapshot.topic.author.login.isEmpty())
        entries.prepend({openingPost(snapshot.topic)});
    for (Entry &entry : entries) {
        Comment &comment = entry.comment;
        const bool mayBeAgent = snapshot.viewer.is(comment.author.login) || isSameAccount(comment.author.login, agent);
        if (!agent.isEmpty() && mayBeAgent && readAgentMark(comment.body)) {
            comment.author = {agent};
            comment.body = withoutAgentMark(comment.body);
        }
    }
    return entries;
}

const Review *submittedWith(const Comment &comment, const ReviewSnapshot &snapshot)
{
    for (const Review &review : snapshot.discussion.reviews) {
        const Comment &summary = review.summary;
        const bool isLaterReply = snapshot.capabilities.joinsThreadsByLine && summary.id > 0 && comment.id > summary.id;
        if (summary.id == comment.id
            || (comment.reviewId == review.id && summary.author.is(comment.author.login) && !isLaterReply))
            return &review;
    }
    return nullptr;
}

Forecaster::Forecaster(SnapshotPtr snapshot, QString agent, EditHistory history, QDeadlineTimer deadline)
    : m_snapshot(std::move(snapshot))
    , m_agent(std::move(agent))
    , m_history(std::move(history))
    , m_entries(entriesOf(*m_snapshot, m_agent))
{
    advance(deadline);
}

bool Forecaster::advance(QDeadlineTimer deadline)
{
    while (m_done < m_entries.size()) {
        const auto &[comment, thread] = m_entries.at(m_done++);
        const Forecast forecast =
            forecastOverEdits(m_history.value(comment.id, {comment.body}), contextFor(comment.author.login, thread));
        const Review *review = forecast.reason ? submittedWith(comment, *m_snapshot) : nullptr;
        m_posted.insert(comment.id, review ? withinReview(forecast, review->verdict) : forecast);
        m_lastAuthors.insert(thread, comment.author.login);
        if (isSameAccount(comment.author.login, m_agent))
            m_agentWords.push_back(foldWords(readWording(comment.body).own));
        if (deadline.hasExpired())
            break;
    }
    return m_done == m_entries.size();
}

Forecast Forecaster::unsent(TextSlot slot, const QString &text, const Placement &placement) const
{
    const QString &viewer = m_snapshot->viewer.login;
    if (slot.kind == TextSlot::Kind::Edit) {
        const auto edited = findComment(m_snapshot->topic, m_snapshot->discussion, slot.id);
        return detectEditTrigger(edited ? edited->body : QString(), text, contextFor(viewer, nullptr));
    }
    if (slot.kind == TextSlot::Kind::Reply) {
        const Thread *thread = findThread(m_snapshot->threads, slot.id);
        return detectTrigger(text, contextFor(viewer, thread && thread->takesReply() ? thread : nullptr));
    }
    TriggerContext context = contextFor(viewer, nullptr);
    // A draft comment joins the thread that its line has, or starts one. A misfit goes in the summary.
    if (slot.kind == TextSlot::Kind::DraftComment && placement.fit == Placement::Fit::InHunk) {
        LineRange line = placement.range;
        line.first = line.last;
        const auto thread = std::ranges::find(m_snapshot->threads, Placement{line, placement.fit}, &Thread::placement);
        context.previousAuthor =
            thread == m_snapshot->threads.end() || thread->isNote() || !m_snapshot->capabilities.joinsThreadsByLine
            ? QString()
            : m_lastAuthors.value(&*thread);
    }
    return detectTrigger(text, context);
}

TriggerContext Forecaster::contextFor(const QString &author, const Thread *thread) const
{
    const Topic &topic = m_snapshot->topic;
    const bool hasOpening = !m_entries.isEmpty() && m_entries.first().comment.id == 0;
    return {m_agent,
            author,
            hasOpening ? m_entries.first().comment.author.login : QString(),
            topic.pull.has_value(),
            m_lastAuthors.value(thread),
            m_agentWords};
}

Forecast withActor(Forecast forecast, const Duties &duties)
{
    if (forecast.reason)
        forecast.explanation += u' ' + duties.whoAnswers();
    return forecast;
}

} // namespace proofdeck
