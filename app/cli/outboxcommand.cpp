#include "app/cli/command.h"
#include "app/review/account/ownership.h"
#include "app/review/send/outbox.h"
#include "app/system/console.h"
#include "models/domain/json.h"

namespace proofdeck {

namespace {

struct OutboxRequest
{
    bool sends = false;
    std::optional<QString> cancelled;
    bool json = false;
};

QJsonObject outboxEntryJson(const OutboxEntry &entry)
{
    const QueuedReview &review = entry.review;
    return withTopicRef(entry.ref,
                        {{u"verdict"_s, verdictName(review.verdict)},
                         {u"head"_s, review.revision.head},
                         {u"problem"_s, review.isWaiting() ? QJsonValue() : review.problem}});
}

Result<> cancelQueued(const Services &services, const QString &target)
{
    const auto ref = resolveTopic(services, target);
    if (!ref)
        return failure(ref);
    const OutboxStore store = outboxStore(services, *ref);
    const auto queued = store.load();
    if (!queued)
        return failure(queued);
    if (!*queued)
        return failure(Error::Kind::NotFound, Tr::tr("No review of %1 is in the outbox.").arg(ref->label()));
    if (auto removed = store.remove(); !removed)
        return removed;
    console::warn(Tr::tr("The review of %1 will not be sent. Its draft is kept.").arg(ref->label()));
    return {};
}

Task<> sendWaiting(Services services)
{
    const auto entries = listOutbox(services);
    if (!entries)
        co_return failure(entries);

    QStringList problems;
    for (const auto &[ref, review] : *entries) {
        if (!review.isWaiting())
            continue;
        const auto receipt = co_await sendQueuedReview(services, ref);
        if (!receipt) {
            problems.append(ref.label() + ": "_L1 + receipt.error().message);
            continue;
        }
        console::warn(Tr::tr("Submitted %1: %2").arg(verdictName(review.verdict), receipt->url.toString()));
        std::ranges::for_each(receipt->notices, console::warn);
    }
    if (!problems.isEmpty())
        co_return failure(Error::Kind::Refused, problems.join(u'\n'));
    co_return Result<>();
}

Task<> runOutbox(Services services, OutboxRequest request)
{
    Result<> done = co_await identifyViewer(services);
    if (!done)
        co_return done;
    if (request.cancelled)
        done = cancelQueued(services, *request.cancelled);
    if (request.sends)
        done = co_await sendWaiting(services);

    const auto entries = listOutbox(services);
    if (!entries)
        co_return failure(entries);
    if (request.json) {
        console::printJson(QJsonDocument(jsonList(*entries, outboxEntryJson)));
        co_return done;
    }
    for (const OutboxEntry &entry : *entries)
        console::print(entry.ref.label() + "  "_L1 + entry.text());
    if (entries->isEmpty())
        console::print(Tr::tr("The outbox is empty."));
    co_return done;
}

CommandJob prepareOutbox(const Arguments &arguments)
{
    std::ignore = arguments.words({});
    const OutboxRequest request{arguments.has(u"send"_s), arguments.optional(u"cancel"_s), arguments.has(u"json"_s)};
    if (request.sends && request.cancelled)
        throw UsageError{Tr::tr("Give only one of --send and --cancel.")};
    return [=](const Services &services) { return runOutbox(services, request); };
}

} // namespace

Command outboxCommand()
{
    return {u"outbox"_s,
            Tr::tr("List, send or cancel the reviews that you submitted in the window without a connection."),
            {u"[--send | --cancel PR]"_s},
            {u"--send"_s, u"--cancel 'acme/parser#7'"_s},
            {{u"send"_s, Tr::tr("Send those that wait, unless the pull request or the draft has changed.")},
             {u"cancel"_s, Tr::tr("Do not send this review. Its draft is kept."), u"PR"_s}},
            prepareOutbox};
}

} // namespace proofdeck
