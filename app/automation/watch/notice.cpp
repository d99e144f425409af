#include "app/automation/watch/notice.h"

#include "app/review/load/snapshotload.h"
#include "app/review/send/comments.h"
#include "models/rules/wakes.h"

namespace proofdeck {

namespace {

QString noticeText(const QString &notice)
{
    if (notice == "setup"_L1)
        return u"I have seen this, but no agent is set up to run yet. Whoever runs Proofdeck for this repository needs to finish the set-up by choosing one."_s;
    if (notice == "sign-in"_L1)
        return u"I cannot work on this: the agent needs to be signed in again by whoever runs it."_s;
    if (notice == "approval"_L1)
        return u"I made something for this that only a person may publish, and nobody attends this run. Ask me from Proofdeck, where it can be approved."_s;
    if (notice == "sandbox"_L1)
        return u"I cannot work on this: the machine that runs me cannot make a sandbox. Whoever runs it can see why."_s;
    if (notice == "cap"_L1)
        return u"I have reached my limit of runs here for now. Further requests wait until whoever runs me sends them."_s;
    if (notice == "red"_L1)
        return u"The checks still fail after three fixes of mine in a row, so I have stopped. A person should look at the cause."_s;
    if (notice == "timeout"_L1)
        return u"I ran out of time on this and was stopped. A smaller request may get through."_s;
    return u"I tried this several times and could not finish. Whoever runs me can see why, and retry it."_s;
}

} // namespace

QString noticeFor(const Error &error)
{
    switch (error.kind) {
    case Error::Kind::AgentSignIn:
        return u"sign-in"_s;
    case Error::Kind::TimedOut:
        return u"timeout"_s;
    case Error::Kind::NoSandbox:
        return u"sandbox"_s;
    case Error::Kind::NoAgent:
        return u"setup"_s;
    default:
        return u"retries"_s;
    }
}

Task<> postNotice(WatchContext context, Job job)
{
    const PostingAccount &poster = context.poster;
    const auto topic = co_await poster.forge->topics().topic(job.ref);
    if (!topic)
        co_return failure(topic);
    const auto discussion = co_await poster.forge->comments().discussion(*topic, poster.user);
    if (!discussion)
        co_return failure(discussion);
    AgentMark mark{noticeKeyPrefix + job.notice, job.wake.key};
    for (const auto &[posted, post] : agentMarksIn(*discussion, poster.user, context.settings.agent)) {
        if (posted.key == mark.key && posted.trigger == mark.trigger)
            co_return Result<>();
    }

    // A route that is known is worth waiting for. One that is not gets one more try.
    const Comment &request = job.wake.request;
    Result<SnapshotPtr> snapshot;
    if (request.kind == Comment::Kind::Inline && job.root)
        snapshot = co_await loadSnapshot(poster.forge, job.ref);
    else if (request.kind == Comment::Kind::Inline)
        snapshot = co_await lookUpThreads(poster.services, job.ref);
    if (!snapshot && job.root && (snapshot.error().isOutage() || snapshot.error().kind == Error::Kind::Cancelled))
        co_return failure(snapshot);
    if (const Thread *thread = snapshot.value_or(nullptr) ? findThread((*snapshot)->threads, request.id) : nullptr) {
        mark.thread = thread->id();
        co_return co_await withoutValue(
            postInThread(poster.services, *snapshot, thread->id(),
                         poster.signedPost(noticeText(job.notice), mark, context.settings.agent)));
    }
    const QString link = request.id == 0
        ? QString()
        : u"In reply to [this comment](<%1>):\n\n"_s.arg(request.url.toString(QUrl::FullyEncoded));
    co_return co_await withoutValue(postComment(
        poster.services, job.ref, poster.signedPost(link + noticeText(job.notice), mark, context.settings.agent), {}));
}

} // namespace proofdeck
