#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/manualclock.h"
#include "tests/support/watchedrepo.h"
#include "views/discussion/excerptview.h"

#include <QDir>

using namespace proofdeck;
using namespace std::chrono_literals;

/// Viewed and unread marks, refreshing in the background, and working without a network.
class TestKeepingPlace : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;
    std::shared_ptr<ManualClock> m_clock;
    TestPull m_pull;

    [[nodiscard]] Services services() const
    {
        Services made = m_home->services();
        made.clock = m_clock;
        return made;
    }

    void draftOffline(const Driver &app)
    {
        VERIFY_CONTAINS(app.text(), "Offline: what you see was fetched just now");
        press("n c");
        type("From the train");
        press("Ctrl+Return Ctrl+Shift+Return");
        app.settle();
        VERIFY_CONTAINS(app.text(), "the review waits for the connection");
        press("Alt+A Ctrl+Return");
        app.settle();
        QVERIFY(!app.find<SubmitDialog>());
        VERIFY_CONTAINS(app.text(), "Your review waits for the connection");
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_clock = std::make_shared<ManualClock>();
        m_pull =
            m_gitea.openPull({{"a.txt", Gitea::sampleChange()}, {"b.txt", numberedLines(101, 159)}, {"c.txt", "c\n"}});
    }

    void cleanup() { m_gitea.call("heal"); }

    void viewedMarksClearOnlyWhenTheFilesChangeDoes()
    {
        {
            const Driver app(services(), m_pull.link());
            press("v v");
            VERIFY_CONTAINS(app.text(), "2 / 3 viewed");
            QCOMPARE(app.cursorText(), "+c");
            const QRect header =
                app.diff().rowRect(app.diff().model().headerRow(2)).adjusted(0, DiffMetrics::margin, 0, 0);
            QTest::mouseClick(app.diff().viewport(), Qt::LeftButton, {}, DiffMetrics::viewedButton(header).center());
            VERIFY_CONTAINS(app.text(), "3 / 3 viewed");
        }
        m_gitea.pushToMain({{"b.txt", "from the base\n" + numberedLines(101, 160)}});
        m_gitea.catchUp(m_pull, "rebase");
        m_gitea.push(m_pull, {{"c.txt", "changed\n"}});
        const Driver app(services(), m_pull.link());
        m_gitea.pushToMain({{"b.txt", numberedLines(101, 160)}});
        VERIFY_CONTAINS(app.text(), "2 / 3 viewed");
        const DiffRowModel &rows = app.diff().model();
        QCOMPARE((QList{rows.isCollapsed(0), rows.isCollapsed(1), rows.isCollapsed(2)}), (QList{true, true, false}));
    }

    void newCommentsAreUnreadUntilSeen()
    {
        m_gitea.comment(m_pull, "carol", "Before the first visit");
        QVERIFY(!Driver(services(), m_pull.link()).text().contains("unread"));
        m_gitea.comment(m_pull, "carol", "In the conversation");
        m_gitea.comment(m_pull, "bob", "My own");
        m_gitea.webComment(m_pull, "carol", "new", 10, "On a line");
        {
            const Driver app(services(), m_pull.link());
            EVENTUALLY(app.text().contains("1 unread"));
            VERIFY_CONTAINS(app.text(), "New");
        }
        const Driver app(services(), m_pull.link());
        QVERIFY(!app.text().contains("New"));
        press("Shift+U");
        VERIFY_CONTAINS(app.text(), "In the conversation");
        QCOMPARE(app.text().count("New"), 1);
        QVERIFY(!app.text().contains("unread"));
    }

    void refreshesInTheBackgroundAndOnlyAnnouncesAPush()
    {
        const Driver app(services(), m_pull.link());
        press("n c");
        type("Half a thou");
        const QStringList before = app.changes();
        m_gitea.call("requests");
        m_clock->advance(1min);
        // The clone, whole files and names to mention may still be on their way.
        QStringList asked;
        waitUntil([&] {
            for (const QJsonValue request : m_gitea.call("requests").toArray()) {
                const QString path = request["path"].toString();
                if (path.contains(m_pull.route()) || path.contains(m_pull.issueRoute()))
                    asked.append(path);
            }
            return !asked.isEmpty();
        });
        QCOMPARE(asked.join(' '), "/api/v1" + m_pull.route());

        m_gitea.push(m_pull, {{"a.txt", "top\n" + Gitea::sampleChange()}});
        m_gitea.webComment(m_pull, "carol", "new", 12, "After the push");
        m_clock->advance(1min);
        EVENTUALLY(app.text().contains("There is a new push"));
        QCOMPARE(app.changes(), before);
        QCOMPARE(app.page().document().snapshot->threads.first().placement.range.last, 11);
        type("ght");
        VERIFY_CONTAINS(app.text(), "Half a thought");

        app.click("Show what changed");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"a.txt +top"});
    }

    void outdatedThreadShowsThenAndNowAndOnlyOpenOnesAreVisited()
    {
        const qint64 resolved = m_gitea.webComment(m_pull, "carol", "new", 9, "Settled");
        m_gitea.call("web_resolve", {{"user", "alice"}, {"repo", "alice/code"}, {"comment", resolved}});
        const qint64 outdated = m_gitea.webComment(m_pull, "carol", "new", 11, "Half?");
        const qint64 open = m_gitea.webComment(m_pull, "carol", "old", 40, "Gone?");
        m_gitea.push(m_pull, {{"a.txt", Gitea::sampleChange().replace("ten and a half", "eleven")}});
        const Driver app(services(), m_pull.link());
        QList<qint64> visited;
        for (const char *key : {"Shift+N", "Shift+N", "Shift+N", "Shift+P", "Shift+P"}) {
            press(key);
            visited.append(app.diff().model().cardAt(app.diff().selection().cursor.row)->id);
        }
        QCOMPARE(visited, (QList{outdated, open, outdated, open, outdated}));
        QStringList code;
        for (const ExcerptView *excerpt : app.diff().findChildren<ExcerptView *>()) {
            if (excerpt->isVisible())
                code.append(excerpt->accessibleName().section('\n', -1));
        }
        QCOMPARE(code, (QStringList{"ten and a half", "eleven"}));

        // Among the changes of the commit that outdated it, it stands under its old line.
        press("<");
        app.settle();
        press("Shift+N k");
        QCOMPARE(app.cursorText(), "-ten and a half");
    }

    void opensOfflineAndSubmitsOnceConnected()
    {
        m_gitea.webComment(m_pull, "carol", "new", 11, "Half?");
        const QStringList online = Driver(services(), m_pull.link()).changes();
        m_gitea.goOffline();
        const CliRun shown = m_home->cli({"show", m_pull.link(), "--json"});
        QCOMPARE(shown.json()["threads"][0]["comments"][0]["body"], "Half?");
        VERIFY_CONTAINS(shown.error, "This is from the cache");

        const Driver app(services(), m_pull.link());
        QCOMPARE(app.changes(), online);
        VERIFY_CONTAINS(app.text(), "Half?");
        draftOffline(app);
        m_gitea.call("heal");
        m_clock->advance(15s);
        EVENTUALLY(app.text().contains("Review submitted"));
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"APPROVED | a.txt old 10: From the train"});
    }

    void dialogNoticesThatTheConnectionIsBack()
    {
        const Driver app(services(), m_pull.link());
        m_gitea.goOffline();
        press("Ctrl+Shift+Return");
        EVENTUALLY(app.text().contains("the review waits for the connection"));
        m_gitea.call("heal");
        m_clock->advance(15s);
        EVENTUALLY(!app.text().contains("the review waits for the connection"));
        press("Alt+A Ctrl+Return");
        EVENTUALLY(app.text().contains("Review submitted"));
    }

    void dialogNoticesAPushOrALostConnectionAfterItsCheck()
    {
        const Driver app(services(), m_pull.link());
        press("Ctrl+Shift+Return");
        app.settle();
        m_gitea.push(m_pull, {{"c.txt", "unseen\n"}});
        app.trigger("Refresh");
        app.settle();
        press("Alt+A Ctrl+Return");
        app.settle();
        VERIFY_CONTAINS(app.text(), "There was a push while you reviewed");
        VERIFY_CONTAINS(app.text(), "Look at the changed files before you approve");
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());

        app.click("Look at it");
        press("Ctrl+Shift+Return");
        app.settle();
        m_gitea.goOffline();
        press("Ctrl+Return");
        EVENTUALLY(app.text().contains("Your review waits for the connection"));
        m_gitea.call("heal");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
        m_clock->advance(15s);
        EVENTUALLY(app.text().contains("Review submitted"));
    }

    void diffThatLagsBehindAPushDoesNotPassForTheNewHead()
    {
        const QString lagging = m_pull.head;
        m_gitea.push(m_pull, {{"c.txt", "newer\n"}});
        m_gitea.fault("GET", "/git/refs/", "answer",
                      {{"status", 200}, {"count", 100}, {"body", json("[{'object': {'sha': '" + lagging + "'}}]")}});
        const Driver app(services(), m_pull.link());
        QCOMPARE(app.page().document().revision.head, lagging);
        VERIFY_CONTAINS(app.text(), "There is a new push");
    }

    void waitingReviewIsNotSentOverAPush()
    {
        const Driver app(services(), m_pull.link());
        m_gitea.goOffline();
        press("F5");
        app.settle();
        draftOffline(app);
        m_gitea.push(m_pull, {{"c.txt", "unseen\n"}});
        m_gitea.call("heal");
        m_clock->advance(15s);
        EVENTUALLY(app.text().contains("Your review was not sent. There was a push"));
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
        QCOMPARE(app.draft().comments.size(), 1);
    }

    void cacheKeepsToItsLimitAndDraftsOutliveIt()
    {
        m_home->addSettings("cache_megabytes: 1");
        const TestPull large = m_gitea.openPull({{"large.txt", numberedLines(1, 20'000)}});
        const TestPull other = m_gitea.openPull({{"other.txt", numberedLines(1, 20'000)}});
        QCOMPARE(
            m_home->cli({"draft", "add", large.link(), "--path", "large.txt", "--line", "1", "--body", "Kept"}).status,
            0);
        QCOMPARE(m_home->cli({"show", other.link()}).status, 0);
        m_gitea.goOffline();
        QCOMPARE(m_home->cli({"show", other.link()}).status, 0);
        QCOMPARE(m_home->cli({"show", large.link()}).status, 1);
        m_home->environment.insert("PROOFDECK_TOKEN", m_gitea.token("carol"));
        QCOMPARE(m_home->cli({"show", other.link()}).status, 1);
        m_gitea.call("heal");
        m_home->environment.insert("PROOFDECK_TOKEN", m_gitea.token("bob"));
        VERIFY_CONTAINS(Driver(services(), large.link()).text(), "Kept");
    }
};

PROOFDECK_TEST(TestKeepingPlace)
#include "tst_keepingplace.moc"
