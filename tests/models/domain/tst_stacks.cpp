#include "models/domain/inbox.h"
#include "models/domain/stack.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestStacks : public QObject
{
    Q_OBJECT

    static Topic pullOf(int number, const QString &head, const QString &base, bool isFromFork = false)
    {
        return {.ref = {{QUrl("https://git.example.org"), "alice", "code"}, number},
                .pull = Topic::Pull{
                    .baseBranch = base, .headRef = head, .isFromFork = isFromFork, .defaultBranch = "main"}};
    }

    static QList<int> numbersOf(const QList<Topic> &topics)
    {
        QList<int> numbers;
        for (const Topic &topic : topics)
            numbers.append(topic.ref.number);
        return numbers;
    }

private slots:
    void goesFromTheBottomUp()
    {
        const QList open{pullOf(5, "a", "main"), pullOf(2, "b", "a"), pullOf(3, "other", "a"), pullOf(4, "c", "b")};
        QCOMPARE(numbersOf(stackOf(open[0], open)), QList({5, 2, 4, 3}));
        QCOMPARE(numbersOf(stackOf(open[1], open)), QList({5, 2, 4}));
    }

    void aForksBranchAndALastingBranchCarryNothing()
    {
        const QList open{pullOf(1, "a", "main", true), pullOf(2, "b", "a"), pullOf(3, "main", "old"),
                         pullOf(4, "develop", "main"), pullOf(5, "c", "develop")};
        for (const Topic &topic : open)
            QCOMPARE(numbersOf(stackOf(topic, open)), QList<int>());
    }

    void aRingEnds()
    {
        const QList open{pullOf(1, "a", "b"), pullOf(2, "b", "a")};
        QCOMPARE(numbersOf(stackOf(open[0], open)), QList({2, 1}));
    }

    void staysTogetherInTheInboxAtItsNewest()
    {
        Inbox inbox;
        for (const Topic &topic :
             {pullOf(1, "a", "main"), pullOf(2, "x", "main"), pullOf(3, "b", "a"), pullOf(4, "y", "main")})
            inbox.entries.append({.listed = {topic, true, QDateTime::fromSecsSinceEpoch(topic.ref.number)}});
        inbox.sort();
        QStringList listed;
        for (const InboxEntry &entry : std::as_const(inbox.entries))
            listed.append(QString("%1 on %2").arg(entry.listed.topic.ref.number).arg(entry.stackedOn));
        QCOMPARE(listed, QStringList({"4 on 0", "1 on 0", "3 on 1", "2 on 0"}));
    }
};

PROOFDECK_TEST(TestStacks)
#include "tst_stacks.moc"
