#include "app/review/land/merge.h"
#include "tests/support/agenthome.h"
#include "tests/support/manualclock.h"
#include "tests/support/watchedrepo.h"

using namespace proofdeck;

/// The contract for checks, edits, suggestions and merges: on the real server and on the stand-ins, as `TestContract`.
/// Each case has a repository of its own, since a merge changes it.
class TestLanding : public QObject
{
    Q_OBJECT

    std::map<QString, std::unique_ptr<Gitea>> m_forges;
    Gitea *m_forge = nullptr;
    std::unique_ptr<AgentHome> m_home;
    QString m_repo;
    int m_repos = 0;
    int m_number = 0;

    static bool isOn(const char *forge)
    {
        QFETCH_GLOBAL(QString, options);
        return json(options)["forge"].toString("gitea") == forge;
    }

    QJsonValue act(const QString &operation, const QString &fields = {}, const QJsonObject &more = {})
    {
        QJsonObject arguments =
            json('{' + QString(fields).replace("#", "'number': " + QString::number(m_number)) + '}').toObject();
        arguments.insert("repo", m_repo);
        for (const QString &key : more.keys())
            arguments.insert(key, more[key]);
        return m_forge->call(operation, arguments);
    }

    void makeRepository(bool isPrivate = false)
    {
        m_repo = QString("alice/land%1").arg(++m_repos);
        m_forge->call("repo",
                      {{"user", "alice"},
                       {"name", m_repo.section('/', 1)},
                       {"private", isPrivate},
                       {"files", QJsonObject{{"a.txt", numberedLines(1, 60)}, {"b.txt", numberedLines(101, 160)}}},
                       {"writers", QJsonArray{"bob", "carol"}}});
    }

    /// Gives its head.
    QString openPull(const QString &branch = "work", const QString &base = "main", const QJsonObject &files = {})
    {
        const QJsonValue pull =
            act("pull", {},
                {{"branch", branch},
                 {"base", base},
                 {"files", files.isEmpty() ? QJsonObject{{"a.txt", Gitea::sampleChange()}} : files}});
        m_number = pull["number"].toInt();
        return pull["head"].toString();
    }

    QString push(const QString &branch, const QString &path, const QString &content, const QString &fields = {})
    {
        return act("push", fields, {{"branch", branch}, {"files", QJsonObject{{path, content}}}})["sha"].toString();
    }

    QString commentOn(int line, const QString &body, const QString &path = "a.txt")
    {
        return QString::number(
            act("line_comment", "#, 'user': 'bob'", {{"path", path}, {"line", line}, {"body", body}})["id"]
                .toInteger());
    }

    [[nodiscard]] TopicRef ref() const { return {{m_forge->server(), "alice", m_repo.section('/', 1)}, m_number}; }

    [[nodiscard]] CliRun run(const QString &words, const QStringList &more = {}) const
    {
        return m_home->cli(words.split(' ') + QStringList{ref().key(), "--json"} + more);
    }

    /// Throws unless it succeeds.
    QJsonDocument cli(const QString &words, const QStringList &more = {})
    {
        const CliRun done = run(words, more);
        if (done.status != 0)
            throw std::runtime_error(done.error.toStdString());
        return done.json();
    }

    QString state() { return act("pull_state", "#")["state"].toString(); }
    void signInAs(const QString &user) { m_home->environment.insert("PROOFDECK_TOKEN", m_forge->token(user)); }
    [[nodiscard]] static QString mergeMethod() { return isOn("github") ? "PUT" : "POST"; }

    static QString findingsOf(const QJsonValue &check)
    {
        QStringList found;
        for (const QJsonValue finding : check["findings"].toArray())
            found.append(QString("%1:%2 %3")
                             .arg(finding["path"].toString(), QString::number(finding["line"].toInt()),
                                  finding["message"].toString()));
        return found.join(", ");
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("gitea") << "{'actions': true}";
        QTest::newRow("forgejo16") << "{'forge': 'forgejo', 'version': '16', 'actions': true}";
        QTest::newRow("github") << "{'forge': 'github'}";
    }

    void init()
    {
        QFETCH_GLOBAL(QString, options);
        if (!m_forges[options])
            m_forges[options] = std::make_unique<Gitea>(json(options).toObject());
        m_forge = m_forges[options].get();
        m_home = std::make_unique<AgentHome>(*m_forge);
        makeRepository();
    }

    void cleanup()
    {
        m_forge->call("heal");
        VERIFY_NONE(m_forge->call("violations").toVariant().toStringList());
    }

    void mergesOnlyTheHeadThatWasSeenAndOnlyAsAllowed()
    {
        const QString first = openPull();
        act("merge_methods", "'methods': ['squash', 'rebase']");
        cli("show");
        const QString second = push("work", "c.txt", "new\n");
        VERIFY_CONTAINS(run("merge").error, "which you saw");
        VERIFY_CONTAINS(run("merge --head " + first).error, "nothing was sent");
        VERIFY_CONTAINS(run("merge --method merge --head " + second).error,
                        "allows only these methods: squash, rebase");
        signInAs("bot");
        VERIFY_CONTAINS(run("merge --head " + second).error, "You may not merge into main");
        signInAs("bob");
        QCOMPARE(state(), "open");

        cli("show");
        const QJsonDocument merged = cli("merge --delete-branch", {"--message", "Spell it out\n\nBecause."});
        const QJsonValue tip = act("git_show", "'branch': 'main'");
        QCOMPARE(merged["merged"], true);
        QCOMPARE(merged["commit"], tip["sha"]);
        QCOMPARE(tip["parents"].toArray().size(), 1);
        QVERIFY(tip["message"].toString().startsWith("Spell it out\n\nBecause."));
        QCOMPARE(act("pull_state", "#")["branch_exists"], false);
        VERIFY_CONTAINS(run("merge").error, "merged already");
    }

    void aPushWhileTheMergeIsOnItsWayIsNotMerged()
    {
        const QString head = openPull();
        const Services services = m_home->services();
        m_forge->fault(mergeMethod(), "/merge", "hold");
        m_forge->call("requests");
        auto merging = mergePull(services, ref(), {.head = head, .base = "main"}, false);
        waitUntil([&] { return m_forge->countRequests(mergeMethod(), "/merge") > 0; });
        push("work", "c.txt", "unseen\n");
        m_forge->call("release");
        QCOMPARE(await(std::move(merging)).error().kind, Error::Kind::HeadMoved);
        QCOMPARE(state(), "open");
    }

    void aMergeWhoseReplyIsLostIsFoundAndNotSentAgain()
    {
        openPull();
        m_forge->fault(mergeMethod(), "/merge", "lose_reply");
        m_forge->fault("GET", "/branches/work", "lose_request", {{"count", 100}});
        m_forge->call("requests");
        VERIFY_CONTAINS(run("merge --delete-branch").error, "is merged, but its branch");
        m_forge->call("heal");
        QCOMPARE(cli("merge")["commit"], act("git_show", "'branch': 'main'")["sha"]);
        QCOMPARE(m_forge->countRequests(mergeMethod(), "/merge"), 1);
        QCOMPARE(act("pull_state", "#")["branch_exists"], false);
    }

    void aMergeThatNeverArrivedIsNotSentLaterByItself()
    {
        openPull();
        m_forge->fault(mergeMethod(), "/merge", "lose_request");
        VERIFY_CONTAINS(run("merge").error, "is not seen to be merged");
        Services services = m_home->services();
        QVERIFY(!must(await(advanceMerge(services, ref()))).isMerged());
        const auto clock = std::make_shared<ManualClock>();
        clock->advance(std::chrono::minutes(6));
        services.clock = clock;
        VERIFY_CONTAINS(errorText(await(advanceMerge(services, ref()))), "did not reach the server");
        QCOMPARE(state(), "open");
        QCOMPARE(cli("merge")["merged"], true);
    }

    void aBranchThatGotCommitsAfterTheMergeStays()
    {
        openPull();
        m_forge->fault("GET", "/branches/work", "lose_request", {{"count", 100}});
        QCOMPARE(run("merge --delete-branch").status, 1);
        m_forge->call("heal");
        push("work", "late.txt", "late\n");
        VERIFY_CONTAINS(run("merge --delete-branch").error, "it has commits that were not merged");
        QCOMPARE(act("pull_state", "#")["branch_exists"], true);
    }

    void saysWhatBlocksTheMerge()
    {
        openPull();
        act("protect", "'branch': 'main', 'approvals': 1");
        VERIFY_CONTAINS(run("merge").error,
                        isOn("github") ? "a rule of main is not met" : "main requires 1 more approval.");
        QCOMPARE(cli("show")["mergeable"], true);
        cli("edit --draft");
        push("main", "a.txt", numberedLines(1, 60).replace("line 10\n", "TEN\n"));
        QCOMPARE(cli("show")["mergeable"], false);
        VERIFY_CONTAINS(run("edit --update-branch").error, "The branch conflicts with main");
        VERIFY_CONTAINS(run("merge").error, "It is a draft. Mark it as ready first. It conflicts with main in a.txt.");
        QCOMPARE(state(), "open");
    }

    void mergesWhenGreenFromTheBackground()
    {
        const QString head = openPull();
        VERIFY_CONTAINS(run("merge --when-green").error, "no checks to wait for");
        act("status", "'name': 'ci', 'state': 'pending'", {{"sha", head}});
        const QJsonDocument planned = cli("merge --when-green");
        QCOMPARE(planned["merged"], false);
        QVERIFY(planned["commit"].isNull());
        QCOMPARE(state(), "open");
        act("status", "'name': 'ci', 'state': 'success'", {{"sha", head}});
        EVENTUALLY(state() == "merged");
        QCOMPARE(cli("merge --wait")["commit"], act("git_show", "'branch': 'main'")["sha"]);
    }

    void aMergeThatWaitsEndsWithAPushOrWhenCalledOff()
    {
        const QString head = openPull();
        const Services services = m_home->services();
        act("status", "'name': 'ci', 'state': 'failure'", {{"sha", head}});
        QVERIFY(!must(await(mergePull(services, ref(), {.head = head, .base = "main"}, true))).isMerged());
        QVERIFY(!must(await(advanceMerge(services, ref()))).isMerged());
        cli("merge --cancel");
        QCOMPARE(await(advanceMerge(services, ref())).error().kind, Error::Kind::Cancelled);

        must(await(mergePull(services, ref(), {.head = head, .base = "main"}, true)));
        for (const QString &green : {head, push("work", "c.txt", "unseen\n")})
            act("status", "'name': 'ci', 'state': 'success'", {{"sha", green}});
        VERIFY_CONTAINS(errorText(await(pursueMerge(services, ref()))), "which you saw");
        QCOMPARE(must(mergeStore(services, ref()).load()).value_or(PlannedMerge()).state, PlannedMerge::State::GivenUp);
        QCOMPARE(state(), "open");
    }

    void mergingTheBottomOfAStackKeepsTheNextOpen()
    {
        openPull("one");
        openPull("two", "one", {{"two.txt", "2\n"}});
        openPull("three", "two", {{"three.txt", "3\n"}});
        m_number = 2;
        QCOMPARE(cli("show")["stack"], QJsonArray({1, 2, 3}));
        QList<int> listed;
        for (const QJsonValue entry : m_home->cli({"inbox", ref().repo.webUrl().toString(), "--json"}).json().array())
            listed << entry["number"].toInt() << entry["stacked_on"].toInt();
        QCOMPARE(listed, QList({1, 0, 2, 1, 3, 2}));

        // Its branch stays for as long as the next cannot be moved off it.
        m_number = 1;
        m_forge->fault("PATCH", "/pulls/2", "answer", {{"status", 403}});
        VERIFY_CONTAINS(run("merge --delete-branch").error, "one was kept, since #2 is based on it");
        m_number = 2;
        QCOMPARE(state(), "open");

        cli("merge --delete-branch");
        QCOMPARE(act("pull_state", "#")["branch_exists"], false);
        m_number = 3;
        QCOMPARE(state(), "open");
        QCOMPARE(act("pull_state", "#")["base"], "one");
    }

    void editsAndReadsBack()
    {
        openPull();
        signInAs("alice");
        QJsonDocument shown =
            cli("edit --draft --add-reviewer bob --add-reviewer carol --add-assignee carol", {"--body", "Why ü"});
        QCOMPARE(shown["draft"], true);
        QCOMPARE(shown["reviewers"], QJsonArray({"bob", "carol"}));
        QVERIFY(!shown.object().contains("files"));
        QCOMPARE(cli("edit --title New")["draft"], true);

        m_forge->fault("PATCH", "/pulls/1", "lose_reply");
        QCOMPARE(cli("edit --close")["state"], "closed");
        cli("edit --reopen");
        cli("edit --ready --remove-reviewer carol --remove-assignee carol --add-assignee bob");
        const QJsonValue stored = act("pull_state", "#");
        QCOMPARE(stored["title"], "New");
        QCOMPARE(stored["body"], "Why ü");
        QCOMPARE(stored["draft"], false);
        QCOMPARE(stored["state"], "open");
        QCOMPARE(stored["reviewers"], QJsonArray{"bob"});
        QCOMPARE(stored["assignees"], QJsonArray{"bob"});

        signInAs("bob");
        cli("review --event approve");
        QCOMPARE(cli("show")["reviewers"], QJsonArray());
        QCOMPARE(run("edit --add-assignee nobody").status, 1);
        VERIFY_CONTAINS(run("edit --body Half --add-reviewer nobody").error, "Other parts of the edit were made.");
        VERIFY_CONTAINS(run("edit --add-reviewer alice").error, "alice opened it");
        signInAs("bot");
        QCOMPARE(run("edit --title Mine").status, 1);
        QCOMPARE(act("pull_state", "#")["title"], "New");
        QCOMPARE(act("pull_state", "#")["assignees"], QJsonArray{"bob"});
    }

    void updatesTheBranchFromItsBase()
    {
        const QString head = openPull();
        VERIFY_CONTAINS(run("edit --update-branch").error, "has all of main already");
        const QString base = push("main", "b.txt", "other\n");
        const QJsonDocument shown = cli("edit --update-branch");
        const QJsonValue tip = act("git_show", "'branch': 'work'");
        QCOMPARE(shown["head"], tip["sha"]);
        QCOMPARE(tip["parents"], QJsonArray({head, base}));
    }

    void appliesSuggestionsWhereTheirLinesAreNow()
    {
        openPull("work", "main", {{"a.txt", Gitea::sampleChange()}, {"dos.txt", "one\r\ntwo\r\nthree"}});
        const QString ten = commentOn(10, "```suggestion\nTEN\n```");
        const QString half = commentOn(11, "```suggestion\nhalf\n```");
        const QString dos = commentOn(2, "Better:\r\n```suggestion\r\n2\r\n2b\r\n```", "dos.txt");
        const QString moved = "top\n" + Gitea::sampleChange().replace("ten and a half", "10.5");
        const QString head = push("work", "a.txt", moved);

        VERIFY_CONTAINS(run("apply --comment " + ten + " --comment " + half).error, "has changed since");
        signInAs("bot");
        QCOMPARE(run("apply --comment " + ten).status, 1);
        signInAs("bob");
        QCOMPARE(act("git_show", "'branch': 'work'")["sha"], head);

        m_forge->fault("POST", "git-receive-pack", "lose_reply");
        const QJsonDocument applied = cli("apply", {"--comment", ten, dos});
        const auto content = [&](const char *path) {
            return QByteArray::fromBase64(
                act("git_show", "'branch': 'work'", {{"path", path}})["base64"].toString().toLatin1());
        };
        const QJsonValue tip = act("git_show", "'branch': 'work'");
        QCOMPARE(applied["commit"], tip["sha"]);
        QCOMPARE(tip["parents"], QJsonArray{head});
        QCOMPARE(content("a.txt"), QString(moved).replace("ten\n", "TEN\n").toUtf8());
        QCOMPARE(content("dos.txt"), "one\r\n2\r\n2b\r\nthree");
    }

    void aSuggestionNeverReplacesTheLinesOfAnotherComment()
    {
        const QString head = openPull();
        cli("draft add --path a.txt --start-line 8 --line 10 --body Three");
        cli("review");
        const CliRun applied = run("apply --comment " + commentOn(10, "```suggestion\nTEN\n```"));
        const QJsonValue tip = act("git_show", "'branch': 'work', 'path': 'a.txt'");
        if (applied.status == 0)
            QCOMPARE(QByteArray::fromBase64(tip["base64"].toString().toLatin1()),
                     Gitea::sampleChange().replace("ten\n", "TEN\n").toUtf8());
        else
            QVERIFY2(applied.error.contains("not clear") && tip["sha"] == head, qPrintable(applied.error));
    }

    void saysWhoseDoingEachThreadsCodeIs()
    {
        openPull();
        for (const int line : {7, 10, 11, 13, 42})
            commentOn(line, QString::number(line));
        cli("draft add --path a.txt --start-line 9 --line 12 --body 50");
        cli("review");
        push("main", "a.txt", "top\n" + numberedLines(1, 60).replace("line 7\n", "seven\n"));
        push("work", "a.txt",
             "top\n"
                 + Gitea::sampleChange().replace("line 7\n", "seven\n").replace("ten\n", "10\n").remove("line 42\n"),
             "'rebase': true");
        QMap<int, QString> codes;
        for (const QJsonValue thread : cli("show")["threads"].toArray())
            codes.insert(thread["comments"][0]["body"].toString().section("\n", -1).toInt(), thread["code"].toString());
        QCOMPARE(codes.values(), QStringList({"unchanged", "changed", "unchanged", "unchanged", "removed", "changed"}));
    }

    void givesEachJobItsOwnLogAndFindings()
    {
        act("workflow", "'jobs': ['build', 'lint']");
        const QString head = openPull();
        const QString folder = "/workspace/" + m_repo;
        const QString build = act("job", "#",
                                  {{"log",
                                    QJsonArray{"\x1b[31m" + folder + "/a.txt:10:1: error: no ten\x1b[0m",
                                               "b.txt:2:1: warning: old"}}})["name"]
                                  .toString();
        act("job",
            "#, 'name': 'lint', 'state': 'success', 'log': ['All clean'], 'annotations': "
            "[{'path': 'a.txt', 'line': 3, 'level': 'warning', 'message': 'Long'}]");
        act("status", "'name': 'other', 'state': 'success'", {{"sha", head}});
        act("status", "'state': 'failure'",
            {{"sha", act("git_show", "'branch': 'main'")["sha"]},
             {"name", QString(build).replace("pull_request", "push")}});

        for (const char *user : {"alice", "bot"}) {
            signInAs(user);
            QMap<QString, QJsonValue> checks;
            for (const QJsonValue check : cli("checks").array())
                checks.insert(check["name"].toString(), check);
            QCOMPARE(checks.size(), 3);
            QCOMPARE(checks[build]["state"], "failed");
            QCOMPARE(checks[build]["fails_on_base"], true);
            QCOMPARE(findingsOf(checks[build]), "a.txt:10 no ten, b.txt:2 old");
            QCOMPARE(findingsOf(checks[QString(build).replace("build", "lint")]), isOn("github") ? "a.txt:3 Long" : "");
            QCOMPARE(cli("checks --log lint")["log"], "All clean\n");
        }
        VERIFY_CONTAINS(run("checks --log other").error, "not a job of the server's own CI");

        signInAs("bob");
        const CliRun rerun = run("checks --rerun build");
        VERIFY_CONTAINS(rerun.out + rerun.error, isOn("github") ? "pending" : "cannot run a job again");
    }

    void findingsOfAJobThatRanOnAMergeLandOnTheHeadsLines()
    {
        if (!isOn("github"))
            QSKIP("Its jobs run on the head itself.");
        act("workflow", "'jobs': ['build']");
        openPull();
        const QString merge = push("merged", "a.txt", "from\nthe base\n" + Gitea::sampleChange());
        const auto reportWith = [&](const QString &commit) {
            act("job", "#",
                {{"log",
                  QJsonArray{"[command]/usr/bin/git fetch --depth=1 origin +" + commit + ":refs/remotes/pull/1/merge",
                             "a.txt:1:1: error: base", "a.txt:3:1: error: near", "a.txt:12:1: error: far",
                             "b.txt:2:1: error: same"}}});
            return run("checks");
        };
        const CliRun found = reportWith(merge);
        QCOMPARE(findingsOf(found.json()[0]), "a.txt:1 near, a.txt:10 far, b.txt:2 same");
        VERIFY_CONTAINS(found.error, "lines that only the base has");

        const CliRun gone = reportWith(QString(40, '1'));
        QCOMPARE(findingsOf(gone.json()[0]), "");
        VERIFY_CONTAINS(gone.error, "cannot be put on their lines");
    }

    void findingsOfAJobOnAnUnknownCommitStayOutOfFilesThatTheBaseChanged()
    {
        if (!isOn("github"))
            QSKIP("Its jobs run on the head itself.");
        act("workflow", "'jobs': ['build']");
        const QString head = openPull();
        const auto reportAfter = [&](const QString &checkout) {
            act("job", "#", {{"log", QJsonArray{checkout, "a.txt:3:1: error: near", "b.txt:2:1: error: same"}}});
            return run("checks");
        };
        const QString unknown = "Merge " + head + " into main";
        QCOMPARE(findingsOf(reportAfter(unknown).json()[0]), "a.txt:3 near, b.txt:2 same");

        push("main", "a.txt", "from\nthe base\n");
        const CliRun unsure = reportAfter(unknown);
        QCOMPARE(findingsOf(unsure.json()[0]), "b.txt:2 same");
        VERIFY_CONTAINS(unsure.error, "files that the base has changed");

        const CliRun onHead = reportAfter("[command]/usr/bin/git fetch origin +" + head + ":refs/remotes/origin/work");
        QCOMPARE(findingsOf(onHead.json()[0]), "a.txt:3 near, b.txt:2 same");
    }

    void aMereReaderOfAPrivateRepositoryGetsTheLogOfThisHeadAlone()
    {
        if (isOn("github"))
            QSKIP("Its jobs have ids of their own, and no status can name one.");
        makeRepository(true);
        m_forge->api("alice", "PUT", "/repos/" + m_repo + "/collaborators/bot", json("{'permission': 'read'}"));
        act("workflow");
        openPull();
        act("job", "#, 'log': ['First head']");
        signInAs("bot");
        const QJsonValue earlier = cli("checks")[0]["url"];
        // A job that never runs takes an id, and no task.
        const QString statuses = "/repos/" + m_repo + "/commits/" + push("work", "c.txt", "1\n") + "/statuses";
        EVENTUALLY(!m_forge->api("alice", "GET", statuses).toArray().isEmpty());
        const QString head = push("work", "c.txt", "2\n");
        act("job", "#, 'log': ['Last head']");
        m_forge->api("alice", "POST", "/repos/" + m_repo + "/statuses/" + head,
                     QJsonObject{{"context", "borrowed"}, {"state", "failure"}, {"target_url", earlier}});

        VERIFY_CONTAINS(run("checks --log borrowed").error, "lists no such job");
        const CliRun own = run("checks --log build");
        VERIFY_CONTAINS(own.out + own.error, isOn("gitea") ? "Last head" : "does not give you this job's log");
    }
};

PROOFDECK_TEST(TestLanding)
#include "tst_landing.moc"
