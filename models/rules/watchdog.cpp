#include "models/rules/watchdog.h"

#include "models/rules/agentwork.h"
#include "models/rules/labelrules.h"
#include "models/rules/wakes.h"

namespace proofdeck {

QString checksKey(const QString &head)
{
    return "checks-"_L1 + head.left(12);
}

const RunKind *watchdogTask(const Topic &topic, const User &viewer, const QString &agent, const RepoConfig &config)
{
    if (!config.duties.watchesCi || !topic.pull || topic.state != Topic::State::Open)
        return nullptr;
    if (isAgentsTopic(topic, viewer, agent))
        return runkinds::fixChecks();
    const bool isCovered = hasLabelOf(topic.labels, config, LabelRole::Kind::Watchdog)
        && !hasLabelOf(topic.labels, config, LabelRole::Kind::WatchdogExclusion);
    return isCovered ? runkinds::explainChecks() : nullptr;
}

bool haveEndedRed(const QList<Check> &checks)
{
    return std::ranges::count(checks, Check::State::Pending, &Check::state) == 0
        && std::ranges::count(checks, Check::State::Failed, &Check::state) > 0;
}

std::optional<Wake> findChecksWake(const ReviewSnapshot &snapshot, const QString &agent, const RepoConfig &config,
                                   const QDateTime &now)
{
    const Topic &topic = snapshot.topic;
    const RunKind *kind = watchdogTask(topic, snapshot.viewer, agent, config);
    if (!kind || !haveEndedRed(snapshot.checks))
        return std::nullopt;
    User asker = topic.author;
    for (const TopicEvent &event : snapshot.discussion.events) {
        if (kind == runkinds::explainChecks() && event.kind == TopicEvent::Kind::LabelAdded
            && hasLabelOf({event.label}, config, LabelRole::Kind::Watchdog))
            asker = event.actor;
    }
    return Wake{checksKey(topic.revision().head),
                {kind},
                std::nullopt,
                Tr::tr("The checks failed on %1.").arg(shortCommit(topic.revision().head)),
                {.kind = Comment::Kind::OpeningPost, .author = asker, .created = now, .url = topic.url}};
}

int fixesInARow(const ReviewSnapshot &snapshot, const QString &agent)
{
    const auto marks = agentMarksIn(snapshot.discussion, snapshot.viewer, agent);
    int count = 0;
    for (const Commit &commit : snapshot.commits | std::views::reverse) {
        const auto announcesIt = [&](const auto &marked) {
            return marked.first.trigger.startsWith(checksKey({})) && marked.second.body.contains(commit.id);
        };
        if (std::ranges::none_of(marks, announcesIt))
            break;
        ++count;
    }
    return count;
}

} // namespace proofdeck
