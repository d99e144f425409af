#include "models/rules/wakes.h"

#include "models/rules/agentwork.h"
#include "models/rules/forecaster.h"
#include "models/rules/labelrules.h"
#include "models/rules/prose.h"

#include <QCryptographicHash>
#include <QSet>

namespace proofdeck {

namespace {

/// `wake` joins `group`, and leads it if its reason is the stronger.
void join(Wake &group, Wake wake)
{
    if (wake.reason < group.reason)
        std::swap(group, wake);
    group.companions << wake.request.id << wake.companions;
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
        if (group == wakes.end())
            wakes.append(wake);
        else
            join(*group, wake);
    }
    return wakes;
}

/// Null if the event starts nothing now.
const RunKind *kindStartedBy(const TopicEvent &event, const ReviewSnapshot &snapshot, const QString &agent,
                             const RepoConfig &config)
{
    using Kind = TopicEvent::Kind;
    using Role = LabelRole::Kind;
    const Topic &topic = snapshot.topic;
    if (event.kind == Kind::ReviewRequested && isSameAccount(event.reviewer, agent)) {
        const auto withdraws = [&](const TopicEvent &later) {
            return later.kind == Kind::ReviewRequestRemoved && later.id > event.id
                && isSameAccount(later.reviewer, agent);
        };
        return std::ranges::any_of(snapshot.discussion.events, withdraws) ? nullptr : runkinds::review();
    }
    if (event.kind != Kind::LabelAdded
        || !std::ranges::any_of(topic.labels, std::bind_front(isSameLabel, event.label.name), &Label::name))
        return nullptr;
    const auto is = [&](Role role) { return hasLabelOf({event.label}, config, role); };
    if (topic.pull)
        return is(Role::Review) && !hasLabelOf(topic.labels, config, Role::ReviewExclusion) ? runkinds::review()
                                                                                            : nullptr;
    if (config.duties.implements && is(Role::Intake))
        return runkinds::implement();
    if (config.duties.implements && is(Role::Planning))
        return runkinds::plan();
    return is(Role::Triage) ? runkinds::triage() : nullptr;
}

/// The newest for each kind of run, since the others ask for the same.
QList<Wake> eventWakes(const ReviewSnapshot &snapshot, const QString &agent, const RepoConfig &config, const Seen &seen,
                       const QDateTime &notBefore, const QDateTime &labelsNotBefore)
{
    QList<Wake> wakes;
    for (const TopicEvent &event : snapshot.discussion.events) {
        const RunKind *kind = kindStartedBy(event, snapshot, agent, config);
        const bool isLabel = event.kind == TopicEvent::Kind::LabelAdded;
        if (!kind || seen.contains(eventKey(event)) || isSameAccount(event.actor.login, agent)
            || event.created < notBefore || (isLabel && event.created < labelsNotBefore))
            continue;
        wakes.removeIf([&](const Wake &earlier) { return earlier.task.kind == kind; });
        wakes.append({eventKey(event),
                      {kind},
                      std::nullopt,
                      isLabel ? Tr::tr("%1 added the label %2.").arg(event.actor.login, event.label.name)
                              : Tr::tr("%1 asked %2 for a review.").arg(event.actor.login, agent),
                      {.kind = Comment::Kind::OpeningPost,
                       .author = event.actor,
                       .created = event.created,
                       .url = snapshot.topic.url}});
    }
    return wakes;
}

} // namespace

QString commentKey(const Comment &comment)
{
    static constexpr std::array kinds{"opening"_L1, "comment"_L1, "line"_L1, "summary"_L1};
    return nameIn(kinds, comment.kind) + u'-' + QString::number(comment.forgeId);
}

QString eventKey(const TopicEvent &event)
{
    return (event.kind == TopicEvent::Kind::LabelAdded ? u"label-%1"_s : u"request-%1"_s).arg(event.id);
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

QList<Wake> findCommentWakes(const SnapshotPtr &snapshot, const QString &agent, const Seen &seen, bool isFirstSight)
{
    return commentWakes(*snapshot, Forecaster(snapshot, agent, {}), agent, seen, isFirstSight);
}

QList<Wake> findNewWakes(const SnapshotPtr &snapshot, const QString &agent, const RepoConfig &config, const Seen &seen,
                         bool isFirstSight, const QDateTime &now)
{
    QList<Wake> wakes = findCommentWakes(snapshot, agent, seen, isFirstSight);
    const QDateTime always = QDateTime::fromSecsSinceEpoch(0);
    QDateTime lastByAgent = always;
    for (const Comment &comment : allComments(snapshot->topic, snapshot->discussion)) {
        if (isFirstSight && comment.kind != Comment::Kind::Inline && isByAgent(comment, snapshot->viewer, agent))
            lastByAgent = std::max(lastByAgent, comment.created);
    }
    for (const Wake &wake :
         eventWakes(*snapshot, agent, config, seen, lastByAgent, isFirstSight ? now.addDays(-1) : always))
        wakes.insert(std::ranges::count_if(
                         wakes, [&](const Wake &other) { return other.request.created <= wake.request.created; }),
                     wake);
    return wakes;
}

QList<Wake> joinedByPerson(const QList<Wake> &wakes, const Topic &topic)
{
    const auto canJoin = [&](const Wake &wake) {
        return topic.pull && wake.reason && wake.reason != TriggerReason::EditedMention;
    };
    QList<Wake> joined;
    for (const Wake &wake : wakes) {
        const auto group = std::ranges::find_if(joined, [&](const Wake &other) {
            return canJoin(wake) && canJoin(other) && other.request.author.is(wake.request.author.login);
        });
        if (group == joined.end()) {
            joined.append(wake);
            continue;
        }
        const QString key = group->key + u'.' + wake.key;
        join(*group, wake);
        group->key = key;
    }
    return joined;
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
    QSet<QString> answered;
    for (const auto &[mark, post] : agentMarksIn(discussion, viewer, agent)) {
        for (const QString &request : mark.key.startsWith(noticeKeyPrefix) ? QStringList() : mark.requests())
            answered.insert(request);
    }
    return std::ranges::all_of(wake.key.split(u'.'), [&](const QString &key) { return answered.contains(key); })
        || (isAlone && answered.contains(commentKey(wake.request)));
}

} // namespace proofdeck
