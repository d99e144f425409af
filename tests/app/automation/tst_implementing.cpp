#include "tests/support/watchedrepo.h"

#include "app/automation/run/turnfolder.h"

using namespace proofdeck;

/// Where the work on an issue or on failed checks does not go straight, against a real Gitea, with the stand-in agent.
class TestImplementing : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    const QString m_duties = "unattended: true, implement: true, watch_ci: true";
    const QString m_change = "{'bash': 'echo more >> a.txt'},";

    void fail(WatchedRepo &repo, const TestPull &pull)
    {
        m_gitea.call(
            "status",
            {{"repo", "alice/code"}, {"sha", repo.state(pull)["head"]}, {"name", "build"}, {"state", "failure"}});
    }

private slots:
    void initTestCase()
    {
        m_gitea.addStageLabels();
        m_gitea.call("label", {{"repo", "alice/code"}, {"name", "watch"}});
        m_gitea.pushToMain({{".omp/forgejo.yaml", "ci_watchdog: {others_prs: {label: watch}}\n"}});
    }

    void aQuestionOrUsedUpRetriesBlockTheIssue()
    {
        WatchedRepo repo(m_gitea, m_duties);
        repo.home.addSettings("watch: {retries: 0}");
        repo.home.script("[[" + replying("Which file?") + "], [{'crash': true}]]");
        for (const char *words : {"Which file?", "could not finish"}) {
            const TestPull issue = repo.openIssue();
            m_gitea.setLabel(issue, "agent/ready");
            repo.pollAndWork();
            QCOMPARE(repo.posts(issue).size(), 1);
            VERIFY_CONTAINS(repo.posts(issue).first(), words);
            QCOMPARE(m_gitea.labels(issue), QStringList{"Status/Blocked"});
            QCOMPARE(m_gitea.pullsOfIssue(issue).size(), 0);
        }
    }

    void aJobThatFoundNoAgentCanBeRetried()
    {
        WatchedRepo repo(m_gitea, m_duties);
        repo.home.removeAgent();
        const TestPull issue = repo.openIssue();
        m_gitea.setLabel(issue, "agent/planning");
        repo.pollAndWork();
        QCOMPARE(m_gitea.labels(issue), QStringList{"Status/Blocked"});
        repo.home.script("[[" + replying("A plan.") + "]]");
        must(retryJob(repo.services, 1));
        repo.pollAndWork();
        QCOMPARE(repo.posts(issue).value(1), "conversation: A plan.");
    }

    void queuedJobsOutlastADeletedCommentAndARepeatedCheck()
    {
        WatchedRepo repo(m_gitea, m_duties);
        const TestPull pull = repo.openOwnPull();
        const QString first = m_gitea.comment(pull, "carol", "@bot one");
        m_gitea.comment(pull, "carol", "@bot two");
        fail(repo, pull);
        Lock memory = must(lockMemory(repo.services, pull.ref.key()));
        repo.pollAndWork();
        m_gitea.api("carol", "DELETE", "/repos/alice/code/issues/comments/" + first);
        m_gitea.call("status", {{"repo", "alice/code"}, {"sha", pull.head}, {"name", "build"}, {"state", "pending"}});
        memory.reset();
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), (QStringList{"mention done", "checks queued"}));
        QCOMPARE(repo.posts(pull).size(), 1);
        fail(repo, pull);
        repo.clock->advance(std::chrono::minutes(3));
        repo.pollAndWork();
        QCOMPARE(repo.posts(pull).size(), 2);
    }

    void aWaitingJobGoesWithItsLabel()
    {
        WatchedRepo repo(m_gitea, "implement: true");
        const TestPull issue = repo.openIssue();
        m_gitea.setLabel(issue, "agent/ready");
        repo.pollAndWork();
        VERIFY_CONTAINS(repo.home.cli({"queue"}).out, "label (implement)");
        m_gitea.setLabel(issue, "agent/ready", false);
        repo.restart();
        m_gitea.comment(issue, "carol", "Not yet.");
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), QStringList{"label dismissed"});
    }

    void byHandItWaitsAndASecondAttemptUsesTheSameBranch()
    {
        AgentHome home(m_gitea);
        home.environment.remove("PROOFDECK_AGENT_TOKEN");
        home.script("[[{'write': 'zero.txt', 'content': '0'}," + replying("Zero.")
                    + "], [{'write': 'one.txt', 'content': '1'}," + replying("One.")
                    + "], [{'write': 'two.txt', 'content': '2'}," + replying("Two.") + "]]");
        const TestPull issue = m_gitea.openIssue("Count");
        const CliRun waiting = home.cli({"run", issue.link(), "--implement"}, "y\nn\n");
        for (const char *part : {"Open a pull request from agent/issue-", "Count\n", "Zero.", "+++ b/zero.txt"})
            VERIFY_CONTAINS(waiting.error, part);
        QCOMPARE(m_gitea.labels(issue), QStringList{"agent/in progress"});
        QCOMPARE(home.cli({"run", "--discard", "1"}).status, 0);
        QCOMPARE(m_gitea.labels(issue), QStringList());

        QCOMPARE(home.cli({"run", issue.link(), "--implement", "--yes"}).status, 0);
        VERIFY_CONTAINS(home.cli({"run", issue.link(), "--implement", "--yes"}).error, "already implements");
        m_gitea.api("alice", "PATCH", m_gitea.pullsOfIssue(issue).value(0).issueRoute(), json("{'state': 'closed'}"));
        const CliRun again = home.cli({"run", issue.link(), "--implement", "--yes"});
        QVERIFY2(again.status == 0, qPrintable(again.error));
        const TestPull pull = m_gitea.pullsOfIssue(issue).value(0);
        const QJsonArray files = home.cli({"show", pull.link(), "--json"}).json()["files"].toArray();
        QCOMPARE(files.size(), 1);
        QCOMPARE(files.at(0)["path"], "two.txt");
        // Under the user's account it is the agent's own all the same.
        VERIFY_CONTAINS(home.cli({"seed", pull.link(), "--comment", "0"}).out, "This pull request is yours");
        for (const TestPull &topic : {pull, issue})
            m_gitea.api("alice", "PATCH", topic.issueRoute(), json("{'state': 'closed'}"));
    }

    void threeFixesThatStayRedEndInANotice()
    {
        WatchedRepo repo(m_gitea, m_duties);
        repo.home.script("[[" + m_change + replying("Try this.") + "]]");
        const TestPull pull = repo.openOwnPull();
        for (int round = 0; round < 4; ++round) {
            fail(repo, pull);
            repo.pollAndWork();
        }
        repo.pollAndWork();
        QCOMPARE(repo.home.events("prompt").size(), 3);
        QCOMPARE(repo.posts(pull).size(), 4);
        VERIFY_CONTAINS(repo.posts(pull).last(), "after three fixes");
        QCOMPARE(m_gitea.labels(pull), QStringList{"Status/Blocked"});
    }

    void onAnothersPullRequestItOnlyExplains()
    {
        WatchedRepo repo(m_gitea, m_duties);
        repo.home.script("[[" + m_change + "{'tool': 'create_issue', 'arguments': {'title': 'x'}},"
                         + replying("The cause.") + "]]");
        const TestPull pull = repo.openPull();
        fail(repo, pull);
        m_gitea.call("status",
                     {{"repo", "alice/code"},
                      {"sha", m_gitea.call("git_show", {{"repo", "alice/code"}, {"branch", "main"}})["sha"]},
                      {"name", "build"},
                      {"state", "failure"}});
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), QStringList());
        m_gitea.setLabel(pull, "watch");
        repo.pollAndWork();
        repo.pollAndWork();
        QCOMPARE(repo.posts(pull), QStringList{"conversation: The cause."});
        QCOMPARE(repo.state(pull)["commits"].toArray().size(), 1);
        VERIFY_CONTAINS(repo.home.toolResults().join('\n'), "has no tool create_issue");
        VERIFY_CONTAINS(repo.home.events("prompt").first()["text"].toString(), "It also fails on `main`");
    }

    void downloadsAreKeptAwayFromTheAgentAndFromForks()
    {
        AgentHome home(m_gitea);
        home.configureRepository("prepare: [sh, -c, 'echo prepared >> $HOME/downloads']");
        home.script("[[{'bash': 'cat $HOME/downloads; echo poison >> $HOME/downloads'}," + replying("") + "]]");
        const auto seenOn = [&](const TestPull &topic) {
            std::ignore = home.cli({"run", topic.link(), "--comment", "0", "--yes", "--trust-branch"});
            return home.events("shell").last()["output"].toString().simplified();
        };
        const TestPull pull = m_gitea.openPull();
        QCOMPARE(seenOn(pull), "prepared");
        std::ignore = m_gitea.token("dave");
        m_gitea.api("dave", "POST", "/repos/alice/code/forks", QJsonObject{{"name", "code"}});
        m_gitea.api("dave", "POST", "/repos/dave/code/contents/new.txt", json("{'content': 'bWluZQ=='}"));
        TestPull fork = pull;
        fork.ref.number = m_gitea
                              .api("dave", "POST", "/repos/alice/code/pulls",
                                   json("{'title': 'Mine', 'head': 'dave:main', 'base': 'main'}"))["number"]
                              .toInt();
        QCOMPARE(seenOn(fork), "prepared");
        QCOMPARE(seenOn(pull), "prepared prepared");
        m_gitea.comment(pull, "dave", "An outsider was here");
        for (int turn = 0; turn < 2; ++turn)
            QCOMPARE(seenOn(pull), "prepared prepared prepared");
    }
};

PROOFDECK_TEST(TestImplementing)

#include "tst_implementing.moc"
