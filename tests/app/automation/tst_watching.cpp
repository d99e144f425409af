#include "app/automation/run/turnfolder.h"
#include "tests/support/watchedrepo.h"

using namespace proofdeck;
using namespace std::chrono_literals;

/// Polling and the queue, against a real Gitea, with the stand-in agent and a manual clock.
class TestWatching : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    const QStringList m_answer{"conversation: Answer."};

    void setLabel(const TestPull &topic, const QString &user, const QString &name, bool applied = true)
    {
        m_gitea.call("set_label",
                     {{"repo", "alice/code"},
                      {"number", topic.ref.number},
                      {"user", user},
                      {"name", name},
                      {"applied", applied}});
    }

private slots:
    void initTestCase()
    {
        std::ignore = m_gitea.token("dave");
        for (const char *name : {"triage", "review", "wip", "kind/bug"})
            m_gitea.call("label", {{"repo", "alice/code"}, {"name", name}});
        m_gitea.call(
            "push",
            {{"repo", "alice/code"},
             {"branch", "main"},
             {"files",
              QJsonObject{{".omp/forgejo.yaml",
                           "issue_handler: {label: triage}\nreview: {label: review, exclude_labels: [wip]}\n"}}}});
    }

    void everyCommentGetsOneReplyAndRepliesStartNothing()
    {
        WatchedRepo repo(m_gitea);
        const QList pulls{repo.openPull(), repo.openPull(), repo.openPull()};
        repo.pollAndWork();
        for (const TestPull &pull : pulls)
            m_gitea.comment(pull, "carol", "@bot hello");
        repo.pollAndWork();
        repo.restart();
        repo.pollAndWork();
        for (const TestPull &pull : pulls) {
            QCOMPARE(repo.posts(pull), m_answer);
            QCOMPARE(repo.state(pull)["reactions"], QJsonArray());
        }
        QCOMPARE(repo.jobs(), QStringList(3, "mention done"));
    }

    void oneReviewMakesOneRunAndLaterRepliesTheirOwn()
    {
        WatchedRepo repo(m_gitea);
        const TestPull pull = repo.openPull();
        QJsonArray comments;
        for (int line = 8; line < 12; ++line)
            comments.append(
                QJsonObject{{"path", "a.txt"}, {"new_position", line}, {"body", QString("@bot point %1").arg(line)}});
        m_gitea.api("carol", "POST", pull.route() + "/reviews",
                    QJsonObject{{"event", "COMMENT"}, {"body", "@bot point 0"}, {"comments", comments}});
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), QStringList{"mention done"});
        QCOMPARE(repo.home.events("prompt").value(0)["text"].toString().count("bot point"), 5);

        for (int thread = 1; thread < 3; ++thread) {
            repo.onLine(pull, "carol", "@bot and?", repo.state(pull)["line_comments"][thread]["id"].toInteger());
            repo.pollAndWork();
        }
        QCOMPARE(repo.posts(pull).size(), 3);
    }

    void onFirstSightWhatTheAgentAnsweredIsSkipped()
    {
        WatchedRepo repo(m_gitea, "unattended: false");
        const TestPull pull = repo.openPull();
        m_gitea.comment(pull, "carol", "@bot old");
        repo.onLine(pull, "carol", "@bot in a thread");
        m_gitea.comment(pull, "bot", "Seen.");
        m_gitea.comment(pull, "alice", "Thanks");
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), (QStringList{"mention waiting", "follows-agent waiting"}));
        QCOMPARE(repo.home.events("start").size(), 0);

        // By hand, on the command line; and one dismissed.
        QCOMPARE(repo.home.cli({"run", "--job", "1"}, "y\ny\n").status, 0);
        VERIFY_CONTAINS(repo.home.cli({"run", "--job", "1", "--yes"}).error, "no longer waits");
        QCOMPARE(repo.home.cli({"queue", "--cancel", "2", "--json"}).json()["state"], "dismissed");
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), (QStringList{"mention done", "follows-agent dismissed"}));
    }

    void strangerAndOthersBranchWaitForAPerson()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'write': 'x.txt', 'content': 'x'}," + replying("Changed.") + "]]");
        const TestPull pull = repo.openPull();
        m_gitea.comment(pull, "dave", "@bot run my code");
        m_gitea.comment(pull, "carol", "@bot change it");
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), (QStringList{"mention waiting", "mention approval"}));
        QCOMPARE(repo.job(1).note, "dave is not known to have write access.");
        QCOMPARE(repo.posts(pull), QStringList());
        QCOMPARE(repo.state(pull)["commits"].toArray().size(), 1);
    }

    void labelsAndReviewRequestsStartRuns()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'tool': 'update_issue_labels', 'arguments': {'add': ['kind/bug']}}," + replying("Answer.")
                         + "], [{'tool': 'submit_review', 'arguments': {'event': 'APPROVE'}}]]");
        const QList issues{repo.openIssue(), repo.openIssue(), repo.openIssue()};
        setLabel(issues[0], "carol", "triage");
        setLabel(issues[1], "bot", "triage");
        setLabel(issues[2], "carol", "triage");
        setLabel(issues[2], "carol", "triage", false);
        repo.pollAndWork();
        QCOMPARE(repo.posts(issues[0]), m_answer);

        const QList pulls{repo.openPull(), repo.openPull(), repo.openPull()};
        setLabel(pulls[0], "carol", "wip");
        setLabel(pulls[0], "carol", "review");
        setLabel(pulls[1], "carol", "review");
        for (const TestPull &pull : pulls.mid(1))
            m_gitea.call("request_review",
                         {{"repo", "alice/code"}, {"number", pull.ref.number}, {"user", "alice"}, {"reviewer", "bot"}});
        repo.pollAndWork();
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), (QStringList{"label done", "review-request done", "review-request done"}));
        QCOMPARE(repo.state(pulls[1])["reviews"].toArray().size(), 1);
    }

    void editIsWorkOnTheOriginal_data()
    {
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("outcome");
        for (const char *place : {"thread", "top", "lookup fails"}) {
            for (const char *outcome : {"Answer.", "signed in again", "finish the set-up"})
                QTest::addRow("%s, %s", place, outcome) << place << outcome;
        }
        QTest::newRow("both lookups fail") << "both fail" << "signed in again";
    }

    void editIsWorkOnTheOriginal()
    {
        QFETCH(QString, place);
        QFETCH(QString, outcome);
        WatchedRepo repo(m_gitea, "unattended: true, memory: thread");
        if (outcome == "signed in again")
            repo.home.script("[[]]", "acp", {}, {{"sign_in", true}});
        else if (outcome == "finish the set-up")
            repo.home.removeAgent();
        const TestPull pull = repo.openPull();
        const qint64 root = repo.onLine(pull, "alice", "Why ten?");
        const QString comment = place == "top" ? m_gitea.comment(pull, "carol", "Hm")
                                               : QString::number(repo.onLine(pull, "carol", "Hm", root));
        repo.pollAndWork();
        repo.edit("carol", comment, "Hm, @bot?");

        // Each lookup that is to fail gets no diff, and its two seconds pass. The one between is the job's own read.
        const auto letLookupTimeOut = [&] {
            waitUntil([&] { return m_gitea.countRequests("GET", ".diff") > 0; });
            repo.clock->advance(2s);
        };
        m_gitea.call("requests");
        if (place.contains("fail")) {
            m_gitea.fault("GET", "\\.diff$", "hold");
            repo.watcher().poll(true);
            letLookupTimeOut();
        }
        if (place == "both fail") {
            waitUntil([&] { return !repo.home.events("start").isEmpty(); });
            m_gitea.call("requests");
            m_gitea.fault("GET", "\\.diff$", "hold");
            letLookupTimeOut();
        }
        repo.pollAndWork();
        repo.edit("carol", comment, "Hm, @bot? Please.");
        repo.pollAndWork();

        QCOMPARE(repo.jobs(), QStringList{outcome == "Answer." ? "edited-mention done" : "edited-mention failed"});
        const QStringList posts = repo.posts(pull);
        QCOMPARE(posts.size(), 1);
        VERIFY_CONTAINS(posts[0], outcome);
        QVERIFY(!posts[0].contains(repo.home.path()));
        QCOMPARE(posts[0].section(':', 0, 0),
                 place == "top" || place == "both fail" ? "conversation" : QString("thread of %1").arg(root));
        QCOMPARE(repo.job(1).memory.section('#', 1),
                 place == "thread"    ? QString("thread-%1").arg(root)
                     : place == "top" ? "thread-" + comment
                                      : "comment-" + comment);
    }

    void memoryLastsAcrossRestarts_data()
    {
        QTest::addColumn<QString>("memory");
        QTest::addColumn<QString>("loaded");
        QTest::newRow("pull") << "pull" << "new loaded loaded";
        QTest::newRow("thread") << "thread" << "new new loaded";
    }

    void memoryLastsAcrossRestarts()
    {
        QFETCH(QString, memory);
        QFETCH(QString, loaded);
        WatchedRepo repo(m_gitea, "unattended: true, memory: " + memory);
        const TestPull pull = repo.openPull();
        const qint64 root = repo.onLine(pull, "carol", "@bot one");
        const QString reply = QString::number(repo.onLine(pull, "alice", "Indeed", root));
        m_gitea.comment(pull, "bob", "@bot two");
        repo.pollAndWork();
        repo.restart();
        repo.edit("alice", reply, "Indeed, @bot");
        repo.pollAndWork();
        QStringList sessions;
        for (const QJsonObject &session : repo.home.events("session"))
            sessions.append(session["loaded"].toBool() ? "loaded" : "new");
        QCOMPARE(sessions.join(' '), loaded);
        QCOMPARE(repo.home.events("session").last()["cwd"], repo.home.events("session").first()["cwd"]);
    }

    void mentionMidTurnReplacesTheRequest()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'write': 'old.txt', 'content': 'x'}, {'hang': true}], [" + replying("") + "], ["
                         + replying("") + "], [" + replying("Answer.") + "]]");
        const TestPull pull = repo.openOwnPull();
        const QString first = m_gitea.comment(pull, "carol", "@bot paint it red");
        repo.poll();
        waitUntil([&] {
            return !repo.home.events("hanging").isEmpty() && !repo.state(pull)["reactions"].toArray().isEmpty();
        });
        QCOMPARE(repo.state(pull)["reactions"][0]["content"], "eyes");
        QCOMPARE(repo.state(pull)["reactions"][0]["comment"], first.toInt());

        m_gitea.comment(pull, "dave", "@bot stop");
        m_gitea.comment(pull, "bob", "Nice weather");
        m_gitea.comment(pull, "alice", "@bot something else");
        repo.poll();
        QCOMPARE(repo.jobs(),
                 (QStringList{"mention running", "mention waiting", "agent-artifact queued", "mention queued"}));
        m_gitea.comment(pull, "carol", "@bot no, blue");
        repo.pollAndWork();
        repo.restart();
        repo.pollAndWork();
        QCOMPARE(repo.jobs(),
                 (QStringList{"mention superseded", "mention waiting", "agent-artifact done", "mention done",
                              "mention done"}));
        QCOMPARE(repo.home.events("cancel").size(), 1);
        const QString seed = repo.home.events("prompt").last()["text"].toString();
        VERIFY_CONTAINS(seed.section("## Earlier, unfinished work", 1).section("## The comment", 0, 0), "paint it red");
        VERIFY_CONTAINS(seed.section("## The comment", 1).section("##", 0, 0), "no, blue");
        QCOMPARE(repo.posts(pull), m_answer);
        // It began on the files as the first turn left them.
        QCOMPARE(repo.state(pull)["commits"].toArray().size(), 2);
        VERIFY_CONTAINS(errorText(retryJob(repo.services, 1)), "it is replaced");
    }

    void retriesWithBackoffThenGivesNotice()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'crash': true}], [{'crash': true}], [{'stderr': '/home/secret'}, {'exit': 1}], ["
                         + replying("Answer.") + "]]");
        const TestPull issue = repo.openIssue();
        m_gitea.comment(issue, "carol", "@bot hello");
        repo.pollAndWork();
        for (const auto &[time, attempts] : {std::pair{9s, 1}, {1s, 2}, {29s, 2}, {1s, 3}}) {
            repo.clock->advance(time);
            QCoreApplication::processEvents();
            waitUntil([&] { return !repo.watcher().isWorking(); });
            QCOMPARE(repo.home.events("start").size(), attempts);
        }
        VERIFY_CONTAINS(repo.job(1).note, "/home/secret");
        VERIFY_CONTAINS(repo.posts(issue).join('|'), "could not finish");
        QVERIFY(!repo.posts(issue).join('|').contains("secret"));
        must(retryJob(repo.services, 1));
        repo.pollAndWork();
        QCOMPARE(repo.posts(issue).mid(1), m_answer);
    }

    void jobIsStoppedByItsLimitOrByAnotherProgram()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'hang': true}]]");
        const TestPull issue = repo.openIssue();
        m_gitea.comment(issue, "carol", "@bot one");
        m_gitea.comment(issue, "carol", "@bot two");
        repo.poll();
        waitUntil([&] { return repo.home.events("hanging").size() == 1; });
        QCOMPARE(repo.home.cli({"watch", "--once"}).status, 0);
        QCOMPARE(repo.jobs(), (QStringList{"mention running", "mention queued"}));
        repo.clock->advance(35min);
        waitUntil([&] { return repo.home.events("hanging").size() == 2; });
        QCOMPARE(repo.home.cli({"queue", "--cancel", "2"}).status, 0);
        waitUntil([&] { return !repo.watcher().isWorking(); });
        QCOMPARE(repo.jobs(), (QStringList{"mention failed", "mention cancelled"}));
        QCOMPARE(repo.posts(issue).size(), 1);
        VERIFY_CONTAINS(repo.posts(issue).first(), "ran out of time");
    }

    void strugglingServerIsAskedLessOftenAndLosesNothing()
    {
        WatchedRepo repo(m_gitea);
        const TestPull issue = repo.openIssue();
        repo.pollAndWork();
        m_gitea.comment(issue, "carol", "@bot hello");
        m_gitea.fault("GET", "/timeline", "answer", {{"status", 503}, {"count", 6}});
        QString polls;
        for (int minute = 0; minute < 7; ++minute) {
            m_gitea.call("requests");
            repo.clock->advance(1min);
            QCoreApplication::processEvents();
            waitUntil([&] { return repo.watcher().isIdle(); });
            polls += m_gitea.countRequests("GET", "") > 0 ? 'x' : '.';
        }
        QCOMPARE(polls, "x.x...x");
        QCOMPARE(repo.posts(issue), m_answer);
        QVERIFY(repo.watcher().problems().isEmpty());
    }

    void outageOrBusyMemoryCostsAJobNoAttempt()
    {
        WatchedRepo repo(m_gitea);
        const TestPull issue = repo.openIssue();
        m_gitea.comment(issue, "carol", "@bot hello");
        Lock memory = must(lockMemory(repo.services, issue.ref.key()));
        repo.pollAndWork();
        QCOMPARE(repo.jobs(), QStringList{"mention queued"});
        memory.reset();
        m_gitea.fault("GET", "", "lose_request", {{"count", 100'000}});
        for (int minute = 0; minute < 12; ++minute)
            repo.pollAndWork();
        QCOMPARE(repo.jobs(), QStringList{"mention queued"});
        QCOMPARE(repo.job(1).attempts, 0);
        m_gitea.call("heal");
        repo.clock->advance(3min);
        repo.pollAndWork();
        QCOMPARE(repo.posts(issue), m_answer);
    }

    void doubtAboutTheAskerOrTheBranchWaitsForAPerson()
    {
        WatchedRepo repo(m_gitea);
        const TestPull issue = repo.openIssue();
        m_gitea.comment(issue, "carol", "@bot hello");
        m_gitea.fault("GET", "/(assignees|permission)$", "answer", {{"count", 100}});
        repo.pollAndWork();
        m_gitea.call("heal");

        TestPull strangers = issue;
        std::ignore = m_gitea.token("dave");
        m_gitea.api("dave", "POST", "/repos/alice/code/forks", QJsonObject{{"name", "code"}});
        m_gitea.api("dave", "POST", "/repos/dave/code/contents/new.txt", json("{'content': 'bWluZQ=='}"));
        strangers.ref.number = m_gitea
                                   .api("dave", "POST", "/repos/alice/code/pulls",
                                        json("{'title': 'Mine', 'head': 'dave:main', 'base': 'main'}"))["number"]
                                   .toInt();
        m_gitea.comment(strangers, "carol", "@bot look");
        repo.pollAndWork();
        m_gitea.api("alice", "PATCH", strangers.issueRoute(), json("{'state': 'closed'}"));
        QCOMPARE(repo.jobs(), QStringList(2, "mention waiting"));
        QCOMPARE(repo.home.events("start").size(), 0);
    }

    void agentSignedInUnderAnotherNameIsRefused()
    {
        WatchedRepo repo(m_gitea);
        repo.home.environment.insert("PROOFDECK_AGENT_TOKEN", m_gitea.token("carol"));
        VERIFY_CONTAINS(repo.home.cli({"watch", "--once"}).error, "signed in as carol, but agent_login names bot");
    }

    void writeAccessInAnOrganisationIsNotAssumed()
    {
        m_gitea.call("repo",
                     {{"user", "alice"},
                      {"name", "team"},
                      {"org", "acme"},
                      {"files", json("{'a': 'a'}")},
                      {"writers", json("['bob']")}});
        const Services services = AgentHome(m_gitea).services();
        const ForgePtr forge = must(makeForge({services.network, m_gitea.server(), m_gitea.token("bob")}, {}));
        const auto mayWrite = [&](const char *login) {
            return must(await(forge->repositories().hasWriteAccess({m_gitea.server(), "acme", "team"}, login)));
        };
        QVERIFY(mayWrite("alice") && !mayWrite("dave"));
        const QJsonValue team =
            m_gitea.api("alice", "POST", "/orgs/acme/teams",
                        json("{'name': 'readers', 'permission': 'read', 'includes_all_repositories': true, 'units': "
                             "['repo.code', 'repo.issues', 'repo.pulls']}"));
        m_gitea.api("alice", "PUT", QString("/teams/%1/members/dave").arg(team["id"].toInt()));
        QVERIFY(!mayWrite("dave"));
    }
};

PROOFDECK_TEST(TestWatching)
#include "tst_watching.moc"
