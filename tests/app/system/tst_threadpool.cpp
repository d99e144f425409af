#include "app/system/threadpool.h"
#include "tests/support/testing.h"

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
