#include "app/cli/showfacts.h"

#include "app/review/account/accounts.h"
#include "app/review/land/landingload.h"
#include "app/review/land/merge.h"
#include "app/review/load/threadchanges.h"
#include "app/system/console.h"

namespace proofdeck {

namespace {

void printLocalHeading(const ReviewSnapshot &snapshot)
{
    const Topic &topic = snapshot.topic;
    console::print(topic.title);
    if (!topic.pull)
        return;
    console::print(topic.pull->baseBranch.isEmpty()
                       ? Tr::tr("Uncommitted work. There is no main or master branch to compare with.")
                       : Tr::tr("Everything since it left %1, at %2.")
                             .arg(topic.pull->baseBranch, shortCommit(topic.revision().mergeBase)));
}

void printLanding(const ReviewSnapshot &snapshot, const Landing &landing)
{
    const Topic &topic = snapshot.topic;
    const auto printList = [](const QString &heading, const QStringList &names) {
        if (!names.isEmpty())
            console::print(heading.arg(names.join(", "_L1)));
    };
    QStringList stack;
    for (const Topic &other : landing.stack)
        stack.append(u"#%1"_s.arg(other.ref.number));
    printList(Tr::tr("Review requested from: %1"), landing.reviewers);
    printList(Tr::tr("Assigned to: %1"), topic.pull->assignees);
    printList(Tr::tr("Stack, from the bottom up: %1"), stack);
    if (landing.isBehind)
        console::print(Tr::tr("It is behind %1.").arg(topic.pull->baseBranch));
    for (const MergeObstacle &obstacle : mergeObstacles(topic, snapshot.discussion.reviews, snapshot.checks, landing)) {
        if (obstacle.prevents && obstacle.kind > MergeObstacle::Kind::NoRight)
            console::print(obstacle.explanation);
    }
}

Task<Landing> connectAndLoadLanding(Services services, Topic topic)
{
    const auto forge = co_await connectTo(services, topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    co_return co_await loadLanding(services, *forge, topic);
}

} // namespace

QCoro::Task<ShowFacts> loadShowFacts(Services services, SnapshotPtr snapshot, std::optional<FileStore> files)
{
    ShowFacts facts;
    if (!snapshot->local && snapshot->topic.pull && !snapshot->isCached) {
        if (const auto merge = mergeStore(services, snapshot->topic.ref).load())
            facts.merge = *merge;
        else
            console::warn(merge.error().text());
        const auto landing = co_await connectAndLoadLanding(services, snapshot->topic);
        if (landing)
            facts.landing = *landing;
        else
            console::warn(Tr::tr("Whether it can be merged is not known. %1").arg(landing.error().message));
    }
    facts.changes = co_await loadAuthorChanges(services, files, snapshot);
    QSet<QString> problems;
    for (const AuthorChange &change : std::as_const(facts.changes))
        problems.insert(change.problem);
    problems.remove({});
    for (const QString &problem : std::as_const(problems))
        console::warn(Tr::tr("For some threads, the author's changes cannot be told from the base's. %1").arg(problem));
    co_return facts;
}

void printHeading(const ReviewSnapshot &snapshot, const ShowFacts &facts)
{
    if (snapshot.local) {
        printLocalHeading(snapshot);
        return;
    }
    const Topic &topic = snapshot.topic;
    console::print(u"%1  %2  [%3]"_s.arg(topic.ref.label(), topic.title, stateName(topic.state)));
    if (topic.pull)
        console::print(Tr::tr("%1 into %2, at %3. %4.")
                           .arg(topic.pull->headBranch, topic.pull->baseBranch, shortCommit(topic.revision().head),
                                summariseChecks(snapshot.checks).second));
    QStringList labels;
    for (const Label &label : topic.labels)
        labels.append(label.name);
    if (!labels.isEmpty())
        console::print(Tr::tr("Labels: %1").arg(labels.join(", "_L1)));
    if (facts.landing)
        printLanding(snapshot, *facts.landing);
    if (facts.merge && facts.merge->state == PlannedMerge::State::WaitingForChecks)
        console::print(Tr::tr("Your merge waits for the checks."));
    else if (facts.merge && facts.merge->state == PlannedMerge::State::GivenUp)
        console::print(Tr::tr("Your merge was given up. %1").arg(facts.merge->problem));
}

} // namespace proofdeck
