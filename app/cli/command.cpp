#include "app/cli/command.h"

#include "app/automation/run/turnrecovery.h"
#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/seenversions.h"
#include "app/review/resolvetarget.h"
#include "app/review/send/relabel.h"
#include "app/system/console.h"

namespace proofdeck {

QStringList Arguments::words(const QStringList &names, qsizetype spare) const
{
    QStringList given = m_parser.positionalArguments();
    const qsizetype most = names.size() + spare;
    if (given.size() < names.size())
        throw UsageError{Tr::tr("The %1 is missing.").arg(names[given.size()])};
    if (given.size() > most)
        throw UsageError{Tr::tr("Unexpected argument “%1”.").arg(given[most])};
    return given;
}

QString Arguments::required(const QString &option) const
{
    if (const auto value = optional(option))
        return *value;
    throw UsageError{Tr::tr("--%1 is missing.").arg(option)};
}

std::optional<QString> Arguments::optional(const QString &option) const
{
    if (m_parser.values(option).size() > 1)
        throw UsageError{Tr::tr("--%1 is given more than once.").arg(option)};
    return has(option) ? std::optional(m_parser.value(option)) : std::nullopt;
}

QString Arguments::oneOf(const QStringList &options) const
{
    QStringList given = options;
    given.removeIf([this](const QString &option) { return !has(option); });
    if (given.size() != 1)
        throw UsageError{Tr::tr("Give one of --%1 and --%2.")
                             .arg(options.first(options.size() - 1).join(", --"_L1), options.last())};
    return given.first();
}

qint64 Arguments::number(const QString &option, qint64 least, qint64 most) const
{
    bool isNumber = false;
    const qint64 value = required(option).toLongLong(&isNumber);
    if (!isNumber || value < least || value > most)
        throw UsageError{Tr::tr("--%1 takes a whole number from %2 up, not “%3”.")
                             .arg(option, QString::number(least), required(option))};
    return value;
}

Result<TopicRef> resolveTopic(const Services &services, const QString &target)
{
    const auto resolved = resolveTarget(services, target);
    if (!resolved)
        return failure(resolved);
    if (const auto *ref = std::get_if<TopicRef>(&*resolved))
        return *ref;
    return failure(Error::Kind::BadInput,
                   (resolved->checkout() ? Tr::tr("%1 is a folder, and this needs a server.")
                                         : Tr::tr("%1 is a patch file, and this needs a server."))
                       .arg(target),
                   Tr::tr("Give the link of a pull request."));
}

Task<ConnectedTopic> connectToTopic(Services services, QString target)
{
    const auto ref = resolveTopic(services, target);
    if (!ref)
        co_return failure(ref);
    const auto forge = co_await connectTo(services, ref->repo.server);
    if (!forge)
        co_return failure(forge);
    co_return ConnectedTopic{*ref, *forge};
}

Result<> warnOfUnseenLines(const Services &services, const ReviewSnapshot &snapshot)
{
    auto seen = requireSeen(services, snapshot);
    if (seen || seen.error().kind != Error::Kind::HeadMoved)
        return seen;
    console::warn(Tr::tr("%1 Your line numbers count on the new version.").arg(seen.error().message));
    return {};
}

Task<LiveRunPtr> openRun(Services services, qint64 id)
{
    if (const auto known = co_await identifyViewer(services); !known)
        co_return failure(known);
    const auto live = LiveRun::open(services, id);
    if (!live)
        co_return live;
    if (const auto recovered = co_await recoverTurnOf(*live); !recovered)
        console::warn(Tr::tr("What an interrupted turn changed cannot be read. %1").arg(recovered.error().text()));
    co_return live;
}

Task<TopicWithRules> loadRuleContext(Services services, QString target)
{
    const auto topic = co_await connectToTopic(services, target);
    if (!topic)
        co_return failure(topic);
    const auto snapshot = co_await loadSnapshot(topic->forge, topic->ref);
    if (!snapshot)
        co_return failure(snapshot);
    if (const auto known = co_await recognizeTopic(services, topic->forge, (*snapshot)->topic, (*snapshot)->viewer);
        !known)
        co_return failure(known);
    const auto ruleContext = makeRuleContext(services, *snapshot);
    if (!ruleContext)
        co_return failure(ruleContext);
    co_return TopicWithRules{*ruleContext, topic->forge};
}

Task<TopicWithRules> loadRuleContextForSeed(Services services, QString target)
{
    auto loaded = co_await loadRuleContext(services, target);
    if (!loaded)
        co_return loaded;
    const auto strangers = co_await findStrangers(loaded->forge, loaded->ruleContext);
    if (!strangers)
        co_return failure(strangers);
    loaded->ruleContext.strangers = *strangers;
    co_return loaded;
}

} // namespace proofdeck
