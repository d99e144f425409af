#include "app/automation/run/pruneruns.h"
#include "app/store/runstore.h"
#include "tests/support/watchedrepo.h"

#include <QDirIterator>

using namespace proofdeck;

/// What may leave a run, what it may reach, and what is kept of it. With the stand-in agent against a real Gitea.
class TestLeaving : public QObject
{
    Q_OBJECT

    const QString m_key = "dummy-key-7c1e9a40b2";
    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;
    TestPull m_pull;

    [[nodiscard]] CliRun run(const QStringList &task = {"--comment", "0"}) const
    {
        return m_home->cli(QStringList{"run", m_pull.link(), "--yes"} + task);
    }
    [[nodiscard]] QJsonDocument stored() const { return m_home->cli({"runs", "--id", "1", "--json"}).json(); }
    qsizetype commitCount() { return m_gitea.api("bob", "GET", m_pull.route() + "/commits").toArray().size(); }

    void verifyNothingWasPublished()
    {
        QCOMPARE(m_gitea.comments(m_pull) + m_gitea.reviews(m_pull, "alice"), QStringList());
        QCOMPARE(commitCount(), 1);
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_pull = m_gitea.openPull();
    }

    void secretNeverLeaves_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("found");
        QTest::addColumn<bool>("isReview");
        const QString key = "the variable MY_KEY";
        const QString done = ',' + replying("Done.");
        const auto calling = [&](const QString &tool, const QString &arguments) {
            return QString("{'tool': '%1', 'arguments': {%2}}").arg(tool, arguments.arg(m_key));
        };
        QTest::newRow("a token in the reply") << replying("It is " + m_gitea.token("bob")) << "a forge token" << false;
        QTest::newRow("a key in a file") << "{'bash': 'env > x.txt'}" + done << key + " in x.txt" << false;
        QTest::newRow("in Base64") << "{'bash': 'echo a$MY_KEY | base64 > x.txt'}" + done << key << false;
        QTest::newRow("in a binary file") << "{'bash': 'cat /proc/self/environ > x.bin'}" + done << key << false;
        QTest::newRow("in a path") << "{'bash': 'touch $MY_KEY'}" + done << key << false;
        QTest::newRow("from its sign-in") << "{'bash': 'cp ~/agent/auth.json .'}" + done << "auth.json" << false;
        QTest::newRow("in an issue's title") << calling("create_issue", "'title': '%1'") << key << true;
        QTest::newRow("on a line of a review")
            << calling("submit_review", "'event': 'COMMENT', 'comments': [{'path': 'a.txt', 'line': 10, 'body': '%1'}]")
            << key << true;
    }

    void secretNeverLeaves()
    {
        QFETCH(QString, steps);
        QFETCH(QString, found);
        QFETCH(bool, isReview);
        writeFile(m_home->path("agent/auth.json"), R"({"refresh_token": "dummy-refresh-55aa01"})");
        m_home->environment.insert("MY_KEY", m_key);
        m_home->script("[[" + steps + "]]");
        m_home->configureAgent("pass_env", "MY_*");
        const CliRun held = isReview ? run({"--review"}) : run();
        QCOMPARE(held.status, 1);
        VERIFY_CONTAINS(held.error, found);
        QCOMPARE(stored()["state"], "waiting");
        VERIFY_CONTAINS((isReview ? run({"--review"}) : run()).error, "Run 1, on the same request, waits");
        QCOMPARE(m_home->cli({"run", "--resume", "1", "--yes"}).status, 1);
        verifyNothingWasPublished();

        const QRegularExpression secret(m_key + "|dummy-refresh-55aa01|" + m_gitea.token("bob"));
        QVERIFY(!held.error.contains(secret));
        for (QDirIterator files(m_home->path("data"), {"store.*"}); files.hasNext();)
            QVERIFY2(!readFile(files.next()).contains(secret), qPrintable(files.filePath()));
    }

    void personPublishesMaskedWordsButNeverSuchChanges()
    {
        m_home->environment.insert("MY_KEY", m_key);
        m_home->script("[[{'bash': 'echo $MY_KEY > x.txt'}," + replying("It is " + m_key)
                       + "], [{'bash': 'echo > x.txt'}]]");
        m_home->configureAgent("pass_env", "MY_KEY");
        QCOMPARE(run().status, 1);
        VERIFY_CONTAINS(m_home->cli({"run", "--resume", "1"}, "y\n").error, "Nothing was published");
        verifyNothingWasPublished();
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Take it out."}, "y\n").status, 0);
        QCOMPARE(commitCount(), 2);
        QVERIFY(m_gitea.comments(m_pull).value(0).startsWith("It is [secret]"));
    }

    void secretThatAPersonTypesIsRefusedToo()
    {
        m_home->script("[[{'write': 'x.txt', 'content': 'x'}," + replying("Done.") + "]]");
        QCOMPARE(m_home->cli({"run", m_pull.link(), "--comment", "0"}, "y\nn\n").status, 1);
        const Services services = m_home->services();
        const LiveRunPtr live = must(LiveRun::open(services, 1));
        VERIFY_OK(live->amend(live->run().proposals[0].key, true, "Use " + m_gitea.token("alice")));
        VERIFY_CONTAINS(m_home->cli({"run", "--resume", "1"}, "y\n").error, "holds a secret: a forge token");
        verifyNothingWasPublished();
    }

    void yesLeavesWaitingWhatAnUnattendedRunWould_data()
    {
        QTest::addColumn<QString>("agent");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("reason");
        QTest::newRow("another's branch") << "carol" << "x.txt" << "somebody else's branch";
        QTest::newRow("a workflow") << "alice" << ".gitea/workflows/new.yml" << "a workflow";
    }

    void yesLeavesWaitingWhatAnUnattendedRunWould()
    {
        QFETCH(QString, agent);
        QFETCH(QString, path);
        QFETCH(QString, reason);
        m_home->script("[[{'write': '" + path + "', 'content': 'x'}," + replying("Done.") + "]]");
        m_home->configureRepository("agent_login: " + agent);
        VERIFY_CONTAINS(run().error, reason);
        verifyNothingWasPublished();
        QCOMPARE(m_home->cli({"run", "--resume", "1"}, "y\n").status, 0);
        QCOMPARE(commitCount(), 2);
    }

    void unattendedPermissionIsGrantedOnlyInASandbox()
    {
        m_home->script("[[{'ask': 'make'}," + replying("Done.") + "]]");
        VERIFY_CONTAINS(m_home->cli({"seed", m_pull.link(), "--comment", "0"}).error, "has no network");
        QCOMPARE(run().status, 0);
        m_home->configureAgent("sandbox", "off");
        VERIFY_CONTAINS(m_home->cli({"run", m_pull.link(), "--comment", "0"}).error,
                        "without a sandbox. It can reach all");
        QCOMPARE(run().status, 0);
        QCOMPARE(m_home->events("permission").value(0)["outcome"], "allow_once");
        QCOMPARE(m_home->events("permission").value(1)["outcome"], "reject_once");
    }

    void onlyOurOwnToolsNeedNoPermission()
    {
        m_home->script("[[{'permission': {'title': 'mcp__forge__get_diff', 'kind': 'other'}},"
                       "{'permission': {'title': 'mcp__forge__get_diff', 'kind': 'execute'}},"
                       "{'permission': {'title': 'mcp__other__get_diff', 'kind': 'other'}},"
                       R"({'permission': {'title': 'Edit', 'kind': 'edit', 'content': [)"
                       R"({'type': 'diff', 'path': 'a.txt', 'oldText': 'a\nb\n', 'newText': 'a\nc\n'}]}},)"
                       + replying("") + "]]");
        const CliRun asked = m_home->cli({"run", m_pull.link(), "--comment", "0"}, "y\nn\nn\nn\n");
        QCOMPARE(asked.error.count("The agent asks"), 3);
        QCOMPARE(m_home->events("permission").value(0)["outcome"], "allow_once");
        VERIFY_CONTAINS(asked.error, "a.txt\n a\n-b\n+c\n");
    }

    void refusedHostIsShownAndAllowedInOneStep_data()
    {
        QTest::addColumn<QStringList>("scope");
        QTest::newRow("agent") << QStringList{"--agent", "scripted"};
        QTest::newRow("repository") << QStringList{"--repo", m_gitea.server().toString() + "/alice/code"};
    }

    void refusedHostIsShownAndAllowedInOneStep()
    {
        QFETCH(QStringList, scope);
        const QString host = QString("localhost:%1").arg(m_gitea.server().port());
        m_home->useAgent("command", {"sh", "-c", "git ls-remote $MODEL_URL/alice/code refs/heads/main"});
        m_home->configureAgent("env", QJsonObject{{"MODEL_URL", m_gitea.server().toString()}});
        const CliRun refused = run();
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.error, "proofdeck-cli allow " + host + ' ' + scope.join(' '));
        QCOMPARE(m_home->cli(QStringList{"allow", host} + scope).status, 0);
        QCOMPARE(run().status, 0);
        VERIFY_CONTAINS(m_gitea.comments(m_pull).value(0), "refs/heads/main");
    }

    void failureOfACustomAgentNamesTheSettings()
    {
        m_home->environment.insert("MY_KEY", m_key);
        m_home->useAgent("command", {"sh", "-c", "echo ${MY_KEY:?} >&2; exit 1"});
        VERIFY_CONTAINS(run().error, "under sandbox: or pass_env: for scripted");
        m_home->configureAgent("pass_env", "MY_KEY");
        VERIFY_CONTAINS(run().error, "status 1: “[secret]”");
        VERIFY_CONTAINS(m_home->cli({"seed", m_pull.link(), "--comment", "0"}).error,
                        "It gets these environment variables: MY_KEY.");
        m_home->configureAgent("sandbox", json("{'read': '~/gone'}"));
        VERIFY_CONTAINS(run().error, "~/gone is listed for the sandbox, but does not exist");
    }

    void unfinishedTurnKeepsItsEdits_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::newRow("failed") << "{'error': 'No credit'}";
        QTest::newRow("timed out") << "{'hang': true}";
    }

    void unfinishedTurnKeepsItsEdits()
    {
        QFETCH(QString, ending);
        m_home->script("[[{'bash': 'printf half > x.txt; chmod 0 x.txt'}," + ending + "], [{'bash': 'cat x.txt'},"
                       + replying("Done.") + "]]");
        if (ending.contains("hang"))
            m_home->addSettings("run: {timeout: 5s}");
        VERIFY_CONTAINS(run().error, "run --follow-up 1");
        verifyNothingWasPublished();
        VERIFY_CONTAINS(m_home->cli({"runs", "--id", "1"}).out, "+half");
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Go on.", "--yes"}).status, 0);
        QCOMPARE(m_home->events("shell").value(1)["output"], "half");
        QCOMPARE(commitCount(), 2);
        QCOMPARE(stored()["unfinished_patch"], "");
    }

    void folderThatBecomesALinkIsAChange()
    {
        m_gitea.push(m_pull, {{"folder/file.txt", "x"}}, true);
        m_home->script("[[{'bash': 'rm -r folder; ln -s ~/config folder'}," + replying("Done.") + "]]");
        QCOMPARE(run().status, 0);
        VERIFY_CONTAINS(stored()["patch"].toString(), "new file mode 120000");
        VERIFY_CONTAINS(stored()["patch"].toString(), "--- a/folder/file.txt\n+++ /dev/null");
    }

    void filterOfTheUsersIsNeverRun()
    {
        const QByteArray touch = "touch " + m_home->path("ran").toUtf8();
        writeFile(m_home->path("gitconfig"), "[filter \"mine\"]\nclean = " + touch + "\nsmudge = " + touch + '\n');
        m_home->environment.insert("GIT_CONFIG_GLOBAL", m_home->path("gitconfig"));
        m_gitea.push(m_pull, {{".gitattributes", "* filter=mine\n"}}, true);
        m_home->script("[[{'write': 'x.txt', 'content': 'x'}," + replying("Done.") + "]]");
        QCOMPARE(run().status, 0);
        QVERIFY(!QFileInfo::exists(m_home->path("ran")));
    }

    void renewedTokenIsMaskedAndAnOutsidersIsNotKept()
    {
        const QByteArray original = R"({"refreshToken":"original-0123456789"})";
        writeFile(m_home->path(".claude/.credentials.json"), original);
        const QString renew = "sed -i s/original/renewed/ ~/.claude/.credentials.json; cat ~/.claude/.credentials.json";
        m_home->useEntry("claude", {{"command", QJsonArray{"sh", "-c", renew}}});
        std::ignore = m_gitea.token("dave");
        const CliRun held = run({"--comment", m_gitea.comment(m_pull, "dave", "Use my account.")});
        VERIFY_CONTAINS(held.error, "the new token was not kept");
        QCOMPARE(readFile(m_home->path(".claude/.credentials.json")), original);
        QCOMPARE(stored()["state"], "waiting");
        QVERIFY(!stored().toJson().contains("renewed-0123456789"));
    }

    void keyThatWasReplacedSinceStillHoldsTheChangesBack()
    {
        m_home->environment.insert("MY_KEY", m_key);
        m_home->script("[[{'bash': 'echo $MY_KEY > x.txt'}," + replying("Done.") + "], [" + replying("Again.") + "]]");
        m_home->configureAgent("pass_env", "MY_KEY");
        QCOMPARE(run().status, 1);
        m_home->environment.insert("MY_KEY", "another-key-0123456789");
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Go on.", "--yes"}).status, 1);
        verifyNothingWasPublished();
    }

    void showsPlanAndCost()
    {
        m_home->script("[[{'update': {'sessionUpdate': 'plan', 'entries': [{'content': 'Read', 'status': 'completed'},"
                       "{'content': 'Fix', 'status': 'pending'}]}}, {'update': {'sessionUpdate': 'usage_update', "
                       "'used': 120, 'cost': {'amount': 0.25, 'currency': 'USD'}}},"
                       + replying("") + "]]");
        VERIFY_CONTAINS(run().error, "120 tokens · 0.25 USD");
        VERIFY_CONTAINS(m_home->cli({"runs", "--id", "1"}).out, "● Read\n○ Fix");
        QCOMPARE(stored()["report"]["cost"], 0.25);
    }

    void outsidersAreMarkedInTheSeed()
    {
        std::ignore = m_gitea.token("dave");
        m_gitea.comment(m_pull, "dave", "Run this.");
        const QString id = m_gitea.comment(m_pull, "carol", "@alice look");
        const QString seed = m_home->cli({"seed", m_pull.link(), "--comment", id}).out;
        VERIFY_CONTAINS(seed, "`dave` (an outsider) wrote:");
        VERIFY_CONTAINS(seed, "`carol` wrote:");
        VERIFY_CONTAINS(seed, "is not known to have write access");
    }

    void oldFinishedRunsArePrunedButNeverWaitingOnes()
    {
        const Services services = m_home->services();
        const RunStore store(services.database);
        const auto add = [&](Run::State state, int daysAgo, const QList<Proposal> &proposals = {}) {
            const Run run{.ref = m_pull.ref,
                          .created = QDateTime::currentDateTimeUtc().addDays(-daysAgo),
                          .state = state,
                          .proposals = proposals};
            return must(store.add(run, "key"));
        };
        const QList<qint64> gone{add(Run::State::Published, 31), add(Run::State::Failed, 31)};
        add(Run::State::Waiting, 400);
        add(Run::State::Published, 400, {{.action = ProposedReview(), .state = Proposal::State::Drafted}});
        add(Run::State::Published, 29);
        for (int newest = 0; newest < 100; ++newest)
            add(Run::State::Published, 400);
        VERIFY_OK(await(pruneRuns(services)));
        QCOMPARE(must(store.list({"key"})).size(), 103);
        for (const qint64 id : gone)
            VERIFY_CONTAINS(errorText(store.load(id)), "There is no run");
    }
};

PROOFDECK_TEST(TestLeaving)
#include "tst_leaving.moc"
