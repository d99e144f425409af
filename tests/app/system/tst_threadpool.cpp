#include "app/system/childprocess.h"
#include "app/system/threadpool.h"
#include "tests/support/testing.h"

#include <sys/resource.h>

using namespace proofdeck;

class TestThreadPool : public QObject
{
    Q_OBJECT

private slots:
    void runsATaskOnAnotherThread()
    {
        const auto thread = QCoro::waitFor(runTaskOnThreadPool(std::make_shared<Lifetime>(), [](const LifetimePtr &) {
            return readyTask<QThread *>(QThread::currentThread());
        }));
        QVERIFY(thread);
        QVERIFY(*thread != QThread::currentThread());
    }

    void backgroundWorkGivesWayAndOtherWorkDoesNot()
    {
        const auto usual = std::make_shared<Lifetime>();
        const LifetimePtr background = Lifetime::within(*Lifetime::inBackground(*usual));
        const auto ofThread = [] { return getpriority(PRIO_PROCESS, 0); };
        const auto ofProgram = [](const LifetimePtr &lifetime) {
            return must(await(runProgram(lifetime, {{"nice"}}))).output.trimmed().toInt();
        };
        const int own = ofThread();
        const int lowered = std::min(own + backgroundNiceness, 19);
        for (int round = 0; round < 3; ++round) {
            QCOMPARE(must(await(runOnThreadPool(background, ofThread))), lowered);
            QCOMPARE(must(await(runOnThreadPool(usual, ofThread))), own);
        }
        QCOMPARE(ofProgram(background), lowered);
        QCOMPARE(ofProgram(usual), own);
    }

    void aProgramCannotPromptOnTheTerminal_data()
    {
        QTest::addColumn<QString>("guard");
        QTest::addColumn<bool>("hasTerminal");
        QTest::newRow("unguarded") << QString() << true;
        QTest::newRow("usual") << "guard" << false;
        QTest::newRow("background") << "guard-background" << false;
    }

    void aProgramCannotPromptOnTheTerminal()
    {
        QFETCH(QString, guard);
        QFETCH(bool, hasTerminal);
        QStringList command{"python3", "-c",
                            "import pty, sys; pty.spawn(['sh', '-c', '\"$@\"; true', 'sh'] + sys.argv[1:])"};
        if (!guard.isEmpty())
            command << helperPath() << guard;
        command << "sh" << "-c" << "(: </dev/tty) 2>/dev/null && echo open || echo closed";
        QCOMPARE(must(await(runProgram(std::make_shared<Lifetime>(), {command}))).output.trimmed(),
                 hasTerminal ? "open" : "closed");
    }

    void closingEndsTheTaskOnItsThread()
    {
        const auto lifetime = std::make_shared<Lifetime>();
        auto sleeping = runTaskOnThreadPool(
            lifetime, [](const LifetimePtr &inner) { return sleepFor(inner, std::chrono::hours(1)); });
        lifetime->close();
        QCOMPARE(QCoro::waitFor(sleeping).error().kind, Error::Kind::Cancelled);
        QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
    }
};

PROOFDECK_TEST(TestThreadPool)
#include "tst_threadpool.moc"
