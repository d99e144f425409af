#include "app/automation/watch/caps.h"

#include "app/automation/watch/notice.h"
#include "app/store/runstore.h"
#include "models/rules/wakes.h"

namespace proofdeck {

namespace {

constexpr qint64 secondsOfAnHour = 3600;
constexpr auto capNotice = "cap"_L1;

/// A workflow's store starts empty each time, so answers on the forge count too, unless their run is known.
qsizetype runsOnTopic(const WatchContext &context, const ReviewSnapshot &snapshot, const QList<Run> &ofTheDay,
                      const QDateTime &since)
{
    QSet<QString> answered;
    for (const auto &[mark, post] : agentMarksIn(snapshot.discussion, snapshot.viewer, context.settings.agent)) {
        if (post.created > since && !mark.trigger.isEmpty() && !mark.key.startsWith(noticeKeyPrefix))
            answered.insert(mark.trigger);
    }
    qsizetype stored = 0;
    for (const Run &run : ofTheDay) {
        if (run.ref.key() != snapshot.topic.ref.key())
            continue;
        answered.remove(run.trigger);
        stored += run.isUnattended && run.created > since ? 1 : 0;
    }
    return stored + answered.size();
}

} // namespace

Task<> requireRoomUnderCaps(WatchContext context, Job job, SnapshotPtr snapshot)
{
    const WatchSettings &caps = context.settings.watch;
    const QDateTime hourAgo = context.services.clock->now().addSecs(-secondsOfAnHour);
    const QDateTime dayAgo = context.services.clock->now().addDays(-1);
    const auto ofTheDay = RunStore(context.services.database).listSince(dayAgo);
    if (!ofTheDay)
        co_return failure(ofTheDay);
    const bool isDayFull = caps.runsPerDay <= std::ranges::count_if(*ofTheDay, [&](const Run &run) {
                               return run.isUnattended && run.ref.repo.is(job.ref.repo);
                           });
    if (!isDayFull && runsOnTopic(context, *snapshot, *ofTheDay, hourAgo) < caps.runsPerTopic)
        co_return Result<>();

    const bool isTold = std::ranges::any_of(
        agentMarksIn(snapshot->discussion, snapshot->viewer, context.settings.agent), [&](const auto &marked) {
            return marked.first.key == noticeKeyPrefix + capNotice
                && marked.second.created > (isDayFull ? dayAgo : hourAgo);
        });
    job.notice = capNotice;
    if (!isTold && !job.wake.isSoft()) {
        if (const auto posted = co_await postNotice(context, job); !posted)
            co_return posted;
    }
    co_return failure(Error::Kind::NeedsConsent,
                      isDayFull ? Tr::tr("%1 has had its %2 unattended runs for a day (watch.runs_per_day).")
                                      .arg(job.ref.repo.fullName(), QString::number(caps.runsPerDay))
                                : Tr::tr("%1 has had its %2 unattended runs for an hour (watch.runs_per_topic).")
                                      .arg(job.ref.label(), QString::number(caps.runsPerTopic)));
}

} // namespace proofdeck
