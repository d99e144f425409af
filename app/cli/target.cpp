#include "app/cli/target.h"

#include "app/review/account/accounts.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/open.h"
#include "app/review/load/topiccache.h"
#include "app/review/resolvetarget.h"

#include <QRegularExpression>

namespace proofdeck {

QCommandLineOption baseOption()
{
    return {u"base"_s, Tr::tr("For a folder: compare with this branch or commit, and not with the usual base."),
            u"REF"_s};
}

TargetArgument readTarget(const Arguments &arguments, const QString &text)
{
    const auto base = arguments.optional(u"base"_s);
    if (base && isBlank(*base))
        throw UsageError{Tr::tr("--base is empty.")};
    return {text, base.value_or(QString())};
}

Task<OpenTarget> openTarget(Services services, ReviewId id)
{
    const std::shared_ptr<ChangeSource> source = makeChangeSource(services, id);
    if (!id.topic()) {
        const auto opened = co_await source->open({});
        if (!opened)
            co_return failure(opened);
        co_return OpenTarget{id, *opened, source->files(), source};
    }

    const TopicRef ref = *id.topic();
    const auto forge = co_await connectTo(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto opened = co_await openOrRecall(services, *forge, ref);
    if (!opened)
        co_return failure(opened);
    co_return OpenTarget{id, *opened, forgeFiles(*forge, ref.repo), source};
}

Task<OpenTarget> openTarget(Services services, TargetArgument target)
{
    const auto id = resolveArgument(services, target.text, target.base);
    if (!id)
        co_return failure(id);
    co_return co_await openTarget(services, *id);
}

QList<QCommandLineOption> lineOptions()
{
    return {{u"path"_s, Tr::tr("Any file of the repository, by its path from the root."), u"P"_s},
            {u"line"_s, Tr::tr("The line's number; of a range, the last. Without it, the whole file."), u"N"_s},
            {u"start-line"_s, Tr::tr("The first line of a range."), u"N"_s},
            {u"side"_s, Tr::tr("“old” for a line as it was before the change. The default is “new”."), u"SIDE"_s}};
}

LineRange readLines(const Arguments &arguments)
{
    constexpr int lastLine = std::numeric_limits<int>::max();
    const auto side = parseSide(arguments.optional(u"side"_s).value_or(sideName(Side::New)));
    if (!side)
        throw UsageError{Tr::tr("--side is old or new.")};
    const bool hasLines = arguments.has(u"line"_s) || arguments.has(u"start-line"_s);
    const int last = hasLines ? static_cast<int>(arguments.number(u"line"_s, 1, lastLine)) : 0;
    const int first =
        arguments.has(u"start-line"_s) ? static_cast<int>(arguments.number(u"start-line"_s, 1, lastLine)) : last;
    if (first > last)
        throw UsageError{Tr::tr("--start-line must not be greater than --line.")};
    return {arguments.required(u"path"_s), *side, first, last};
}

std::optional<QString> readHead(const Arguments &arguments)
{
    static const QRegularExpression commitId(uR"(\A[0-9a-fA-F]{7,64}\z)"_s);
    auto head = arguments.optional(u"head"_s);
    if (head && !head->contains(commitId))
        throw UsageError{Tr::tr("--head takes a commit's id, of at least 7 digits, not “%1”.").arg(*head)};
    return head;
}

Result<> requireNamedHead(const ReviewSnapshot &snapshot, const QString &head)
{
    const QString current = snapshot.topic.revision().head;
    if (current.startsWith(head, Qt::CaseInsensitive))
        return {};
    return failure(Error::Kind::HeadMoved,
                   Tr::tr("The head of %1 is %2, not %3, so nothing was sent.")
                       .arg(snapshot.id().label(), shortCommit(current), shortCommit(head)),
                   Tr::tr("Look at it with “show”, and send it again."));
}

Task<std::pair<ForgePtr, SnapshotPtr>> openPull(Services services, QString target)
{
    const auto topic = co_await connectToTopic(services, target);
    if (!topic)
        co_return failure(topic);
    const auto opened = co_await openForSending(services, topic->forge, topic->ref);
    if (!opened)
        co_return failure(opened);
    if (!opened->snapshot->topic.pull)
        co_return failure(Error::Kind::BadInput,
                          Tr::tr("%1 is an issue, and not a pull request.").arg(topic->ref.label()));
    co_return std::pair(topic->forge, opened->snapshot);
}

} // namespace proofdeck
