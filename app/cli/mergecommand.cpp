#include "app/cli/target.h"
#include "app/review/account/ownership.h"
#include "app/review/land/merge.h"
#include "app/review/load/seenversions.h"
#include "app/system/console.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace proofdeck {

namespace {

struct MergeOptions
{
    QString target;
    std::optional<MergeMethod> method;
    std::optional<QString> head;
    QString message;
    bool deletesBranch = false;
    bool waitsForChecks = false;
    bool staysToWait = false;
    bool json = false;
};

void printMergeOutcome(const TopicRef &ref, const MergeOutcome &outcome, bool json)
{
    if (json)
        console::printJson(QJsonDocument(QJsonObject{
            {u"merged"_s, outcome.isMerged()}, {u"commit"_s, outcome.isMerged() ? outcome.commit : QJsonValue()}}));
    else if (outcome.isMerged())
        console::print(Tr::tr("Merged %1 as %2.").arg(ref.label(), shortCommit(outcome.commit)));
    for (const MergeObstacle &obstacle : outcome.obstacles)
        console::warn(obstacle.explanation);
    for (const QString &notice : outcome.notices)
        console::warn(notice);
}

/// It holds none of our streams, so that whoever reads them sees their end.
Result<> waitInBackground(const TopicRef &ref)
{
    QProcess waiter;
    waiter.setProgram(QCoreApplication::applicationFilePath());
    waiter.setArguments({u"merge"_s, ref.key(), u"--wait"_s});
    waiter.setStandardInputFile(QProcess::nullDevice());
    waiter.setStandardOutputFile(QProcess::nullDevice());
    waiter.setStandardErrorFile(QProcess::nullDevice());
    if (!waiter.startDetached())
        return failure(Error::Kind::Storage,
                       Tr::tr("The merge is planned, but nothing waits for the checks: %1.").arg(waiter.errorString()),
                       Tr::tr("Run merge with --wait."));
    console::warn(
        Tr::tr(
            "%1 will be merged when its checks pass, unless somebody pushes. A process on this machine waits for that. "
            "Follow it with --wait, or call it off with --cancel.")
            .arg(ref.label()));
    return {};
}

Task<MergeRequest> mergeRequestFor(Services services, ForgePtr forge, SnapshotPtr snapshot, MergeOptions options)
{
    const Topic topic = snapshot->topic;
    MergeRequest request{options.method.value_or(MergeMethod::Merge), topic.revision().head, topic.pull->baseBranch,
                         options.message, options.deletesBranch};
    // `mergePull` says why these cannot be merged.
    if (topic.state != Topic::State::Open || !forge->hasToken())
        co_return request;
    if (const auto seen = options.head ? requireNamedHead(*snapshot, *options.head) : requireSeen(services, *snapshot);
        !seen)
        co_return failure(seen);
    if (!options.method) {
        const auto rules = co_await forge->merging().rules(topic.ref.repo, request.base);
        if (!rules)
            co_return failure(rules);
        request.method = rules->methods.value(0, request.method);
    }
    if (!request.message.isEmpty() && !takesMessage(request.method))
        co_return failure(Error::Kind::BadInput,
                          Tr::tr("The method %1 makes no commit that could take a message.")
                              .arg(nameIn(mergeMethodNames, request.method)));
    co_return request;
}

Task<> runMerge(Services services, MergeOptions options)
{
    const auto pull = co_await openPull(services, options.target);
    if (!pull)
        co_return failure(pull);
    const TopicRef ref = pull->second->topic.ref;
    const auto request = co_await mergeRequestFor(services, pull->first, pull->second, options);
    if (!request)
        co_return failure(request);
    auto outcome = co_await mergePull(services, ref, *request, options.waitsForChecks);
    if (outcome && !outcome->isMerged() && options.staysToWait) {
        console::warn(Tr::tr("Waiting for the checks of %1…").arg(shortCommit(request->head)));
        outcome = co_await pursueMerge(services, ref);
    }
    if (!outcome)
        co_return failure(outcome);
    printMergeOutcome(ref, *outcome, options.json);
    co_return outcome->isMerged() ? Result<>() : waitInBackground(ref);
}

/// Follows the planned merge to its end, or calls it off.
Task<> attendMerge(Services services, QString target, bool cancels, bool json)
{
    const auto topic = co_await connectToTopic(services, target);
    if (!topic)
        co_return failure(topic);
    if (const auto known = co_await identifyViewer(services); !known)
        co_return known;
    if (cancels) {
        if (const auto cancelled = cancelMerge(services, topic->ref); !cancelled)
            co_return cancelled;
        printMergeOutcome(topic->ref, {.notices = {Tr::tr("The merge is called off.")}}, json);
        co_return Result<>();
    }
    const auto outcome = co_await pursueMerge(services, topic->ref);
    if (!outcome)
        co_return failure(outcome);
    printMergeOutcome(topic->ref, *outcome, json);
    co_return Result<>();
}

CommandJob prepareMerge(const Arguments &arguments)
{
    MergeOptions options{.target = arguments.words({Tr::tr("pull request")}).first(),
                         .head = readHead(arguments),
                         .message = arguments.optional(u"message"_s).value_or(QString()),
                         .deletesBranch = arguments.has(u"delete-branch"_s),
                         .waitsForChecks = arguments.has(u"when-green"_s),
                         .staysToWait = arguments.has(u"wait"_s),
                         .json = arguments.has(u"json"_s)};
    if (const auto name = arguments.optional(u"method"_s)) {
        const auto *found = std::ranges::find(mergeMethodNames, name->toLower());
        if (found == mergeMethodNames.end())
            throw UsageError{
                Tr::tr("--method is merge, squash, rebase, rebase-merge or fast-forward-only, not “%1”.").arg(*name)};
        options.method = static_cast<MergeMethod>(found - mergeMethodNames.begin());
    }
    const bool cancels = arguments.has(u"cancel"_s);
    if (!cancels && (options.waitsForChecks || !options.staysToWait))
        return [options](const Services &services) { return runMerge(services, options); };
    if (options.method || options.head || !options.message.isEmpty() || options.deletesBranch || options.waitsForChecks
        || (cancels && options.staysToWait))
        throw UsageError{Tr::tr("--cancel, and --wait without --when-green, take no other option.")};
    return [options, cancels](const Services &services) {
        return attendMerge(services, options.target, cancels, options.json);
    };
}

} // namespace

Command mergeCommand()
{
    return {u"merge"_s,
            Tr::tr("Merge a pull request at the head that you saw, now or when its checks pass."),
            {u"PR [--method M] [--message T] [--head SHA] [--delete-branch] [--when-green [--wait]]"_s,
             u"PR --wait|--cancel"_s},
            {u"'acme/parser#7' --method squash --delete-branch"_s, u"'acme/parser#7' --when-green"_s},
            {{u"method"_s,
              Tr::tr("merge, squash, rebase, rebase-merge or fast-forward-only. By default the repository's."), u"M"_s},
             {u"message"_s, Tr::tr("The commit's message. By default the server's."), u"T"_s},
             {u"head"_s, Tr::tr("Merge nothing unless this commit is the pull request's head."), u"SHA"_s},
             {u"delete-branch"_s, Tr::tr("Delete its branch afterwards.")},
             {u"when-green"_s, Tr::tr("Merge when all checks have passed. A background process waits for them.")},
             {u"wait"_s, Tr::tr("Wait for them here, and say how it ended.")},
             {u"cancel"_s, Tr::tr("Call off the merge that waits.")}},
            prepareMerge};
}

} // namespace proofdeck
