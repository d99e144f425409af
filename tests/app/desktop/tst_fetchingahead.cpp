#include "app/review/account/accounts.h"
#include "app/review/load/fetchahead.h"
#include "app/review/load/inboxload.h"
#include "app/review/load/topiccache.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"

using namespace proofdeck;

class TestFetchingAhead : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    TestPull m_small = m_gitea.openPull();
    const TestPull m_long = m_gitea.openPull({{"long.txt", numberedLines(1, 5000)}});
    const TestPull m_notAsked = m_gitea.openPull();
    std::unique_ptr<AgentHome> m_home;

    static Task<int> loadAndFetch(Services services, std::function<bool()> isAllowed)
    {
        const Inbox inbox = co_await loadInbox(services);
        co_return co_await fetchAhead(services, services.network, inbox.entries, isAllowed);
    }

    static int fetch(const Services &services, const std::function<bool()> &isAllowed = [] { return true; })
    {
        const int fetched = must(await(loadAndFetch(services, isAllowed)));
        services.cache.flush();
        return fetched;
    }

    static bool isFetching(Driver &app)
    {
        return qobject_cast<HomePage *>(app.window().currentPage())->isFetchingAhead();
    }

private slots:
    void initTestCase()
    {
        for (const TestPull &pull : {m_small, m_long})
            m_gitea.call("request_review",
                         {{"repo", "alice/code"}, {"number", pull.ref.number}, {"user", "alice"}, {"reviewer", "bob"}});
    }

    void init() { m_home = std::make_unique<AgentHome>(m_gitea); }
    void cleanup() { m_gitea.call("heal"); }

    void whatWaitsForAReviewOpensWithoutAReplyAndIsThenRefreshed()
    {
        const Services services = m_home->services();
        Driver app(services);
        EVENTUALLY(!isFetching(app));
        services.cache.flush();
        QVERIFY(isCached(services, m_long.ref));
        QVERIFY(!isCached(services, m_notAsked.ref));

        m_gitea.comment(m_small, "carol", "Written since");
        m_gitea.fault("GET", ".", "hold", {{"count", 100}});
        app.window().open(m_small.link());
        EVENTUALLY(app.page().document().snapshot);
        QCOMPARE(app.changes(), QStringList{"a.txt -line 10 +ten +ten and a half -line 40"});
        m_gitea.call("release");
        app.settle();
        press("Ctrl+1");
        VERIFY_CONTAINS(app.text(), "Written since");
    }

    void theSettingTurnsItOff()
    {
        m_home->addSettings("network: {fetch_ahead: false}");
        m_gitea.call("requests");
        Driver app(m_home->services());
        EVENTUALLY(!isFetching(app));
        QCOMPARE(m_gitea.countRequests("GET", ".diff"), 0);
    }

    void onlyWhatHasChangedIsFetchedAgain()
    {
        const Services services = m_home->services();
        m_gitea.call("requests");
        QCOMPARE(fetch(services), 2);
        QCOMPARE(m_gitea.countRequests("GET", ".diff"), 2);
        QCOMPARE(fetch(services), 0);
        m_gitea.push(m_small, {{"b.txt", "pushed\n"}});
        QCOMPARE(fetch(services), 1);
        QCOMPARE(cachedTopic(services, m_small.ref)->revision().head, m_small.head);
    }

    void itStopsWhenTheConnectionBecomesMetered()
    {
        int asked = 0;
        QCOMPARE(fetch(m_home->services(), [&] { return ++asked == 1; }), 1);
    }

    void aDiffThatWouldCrowdTheCacheIsLeftAndNotAskedForAgain()
    {
        Services services = m_home->services();
        services.cache = DiskCache(m_home->path("small"), 1 << 20);
        QCOMPARE(fetch(services), 1);
        QVERIFY(isCached(services, m_small.ref));
        QVERIFY(!isCached(services, m_long.ref));
        m_gitea.call("requests");
        QCOMPARE(fetch(services), 0);
        QCOMPARE(m_gitea.countRequests("GET", ".diff"), 0);
    }

    void aLoadOfTheReviewersOwnIsNotOverwritten()
    {
        const Services services = m_home->services();
        const Inbox inbox = QCoro::waitFor(loadInbox(services));
        QList<InboxEntry> entries = inbox.entries;
        entries.removeIf([&](const InboxEntry &entry) { return entry.listed.topic.ref.number != m_long.ref.number; });
        m_gitea.call("requests");
        m_gitea.fault("GET", "/\\.gitattributes", "hold");
        auto fetching = fetchAhead(services, services.network, entries, [] { return true; });
        QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("GET", ".gitattributes") > 0; }, 60'000));

        m_gitea.comment(m_long, "carol", "Newer");
        const ForgePtr forge = must(await(connectTo(services, m_gitea.server())));
        cacheTopic(services, *must(await(loadSnapshot(forge, m_long.ref))));
        services.cache.flush();
        m_gitea.call("release");
        QCOMPARE(QCoro::waitFor(fetching), 0);
        services.cache.flush();
        QCOMPARE(must(await(recallSnapshot(services, m_long.ref)))->discussion.comments.size(), 1);
    }

    void theLastTenthOfARateLimitIsLeftForTheReviewer()
    {
        const QJsonObject headers{{"X-RateLimit-Limit", 5000},
                                  {"X-RateLimit-Remaining", 400},
                                  {"X-RateLimit-Reset", QDateTime::currentSecsSinceEpoch() + 3600}};
        const Services services = m_home->services();
        bool isShort = false;
        const auto runShort = [&] {
            if (std::exchange(isShort, true))
                return true;
            m_gitea.call("requests");
            m_gitea.fault("GET", ".", "answer", {{"status", 404}, {"headers", headers}});
            return true;
        };
        QCOMPARE(fetch(services, runShort), 0);
        QCOMPARE(m_gitea.countRequests("GET", ""), 1);

        m_gitea.call("heal");
        const Driver app(services, m_small.link());
        QVERIFY(app.page().document().snapshot);
    }
};

PROOFDECK_TEST(TestFetchingAhead)
#include "tst_fetchingahead.moc"
