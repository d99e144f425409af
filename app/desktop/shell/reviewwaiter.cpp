#include "app/desktop/shell/reviewwaiter.h"

#include "app/desktop/shell/singleinstance.h"
#include "app/review/local/rounds.h"
#include "app/review/resolvetarget.h"
#include "app/source/changesource.h"
#include "app/store/statestore.h"
#include "app/store/storewatcher.h"
#include "app/system/console.h"
#include "models/rules/roundtext.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QLocalSocket>
#include <QProcess>

namespace proofdeck {

namespace {

/// It gets none of the caller's pipes, which would otherwise stay open for as long as it runs.
Result<> startWindow(const QStringList &arguments)
{
    QProcess window;
    window.setProgram(QCoreApplication::applicationFilePath());
    window.setArguments(arguments);
    window.setStandardInputFile(QProcess::nullDevice());
    window.setStandardOutputFile(QProcess::nullDevice());
    window.setStandardErrorFile(QProcess::nullDevice());
    if (!window.startDetached())
        return failure(Error::Kind::Refused, Tr::tr("The window cannot be started: %1.").arg(window.errorString()));
    return {};
}

Task<std::shared_ptr<QLocalSocket>> connectToWindow(Services services, QString target, QStringList qtArguments)
{
    const SingleInstance instance(services);
    const auto socket = std::make_shared<QLocalSocket>();
    if (instance.handOverAndWait(*socket, target))
        co_return socket;
    if (const auto started = startWindow(qtArguments << target); !started)
        co_return failure(started);
    for (const QDeadlineTimer patience(std::chrono::minutes(1)); !patience.hasExpired();) {
        if (const auto slept = co_await sleepFor(services.network, std::chrono::milliseconds(50)); !slept)
            co_return failure(slept);
        if (instance.handOverAndWait(*socket, target))
            co_return socket;
    }
    co_return failure(Error::Kind::TimedOut, Tr::tr("The window did not open."),
                      Tr::tr("Start it without --wait to see why."));
}

/// Where it is noted since when a program has been waiting. A caller that gives up and asks again loses no review.
QString waitingKey(const ReviewId &id)
{
    return "awaited "_L1 + (id.checkout() ? id.checkout()->folder : id.key());
}

/// On the branch that a checkout is on by now.
Result<std::optional<Round>> roundSince(const Services &services, const ReviewId &id, const QDateTime &time)
{
    const auto rounds = loadRounds(services, resolveTarget(services, id.key()).value_or(id));
    if (!rounds)
        return failure(rounds);
    const auto found = std::ranges::find_if(*rounds, [&](const Round &round) { return round.created > time; });
    return found == rounds->end() ? std::nullopt : std::optional(*found);
}

/// It is read from the store, so it may as well be submitted on the command line.
Task<Round> awaitRound(Services services, ReviewId id, QStringList qtArguments)
{
    // Whatever keeps it from opening is the caller's to hear.
    const auto opened = co_await makeChangeSource(services, id)->open({});
    if (!opened)
        co_return failure(opened);
    const StateStore state(services.database);
    const QDateTime earlier = QDateTime::fromString(state.value(waitingKey(id)).toString(), Qt::ISODateWithMs);
    const Round last = opened->snapshot->local->rounds.value(opened->snapshot->local->rounds.size() - 1);
    // A patch has no version that would tell whether it is still the one that was reviewed.
    if (id.checkout() && earlier.isValid() && last.created > earlier
        && last.revision == opened->snapshot->topic.revision())
        co_return last;

    const QDateTime began = services.clock->now().toUTC();
    state.setValue(waitingKey(id), began.toString(Qt::ISODateWithMs));
    const StoreWatcher watcher(services.database);
    const auto socket = co_await connectToWindow(services, id.key(), qtArguments);
    if (!socket)
        co_return failure(socket);
    console::warn(Tr::tr("Waiting for the review of %1…").arg(id.label()));

    const LifetimePtr shown = Lifetime::within(*services.network);
    QObject::connect(socket->get(), &QLocalSocket::disconnected, shown.get(), &Lifetime::close, Qt::QueuedConnection);
    for (;;) {
        const auto round = roundSince(services, id, began);
        if (!round)
            co_return failure(round);
        if (*round)
            co_return **round;
        if (shown->isClosed() || (*socket)->state() != QLocalSocket::ConnectedState)
            co_return failure(Error::Kind::Cancelled, Tr::tr("The review was closed without being submitted."),
                              Tr::tr("Its draft is kept."));
        co_await shown->until(&watcher, &StoreWatcher::changedElsewhere);
    }
}

Task<Round> awaitRoundOf(Services services, LaunchOptions options, QStringList qtArguments)
{
    const auto id = resolveArgument(services, options.targets.first(), options.base);
    if (!id)
        co_return failure(id);
    if (id->topic())
        co_return failure(Error::Kind::BadInput,
                          Tr::tr("--wait is for a folder or a patch, and %1 is on a server.").arg(id->label()));
    const auto round = co_await awaitRound(services, *id, qtArguments);
    if (round && options.json)
        console::printJson(QJsonDocument(roundJson(*round)));
    else if (round)
        console::printExactly(roundMarkdown(*round, reviewTitle(resolveTarget(services, id->key()).value_or(*id))));
    StateStore(services.database).setValue(waitingKey(*id), QString());
    co_return round;
}

} // namespace

int waitForReview(const Services &services, const LaunchOptions &options, const QStringList &qtArguments)
{
    const auto finish = [](const Result<Round> &round) {
        if (!round)
            console::warn("proofdeck: "_L1 + round.error().text());
        QCoreApplication::exit(round && round->verdict == Verdict::Approve ? 0 : 1);
    };
    QTimer::singleShot(0, qApp, [&] { whenDone(awaitRoundOf(services, options, qtArguments), qApp, finish); });
    const int status = QCoreApplication::exec();
    services.network->close();
    return status;
}

} // namespace proofdeck
