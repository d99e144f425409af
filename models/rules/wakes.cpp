#include "models/rules/wakes.h"

#include "models/rules/forecaster.h"
#include "models/rules/labelrules.h"
#include "models/rules/prose.h"

#include <QCryptographicHash>

namespace proofdeck {

namespace {

QString eventKey(const TopicEvent &event)
{
    return (event.kind == TopicEvent::Kind::LabelAdded ? u"label-%1"_s : u"request-%1"_s).arg(event.id);
}

bool isByAgent(const Comment &comment, const User &viewer, const QString &agent)
{
    return isSameAccount(comment.author.login, agent)
        || (viewer.is(comment.author.login) && readAgentMark(comment.body));
}

/// The review that it was submitted with, or null. Gitea and Forgejo also file later replies under a thread's review.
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

QList<Wake> commentWakes(const ReviewSnapshot &snapshot, const Forecaster &forecaster, const QString &agent,
                         const Seen &seen, bool isFirstSight)
{
    QHash<const Thread *, qsizetype> lastByAgent;
    const QList<Entry> &entries = forecaster.entries();
    for (qsizetype at = 0; at < entries.size(); ++at) {
        if (isSameAccount(entries[at].comment.author.login, agent))
            lastByAgent.insert(entries[at].thread, at);
    }
    QList<Wake> wakes;
    for (qsizetype at = 0; at < entries.size(); ++at) {
        const Comment &comment = entries[at].comment;
        const Forecast forecast = forecaster.posted().value(comment.id);
        if (!forecast.reason || seen.contains(commentKey(comment))
            || (isFirstSight && at < lastByAgent.value(entries[at].thread, -1)))
            continue;
        const Review *review = submittedWith(comment, snapshot);
        Wake wake{review ? u"review-%1"_s.arg(review->id) : commentKey(comment),
                  {runkinds::comment(), comment.id},
                  forecast.reason,
                  forecast.explanation,
                  comment};
        const auto group = std::ranges::find(wakes, wake.key, &Wake::key);
        if (group == wakes.end()) {
            wakes.append(wake);
        } else if (wake.reason < group->reason) {
            wake.companions = group->companions << group->request.id;
            *group = wake;
        } else {
            group->companions.append(comment.id);
        }
    }
    return wakes;
}

/// Empty if the event starts nothing now.
QString explainEvent(const TopicEvent &event, const ReviewSnapshot &snapshot, const QString &agent,
                     const RepoConfig &config)
{
    using Kind = TopicEvent::Kind;
    const Topic &topic = snapshot.topic;
    if (event.kind == Kind::ReviewRequested && isSameAccount(event.reviewer, agent)) {
        const auto withdraws = [&](const TopicEvent &later) {
            return later.kind == Kind::ReviewRequestRemoved && later.id > event.id
                && isSameAccount(later.reviewer, agent);
        };
        return std::ranges::any_of(snapshot.discussion.events, withdraws)
            ? QString()
            : Tr::tr("%1 asked %2 for a review.").arg(event.actor.login, agent);
    }
    const QString label = config.labelFor(topic.pull ? LabelRole::Kind::Review : LabelRole::Kind::Triage);
    const auto has = [&](const QString &name) {
        return std::ranges::any_of(topic.labels, std::bind_front(isSameLabel, name), &Label::name);
    };
    const auto excludes = [&](const LabelRole &role) {
        return topic.pull && role.kind == LabelRole::Kind::ReviewExclusion && has(role.label);
    };
    if (event.kind != Kind::LabelAdded || label.isEmpty() || !isSameLabel(event.label.name, label) || !has(label)
        || std::ranges::any_of(config.roles, excludes))
        return {};
    return Tr::tr("%1 added the label %2.").arg(event.actor.login, event.label.name);
}

/// The newest, since all ask for the same.
std::optional<Wake> eventWake(const ReviewSnapshot &snapshot, const QString &agent, const RepoConfig &config,
                              const Seen &seen, const QDateTime &notBefore, const QDateTime &labelsNotBefore)
{
    const QList<TopicEvent> &events = snapshot.discussion.events;
    for (qsizetype at = events.size() - 1; at >= 0; --at) {
        const TopicEvent *event = &events[at];
        const QString explanation = explainEvent(*event, snapshot, agent, config);
        if (explanation.isEmpty() || seen.contains(eventKey(*event)) || isSameAccount(event->actor.login, agent)
            || event->created < notBefore
            || (event->kind == TopicEvent::Kind::LabelAdded && event->created < labelsNotBefore))
            continue;
        return Wake{eventKey(*event),
                    {snapshot.topic.pull ? runkinds::review() : runkinds::triage()},
                    std::nullopt,
                    explanation,
                    {.kind = Comment::Kind::OpeningPost,
                     .author = event->actor,
                     .created = event->created,
                     .url = snapshot.topic.url}};
    }
    return std::nullopt;
}

} // namespace

QString commentKey(const Comment &comment)
{
    static constexpr std::array kinds{"opening"_L1, "comment"_L1, "line"_L1, "summary"_L1};
    return nameIn(kinds, comment.kind) + u'-' + QString::number(comment.forgeId);
}

Seen everythingIn(const Topic &topic, const Discussion &discussion, const QString &agent)
{
    Seen seen;
    for (const Comment &comment : allComments(topic, discussion))
        seen.insert(commentKey(comment), !findMentions(comment.body, agent).ranges.isEmpty());
    for (const TopicEvent &event : discussion.events) {
        if (event.kind == TopicEvent::Kind::LabelAdded || event.kind == TopicEvent::Kind::ReviewRequested)
            seen.insert(eventKey(event), false);
    }
    return seen;
}

QList<Wake> findEditWakes(const Topic &topic, const Discussion &discussion, const User &viewer, const QString &agent,
                          const Seen &seen)
{
    QList<Wake> wakes;
    for (const Comment &comment : allComments(topic, discussion)) {
        if (seen.value(commentKey(comment), true) || isByAgent(comment, viewer, agent))
            continue;
        const Forecast forecast = detectEditTrigger({}, comment.body, {agent, comment.author.login});
        const QByteArray version =
            QCryptographicHash::hash(comment.body.toUtf8(), QCryptographicHash::Sha256).toHex().left(8);
        if (forecast.reason)
            wakes.append({commentKey(comment) + "-edit-"_L1 + QString::fromLatin1(version),
                          {runkinds::comment(), comment.id},
                          forecast.reason,
                          forecast.explanation,
                          comment});
    }
    return wakes;
}

QList<Wake> findNewWakes(const SnapshotPtr &snapshot, const QString &agent, const RepoConfig &config, const Seen &seen,
                         bool isFirstSight, const QDateTime &now)
{
    const Forecaster forecaster(snapshot, agent, {});
    QList<Wake> wakes = commentWakes(*snapshot, forecaster, agent, seen, isFirstSight);
    const QDateTime always = QDateTime::fromSecsSinceEpoch(0);
    QDateTime lastByAgent = always;
    for (const Comment &comment : allComments(snapshot->topic, snapshot->discussion)) {
        if (isFirstSight && comment.kind != Comment::Kind::Inline && isByAgent(comment, snapshot->viewer, agent))
            lastByAgent = std::max(lastByAgent, comment.created);
    }
    if (const auto wake =
            eventWake(*snapshot, agent, config, seen, lastByAgent, isFirstSight ? now.addDays(-1) : always))
        wakes.insert(std::ranges::count_if(
                         wakes, [&](const Wake &other) { return other.request.created <= wake->request.created; }),
                     *wake);
    return wakes;
}

QList<std::pair<AgentMark, Comment>> agentMarksIn(const Discussion &discussion, const User &viewer,
                                                  const QString &agent)
{
    QList<std::pair<AgentMark, Comment>> marks;
    for (const Comment &comment : allComments({}, discussion)) {
        if (const auto mark = readAgentMark(comment.body); mark && isByAgent(comment, viewer, agent))
            marks.append({*mark, comment});
    }
    return marks;
}

bool isAnswered(const Wake &wake, const Discussion &discussion, const User &viewer, const QString &agent)
{
    // A person who ran the agent on the comment by hand knew only the comment.
    const bool isAlone = wake.companions.isEmpty() && wake.reason && wake.reason != TriggerReason::EditedMention;
    return std::ranges::any_of(agentMarksIn(discussion, viewer, agent), [&](const auto &found) {
        const AgentMark &mark = found.first;
        return !mark.key.startsWith(noticeKeyPrefix)
            && (mark.trigger == wake.key || (isAlone && mark.trigger == commentKey(wake.request)));
    });
}

} // namespace proofdeck
