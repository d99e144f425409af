#include "tests/support/driver.h"
#include "tests/support/watchedrepo.h"

#include <QSignalSpy>

using namespace proofdeck;
using namespace std::chrono_literals;

/// The queue in the real window.
class TestQueue : public QObject
{
    Q_OBJECT

    Gitea m_gitea;

private slots:
    void fromWatchingToAReplyByKeys()
    {
        WatchedRepo repo(m_gitea);
        writeFile(repo.home.path("config/config.yaml"),
                  readFile(repo.home.path("config/config.yaml"))
                      .section("repositories:", 0, 0)
                      .replace("alice", "bot")
                      .toUtf8());
        const TestPull pull = repo.openPull();
        Driver app(repo.services, pull.link());
        const QSignalSpy announced(&app.workspace().queue(), &QueueMonitor::announced);
        app.trigger("Automation…");
        app.click("Watch this repository");
        app.click("Close");
        EVENTUALLY(app.workspace().queue().watched().size() == 1 && app.workspace().queue().watcher().isIdle());

        m_gitea.comment(pull, "carol", "@bot <b>first</b>");
        m_gitea.comment(pull, "alice", "@bot second");
        repo.clock->advance(1min);
        EVENTUALLY(announced.size() == 1);
        QCOMPARE(announced[0][0], "2 requests need the agent");
        VERIFY_CONTAINS(app.text(), "Queue  2");
        press("Ctrl+Shift+J");
        EVENTUALLY(app.text().contains("carol: @bot <b>first</b>"));
        press("Del");
        EVENTUALLY(app.text().contains("It is under Finished"));
        press("Return");
        EVENTUALLY(app.find<AgentPanel>() && app.find<AgentPanel>()->text().contains("second"));
        QCOMPARE(repo.home.events("start").size(), 0);
        press("Ctrl+Return");
        EVENTUALLY(app.find<ApprovalPane>());
        QCOMPARE(repo.jobs(), (QStringList{"mention dismissed", "mention approval"}));
        press("Ctrl+4 Ctrl+Return");
        EVENTUALLY(repo.jobs().last() == "mention done");
        QCOMPARE(repo.posts(pull), QStringList{"conversation: Answer."});

        press("Ctrl+Shift+J");
        EVENTUALLY(app.text().contains("Done"));
        app.click("Retry");
        QCOMPARE(repo.jobs().first(), "mention waiting");
    }

    void jobThatAsksForPermissionNeedsAPerson()
    {
        WatchedRepo repo(m_gitea, "unattended: false");
        repo.home.script("[[{'ask': 'make test'}, {'hang': true}]]");
        m_gitea.comment(repo.openIssue(), "carol", "@bot hello");
        Driver app(repo.services);
        press("Ctrl+Shift+J");
        EVENTUALLY(app.text().contains("Preview…"));
        app.click("Preview…");
        EVENTUALLY(app.find<AgentPanel>() && app.find<AgentPanel>()->text().contains("hello"));
        press("Ctrl+Return Ctrl+Shift+J");
        EVENTUALLY(app.text().contains("Asks for permission"));
        VERIFY_CONTAINS(app.text(), "Queue  1");

        app.click("Show the run");
        EVENTUALLY(app.text().contains("The agent asks for permission: make test"));
        press("Alt+A Ctrl+Shift+J");
        EVENTUALLY(app.text().contains("Running and queued"));
        QVERIFY(!app.text().contains("Queue  1"));
        app.click("Cancel");
        EVENTUALLY(repo.jobs() == QStringList{"mention cancelled"});
    }

    void unattendedRunCanBeWatchedAndCancelled()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'say': 'Thinking hard.'}, {'hang': true}]]");
        const TestPull issue = repo.openIssue();
        m_gitea.comment(issue, "carol", "@bot hello");
        Driver app(repo.services);
        press("Ctrl+Shift+J");
        EVENTUALLY(app.text().contains("Show the run"));
        app.click("Show the run");
        EVENTUALLY(app.text().contains("Thinking hard."));
        press("Ctrl+Shift+J");
        app.click("Cancel");
        EVENTUALLY(app.workspace().queue().watcher().isIdle());
        QCOMPARE(repo.jobs(), QStringList{"mention cancelled"});
        QCOMPARE(repo.posts(issue), QStringList());
        QCOMPARE(repo.home.survivors(), QList<int>());
    }
};

PROOFDECK_TEST(TestQueue)
#include "tst_queue.moc"
