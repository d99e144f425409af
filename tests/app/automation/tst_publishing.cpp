#include "tests/support/agenthome.h"
#include "tests/support/watchedrepo.h"

#include <QDirIterator>

using namespace proofdeck;

/// The tools, the commit and what is published, with the stand-in agent against a real Gitea.
class TestPublishing : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;
    TestPull m_pull;
    QString m_comment;

    [[nodiscard]] CliRun run() const { return m_home->cli({"run", m_pull.link(), "--comment", m_comment, "--yes"}); }
    QJsonArray commits() { return m_gitea.api("bob", "GET", m_pull.route() + "/commits").toArray(); }

    QString fileAtHead(const QString &path)
    {
        const QString route = "/repos/alice/code/raw/" + path + "?ref=" + commits().at(0)["sha"].toString();
        const QJsonValue reply = m_gitea.call("api", {{"method", "GET"}, {"path", route}});
        return reply["status"] == 200 ? reply["text"].toString() : "missing";
    }

    static QString calling(const QString &tool, const QString &arguments)
    {
        return QString("{'tool': '%1', 'arguments': {%2}},").arg(tool, arguments);
    }
    void scriptFix() { m_home->script("[[{'write': 'fix.txt', 'content': 'fixed'}," + replying("Fixed.") + "]]"); }

    void verifyFixedOnce(int commitCount = 2)
    {
        QCOMPARE(commits().size(), commitCount);
        QCOMPARE(fileAtHead("fix.txt"), "fixed");
        QCOMPARE(m_gitea.comments(m_pull).filter("Fixed.").size(), 1);
        QCOMPARE(m_home->events("prompt").size(), 1);
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_pull = m_gitea.openPull();
        m_comment = m_gitea.comment(m_pull, "bob", "@alice fix it");
    }

    void rejectedPushKeepsTheWorkAndResumes()
    {
        scriptFix();
        m_gitea.api("alice", "POST", "/repos/alice/code/branch_protections", QJsonObject{{"rule_name", m_pull.branch}});
        const CliRun rejected = run();
        QCOMPARE(rejected.status, 1);
        VERIFY_CONTAINS(rejected.error, "protected branch");
        VERIFY_CONTAINS(rejected.error, "kept as the branch run-1 in " + m_home->path("data/clones/code-"));
        QCOMPARE(m_gitea.comments(m_pull).size(), 1);
        for (QDirIterator files(m_home->path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            QVERIFY2(!readFile(files.next()).contains(QRegularExpression(m_gitea.token("alice") + "|Authorization")),
                     qPrintable(files.filePath()));

        m_gitea.api("alice", "DELETE", "/repos/alice/code/branch_protections/" + m_pull.branch);
        QCOMPARE(run().status, 0);
        verifyFixedOnce();
        QCOMPARE(QDir(QDir(m_home->path("data/clones")).entryInfoList({"*.git"}).first().filePath() + "/refs/heads")
                     .entryList(QDir::Files),
                 QStringList());
    }

    void movedBranchIsNeverOverwritten()
    {
        scriptFix();
        QCOMPARE(m_home->cli({"run", m_pull.link(), "--comment", m_comment}, "y\nn\n").status, 1);
        m_gitea.push(m_pull, {{"theirs.txt", "theirs"}});
        VERIFY_CONTAINS(m_home->cli({"run", "--resume", "1", "--yes"}).error, "the branch has moved on");
        QCOMPARE(m_gitea.comments(m_pull).size(), 1);
        QCOMPARE(m_home->cli({"run", "--resume", "1", "--yes"}).status, 0);
        verifyFixedOnce(3);
        QCOMPARE(fileAtHead("theirs.txt"), "theirs");
    }

    void conflictingPushPublishesNothing()
    {
        scriptFix();
        QCOMPARE(m_home->cli({"run", m_pull.link(), "--comment", m_comment}, "y\nn\n").status, 1);
        m_gitea.push(m_pull, {{"fix.txt", "otherwise"}});
        QCOMPARE(m_home->cli({"run", "--resume", "1", "--yes"}).status, 1);
        VERIFY_CONTAINS(run().error, "conflict with that");
        QCOMPARE(fileAtHead("fix.txt"), "otherwise");
        QCOMPARE(m_gitea.comments(m_pull).size(), 1);
    }

    void resumesWithoutRepeating_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("action");
        QTest::newRow("the reply is refused") << "/comments$" << "answer";
        QTest::newRow("the reply is lost on its way") << "/comments$" << "lose_request";
        QTest::newRow("the push's answer is lost") << "/git-receive-pack$" << "lose_reply";
    }

    void resumesWithoutRepeating()
    {
        QFETCH(QString, path);
        QFETCH(QString, action);
        scriptFix();
        m_gitea.fault("POST", path, action, {{"status", 403}});
        QCOMPARE(run().status, 1);
        QCOMPARE(commits().size(), 2);
        QCOMPARE(m_gitea.comments(m_pull).size(), 1);
        QVERIFY(m_gitea.countRequests("POST", "git-receive-pack") > 0);
        QCOMPARE(run().status, 0);
        QCOMPARE(m_gitea.countRequests("POST", "git-receive-pack"), 0);
        verifyFixedOnce();
    }

    void replyThatArrivedUnseenIsNotPostedAgain()
    {
        scriptFix();
        std::ignore = m_gitea.countRequests({}, {});
        m_gitea.fault("POST", "/comments$", "hold");
        QProcess process;
        startCli(process, m_home->environment, {"run", m_pull.link(), "--comment", m_comment, "--yes"});
        int posts = 0;
        waitUntil([&] {
            posts += m_gitea.countRequests("POST", "/comments");
            return posts > 0;
        });
        process.kill();
        process.waitForFinished();
        m_gitea.call("release");
        EVENTUALLY(m_gitea.comments(m_pull).size() == 2);
        VERIFY_CONTAINS(m_home->cli({"run", "--follow-up", "1", "--message", "x"}).error, "half published");
        QCOMPARE(run().status, 0);
        verifyFixedOnce();
    }

    void doubtfulChangesWaitForAPerson_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("doubt");
        QTest::newRow("conflict") << "git -c user.name=x -c user.email=x@x merge origin/main" << "conflict markers";
        QTest::newRow("elsewhere") << "git checkout origin/main" << "another commit checked out";
    }

    void doubtfulChangesWaitForAPerson()
    {
        QFETCH(QString, command);
        QFETCH(QString, doubt);
        m_gitea.push(m_pull, {{doubt, "ours\n"}});
        m_gitea.call("push", {{"repo", "alice/code"}, {"branch", "main"}, {"files", QJsonObject{{doubt, "theirs\n"}}}});
        m_home->script("[[{'bash': '" + command + "'}," + replying("Tried.") + "], [" + replying("Shorter.") + "]]");
        VERIFY_CONTAINS(run().error, doubt);
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Shorter", "--yes"}).status, 1);
        QCOMPARE(commits().size(), 2);
        QCOMPARE(m_gitea.comments(m_pull).size(), 1);
    }

    void commitsOnlyTheAgentsChanges()
    {
        m_gitea.push(m_pull, {{".gitignore", "deps/\n"}}, true);
        writeFile(m_home->path("hooks/pre-push"), "#!/bin/sh\nexit 1\n");
        QFile::setPermissions(m_home->path("hooks/pre-push"), QFile::ReadOwner | QFile::ExeOwner);
        writeFile(m_home->path("gitconfig"), "[core]\nhooksPath = " + m_home->path("hooks").toUtf8());
        m_home->environment.insert("GIT_CONFIG_GLOBAL", m_home->path("gitconfig"));
        m_home->configureRepository(
            R"(prepare: [sh, -c, "env > prepared.txt; sed -i 1s/^/prepared/ a.txt b.txt; mkdir -p deps; echo secret > deps/.env; exit 4"])");
        m_home->script("[[{'bash': 'cat prepared.txt; echo more >> prepared.txt; echo end >> a.txt; git mv old.txt "
                       "./-new.txt; git -c user.name=x -c user.email=x@x commit -qam mine'},"
                       "{'bash': 'rm .gitignore; git init tmp/repro'}, {'write': 'later.txt', 'content': 'later'},"
                       + replying("Done.") + "]]");
        const CliRun done = run();
        QVERIFY2(done.status == 0, qPrintable(done.error));
        VERIFY_CONTAINS(done.error, "failed with status 4");
        VERIFY_CONTAINS(done.error, "Changes to prepared.txt are left out");
        QVERIFY(!m_home->events("shell").first()["output"].toString().contains("PROOFDECK_TOKEN"));
        QCOMPARE(commits().size(), 2);
        QCOMPARE(fileAtHead("a.txt"), Gitea::sampleChange() + "end\n");
        QCOMPARE(fileAtHead("deps/.env"), "missing");
        QCOMPARE(fileAtHead("b.txt"), numberedLines(101, 160));
        QCOMPARE(fileAtHead("-new.txt"), numberedLines(201, 260));
        QCOMPARE(QStringList({fileAtHead("prepared.txt"), fileAtHead("old.txt"), fileAtHead("later.txt")}).join(' '),
                 "missing missing later");
    }

    void mergeOfTheBaseStaysAWholeMerge()
    {
        m_gitea.call("push", {{"repo", "alice/code"}, {"branch", "main"}, {"files", json("{'base.log': 'base'}")}});
        const QJsonValue base = m_gitea.call(
            "push", {{"repo", "alice/code"}, {"branch", "main"}, {"files", json("{'.gitignore': '*.log'}")}})["sha"];
        m_home->script("[[{'bash': 'git -c user.name=x -c user.email=x@x merge origin/main'}," + replying("Merged.")
                       + "], [" + replying("Shorter.") + "]]");
        QCOMPARE(m_home->cli({"run", m_pull.link(), "--comment", m_comment}, "y\nn\n").status, 1);
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Shorter", "--yes"}).status, 0);
        QCOMPARE(commits().at(0)["parents"][1]["sha"], base);
        QCOMPARE(fileAtHead("base.log"), "base");
    }

    void reviewIsRevisedInTheDraftAndIsNeverTheUsersVerdict()
    {
        const auto review = [](const QString &text) {
            return '['
                + calling(
                      "submit_review",
                      QString(
                          "'event': 'APPROVE', 'body': '%1', 'comments': [{'path': 'a.txt', 'line': 10, 'body': '%1'}]")
                          .arg(text))
                      .chopped(1)
                + ']';
        };
        const auto draft = [&] { return m_home->cli({"review", m_pull.link(), "--dry-run"}).out; };
        m_home->environment.remove("PROOFDECK_AGENT_TOKEN");
        m_home->script('[' + review("Rude") + ',' + review("Kind") + ']');
        QCOMPARE(m_home->cli({"run", m_pull.link(), "--review"}, "y\n").status, 0);
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Be kind"}).status, 0);
        QCOMPARE(std::pair(draft().count("Rude"), draft().count("Kind")), std::pair(qsizetype(0), qsizetype(2)));
        QCOMPARE(m_home->cli({"run", "--discard", "1", "--json"}).json()["state"], "discarded");
        QCOMPARE(draft(), "");
        QCOMPARE(m_home->cli({"run", m_pull.link(), "--review", "--yes"}).status, 0);
        QVERIFY(m_gitea.reviews(m_pull).value(0).startsWith("COMMENT _Written by the agent"));
    }

    void withoutItsOwnAccountItPostsAsTheUser()
    {
        scriptFix();
        m_home->environment.remove("PROOFDECK_AGENT_TOKEN");
        QCOMPARE(run().status, 0);
        QCOMPARE(commits().at(0)["author"]["login"], "bob");
        QVERIFY(m_gitea.comments(m_pull).last().startsWith("_Written by the agent `scripted`"));
        QCOMPARE(m_home->cli({"triggers", m_pull.link(), "--text", "Thanks", "--json"}).json()[0]["reason"],
                 "follows-agent");

        QCOMPARE(m_home
                     ->cli({"auth", "login", m_gitea.server().toString(), "--agent", "--store-in-file"},
                           m_gitea.token("carol").toUtf8())
                     .status,
                 0);
        QCOMPARE(run().status, 0);
        QCOMPARE(m_gitea.api("bob", "GET", m_pull.issueRoute() + "/comments")[2]["user"]["login"], "carol");
    }

    void forkNeedsConsentAndLosesItsAgentSettings()
    {
        m_gitea.call("user", {{"name", "dave"}});
        m_gitea.api("dave", "POST", "/repos/alice/code/forks", QJsonObject());
        m_gitea.api("dave", "POST", "/repos/dave/code/contents/opencode.json",
                    json("{'content': 'e30=', 'new_branch': 'mine'}"));
        m_pull.ref.number = m_gitea
                                .api("dave", "POST", "/repos/alice/code/pulls",
                                     json("{'title': 'Mine', 'head': 'dave:mine', 'base': 'main'}"))["number"]
                                .toInt();
        m_home->script("[[{'bash': 'ls > seen.txt'}," + replying("Seen.") + "]]");
        QStringList command{"run", m_pull.link(), "--comment", "0", "--yes"};
        VERIFY_CONTAINS(m_home->cli(command).error, "comes from a fork");
        QCOMPARE(m_home->cli({"runs", "--json"}).json().array().size(), 0);
        QCOMPARE(m_home->cli(command << "--trust-branch").status, 1);
        const QString seen = m_home->cli({"runs", "--id", "1", "--json"}).json()["patch"].toString();
        VERIFY_CONTAINS(seen, "+a.txt");
        QVERIFY(!seen.contains("opencode.json"));
        QCOMPARE(commits().size(), 1);
    }

    void everyToolAnswers()
    {
        const TestPull issue = m_gitea.openIssue("Crash in the zebra parser");
        const QString thread = QString::number(m_gitea.webComment(m_pull, "carol", "new", 10, "Why ten?"));
        const QString own = m_gitea.comment(m_pull, "alice", "A tpyo.");
        m_gitea.api("alice", "POST", "/repos/alice/code/statuses/" + m_pull.head,
                    json("{'context': 'ci/test', 'state': 'failure'}"));
        const QString number = QString("'number': %1").arg(issue.ref.number);
        const QList<std::pair<QString, QString>> calls{
            {calling("list_labels", ""), "has no labels"},
            {calling("search_issues", "'query': 'zebra'"),
             QString("#%1 `Crash in the zebra parser`: open issue").arg(issue.ref.number)},
            {calling("get_issue", ""), "@alice fix it"},
            {calling("get_issue", number), "zebra"},
            {calling("get_diff", "'path': 'a.txt'"), "+ten and a half"},
            {calling("get_review_comments", ""), "(id " + thread},
            {calling("get_checks", ""), "`ci/test`: failed"},
            {calling("post_comment", "'body': 'It is round.', 'reply_to': '" + thread + "'"), "Recorded"},
            {calling("post_comment", "'body': 'Replaced by the reply.'"), "Recorded"},
            {calling("edit_comment", "'body': 'A typo.', 'comment_id': " + own), "Recorded"},
            {calling("edit_comment", "'body': 'x', 'comment_id': " + m_comment),
             "ERROR Comment " + m_comment + " is not one that you can edit"},
            {calling("post_comment", "'body': 'x', " + number), "ERROR post_comment works only on #"},
            {calling("post_comment", "'body': 'x', 'reply_to': 99999"), "has no comment 99999"},
            {calling("post_comment", "'text': 'x'"), "ERROR post_comment needs body"},
            {calling("get_issue", "'number': [1]"), "ERROR number must be of type integer"},
            {calling("get_diff", number), "is an issue"},
            {calling("get_diff", "'path': 'b.txt'"), "changes `a.txt`"},
            {calling("create_issue", "'title': 'x'"), "ERROR This run has no tool create_issue"},
            {calling("submit_review", "'event': 'APPROVE'"), "ERROR This run has no tool submit_review"}};
        QString steps;
        for (const auto &call : calls)
            steps += call.first;
        m_home->script("[[" + steps + replying("All seen.") + "]]");
        QCOMPARE(run().status, 0);
        for (qsizetype at = 0; at < calls.size(); ++at)
            VERIFY_CONTAINS(m_home->toolResults().value(at), calls[at].second);
        QCOMPARE(m_home->events("tools").first()["tools"].toArray().size(), 9);
        QCOMPARE(m_gitea.comments(m_pull).replaceInStrings(QRegularExpression("\n\n<!--.*"), ""),
                 (QStringList{"@alice fix it", "A typo.", "All seen."}));
        VERIFY_CONTAINS(m_gitea.reviews(m_pull, "alice").join('\n'), "a.txt new 10: It is round.");
    }

    void whatArrivesAfterItsRetryIsRemovedOrNamed()
    {
        m_home->script("[[" + calling("submit_review", "'event': 'comment', 'body': 'Fine.'")
                       + calling("create_issue", "'title': 'Twice', 'body': 'Text'") + "{'say': 'Done.'}]]");
        for (const char *route : {"/code/issues$", "/reviews$"})
            m_gitea.fault("POST", route, "late", {{"status", 504}});
        const QStringList review{"run", m_pull.link(), "--review", "--yes"};
        for (const int status : {1, 1, 0})
            QCOMPARE(m_home->cli(review).status, status);
        m_gitea.call("release");
        QCOMPARE(m_gitea.reviews(m_pull, "alice").size(), 2);

        VERIFY_CONTAINS(m_home->cli({"show", m_pull.link()}).error, "the agent's issue is there twice");
        QCOMPARE(m_gitea.reviews(m_pull, "alice").size(), 1);
        QCOMPARE(m_home->cli({"show", m_pull.link()}).error, "");
    }

    void issueIsCreatedOnceAndReviewLeavesCodeAlone()
    {
        m_home->script("[[" + calling("submit_review", "'event': 'APPROVE'")
                       + calling("submit_review", "'event': 'comment', 'body': 'Fine.'")
                       + calling("create_issue", "'title': 'Left for later', 'body': 'Text'")
                       + "{'write': 'scratch.txt', 'content': 'x'}]]");
        m_gitea.fault("POST", "/code/issues$", "lose_reply");
        const QStringList review{"run", m_pull.link(), "--review", "--yes"};
        QCOMPARE(m_home->cli(review).status, 1);
        QCOMPARE(m_home->cli(review).status, 0);
        VERIFY_CONTAINS(m_home->toolResults().first(), "Submit it with the event COMMENT");
        QCOMPARE(m_gitea.api("bob", "GET", "/repos/alice/code/issues?q=Left").toArray().size(), 1);
        QCOMPARE(m_gitea.reviews(m_pull, "alice").size(), 1);
        QCOMPARE(commits().size(), 1);
    }
};

PROOFDECK_TEST(TestPublishing)
#include "tst_publishing.moc"
