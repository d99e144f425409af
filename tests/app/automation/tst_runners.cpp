#include "app/agent/toolserver.h"
#include "tests/support/agenthome.h"

#include <QLocalSocket>

#include <csignal>

using namespace proofdeck;

/// What real agents will not do on demand, played by the stand-in.
class TestRunners : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    TestPull m_pull = m_gitea.openPull();
    std::unique_ptr<AgentHome> m_home;
    QString m_comment;

    [[nodiscard]] QStringList command() const
    {
        return {"run", m_pull.link(), "--comment", m_comment, "--yes", "--json"};
    }
    [[nodiscard]] QString lastComment() { return m_gitea.comments(m_pull).last().section("\n\n<!--", 0, 0); }

    void verifyNothingHappened()
    {
        QCOMPARE(m_home->survivors(), QList<int>());
        QCOMPARE(lastComment(), "@alice {seed} “why”?");
        QCOMPARE(m_gitea.api("bob", "GET", m_pull.route())["head"]["sha"], m_pull.head);
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_comment = m_gitea.comment(m_pull, "bob", "@alice {seed} “why”?");
    }

    void failsCleanly_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("cause");
        const QString work = "{'spawn': true}, {'write': 'x.txt', 'content': 'x'}, " + replying("Done.") + ", ";
        for (const char *mode : {"acp", "text", "stream-json"}) {
            QTest::addRow("%s crashes", mode) << mode << work + "{'stderr': 'Out of luck'}, {'crash': true}"
                                              << "signal 11 (Segmentation fault): “Out of luck”";
            QTest::addRow("%s says nothing", mode) << mode << "{'spawn': true}" << "ended without a reply";
            QTest::addRow("%s floods with lines", mode)
                << mode << work + "{'flood': 'lines'}" << "printed more than 8 MiB";
        }
        QTest::newRow("exits") << "text" << work + "{'exit': 3}" << "ended with status 3";
        QTest::newRow("leaves mid-turn") << "acp" << work + "{'exit': 0}" << "It gave no answer";
        QTest::newRow("reports an error") << "stream-json" << work + "{'error': 'No credit'}" << "No credit";
        QTest::newRow("answers with an error") << "acp" << work + "{'error': 'No credit'}" << "No credit";
        QTest::newRow("runs out of tokens") << "acp" << work + "{'stop': 'max_tokens'}" << "ran out of tokens";
        QTest::newRow("marks nothing") << "acp" << "{'say': 'HTTP 401'}" << "marked nothing as its reply";
        QTest::newRow("one endless line") << "acp" << work + "{'flood': 'line'}" << "line of more than 32 MiB";
        QTest::newRow("endless words") << "acp" << work + "{'flood': 'chunks'}" << "printed more than";
        QTest::newRow("endless errors") << "acp" << work + "{'flood': 'stderr'}" << "printed more than 256 MiB";
        QTest::newRow("acp hangs") << "acp" << work + "{'hang': 'deaf'}" << "stopped after 2 seconds";
        QTest::newRow("text hangs") << "text" << work + "{'hang': 'deaf'}" << "stopped after 2 seconds";
    }

    void failsCleanly()
    {
        QFETCH(QString, mode);
        QFETCH(QString, steps);
        QFETCH(QString, cause);
        m_home->script("[[" + steps + "]]", mode);
        if (steps.contains("hang"))
            m_home->addSettings("run: {timeout: 2s}");
        const CliRun run = m_home->cli(command());
        QCOMPARE(run.status, 1);
        QCOMPARE(run.json()["state"], "failed");
        VERIFY_CONTAINS(run.json()["problem"].toString(), cause);
        QCOMPARE(m_home->workplaces(), QStringList());
        verifyNothingHappened();
    }

    void endsWithUs_data()
    {
        QTest::addColumn<int>("signal");
        QTest::addColumn<QString>("state");
        QTest::newRow("interrupted") << SIGINT << "cancelled";
        QTest::newRow("killed") << SIGKILL << "failed";
    }

    void endsWithUs()
    {
        QFETCH(int, signal);
        QFETCH(QString, state);
        m_home->script("[[{'spawn': true}, " + replying("Done.") + ", {'hang': 'deaf'}], [" + replying("Again.")
                       + "]]");
        QProcess process;
        startCli(process, m_home->environment, command());
        EVENTUALLY(!m_home->events("hanging").isEmpty());
        QVERIFY(m_home->survivors().size() >= 2);
        QCOMPARE(m_home->cli({"runs", "--json"}).json()[0]["state"], "running");
        kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(process.waitForFinished(60'000));
        EVENTUALLY(m_home->survivors().isEmpty());
        QCOMPARE(m_home->cli({"runs", "--json"}).json()[0]["state"], state);
        verifyNothingHappened();

        QCOMPARE(m_home->cli(command()).status, 0);
        QCOMPARE(m_home->workplaces(), QStringList());
    }

    void editsOutlastAKill_data()
    {
        QTest::addColumn<bool>("hasRunBetween");
        QTest::newRow("found by the follow-up") << false;
        QTest::newRow("found by another run") << true;
    }

    void editsOutlastAKill()
    {
        QFETCH(bool, hasRunBetween);
        m_home->script("[[{'write': 'made.txt', 'content': 'made'}, {'hang': true}], [{'bash': 'cat made.txt'}, "
                       + replying("") + "]]");
        QProcess process;
        startCli(process, m_home->environment, command());
        EVENTUALLY(!m_home->events("hanging").isEmpty());
        process.kill();
        QVERIFY(process.waitForFinished(60'000));
        EVENTUALLY(m_home->survivors().isEmpty());
        if (hasRunBetween)
            QCOMPARE(m_home->cli(command()).status, 0);

        std::ignore = m_home->cli({"run", "--follow-up", "1", "--message", "Go on."});
        QCOMPARE(m_home->events("shell").last()["output"], "made");
        VERIFY_CONTAINS(m_home->cli({"runs", "--id", "1", "--json"}).json()["patch"].toString(), "+made");
        QCOMPARE(m_home->workplaces(), QStringList());
    }

    void getsTheSeedAndIgnoresNoise_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("acp") << "acp" << QStringList();
        QTest::newRow("on standard input") << "text" << QStringList();
        QTest::newRow("as an argument") << "stream-json" << QStringList{"--seed", "{seed}", "--mcp", "{mcp_config}"};
    }

    void getsTheSeedAndIgnoresNoise()
    {
        QFETCH(QString, mode);
        QFETCH(QStringList, arguments);
        m_home->script(
            R"([[{'noise': '\u001b[1mWelcome!'}, {'noise': '{broken}'}, {'noise': '[1]'}, {'stderr': 'debug'}, {'say': 'Looking.'},)"
            "{'bash': 'cat .git/config; env'},"
                + replying("Because.") + "]]",
            mode, arguments);
        m_home->environment.insert("GITHUB_TOKEN", "another-secret");
        m_home->environment.insert("MY_URL", "https://" + m_gitea.token("bob") + "@host");
        const QString seed = m_home->cli({"seed", m_pull.link(), "--comment", m_comment}).out;
        const CliRun run = m_home->cli(command());
        QVERIFY2(run.status == 0, qPrintable(run.error));
        QCOMPARE(m_home->events("prompt").value(0)["text"], seed);
        QCOMPARE(seed.contains("post_comment"), mode != "text");
        QCOMPARE(lastComment(), "Because.");
        QCOMPARE(m_home->events("start").first()["cwd"].toString().endsWith("worktree"), mode != "acp");

        const QString seen = readFile(m_home->path("agent/script.json.log"));
        VERIFY_CONTAINS(seen, "GIT_TERMINAL_PROMPT=0");
        for (const QString &secret :
             {m_gitea.token("bob"), m_gitea.token("alice"), QString("another-secret"), QString("Authorization")})
            QVERIFY(!seen.contains(secret));
        QStringList events;
        for (const QString &line : run.error.split('\n', Qt::SkipEmptyParts))
            events.append(QJsonDocument::fromJson(line.toUtf8())["event"].toString());
        QCOMPARE(events.join(' '), "fetch checkout agent cleanup reply");
        const QString kept = m_home->cli({"runs", "--id", "1"}).out;
        VERIFY_CONTAINS(kept, "    Welcome!");
        VERIFY_CONTAINS(kept, "## Your task");
    }

    void unmarkedOutputOfACommandIsItsReply()
    {
        m_home->script("[[{'say': 'Just so.'}]]", "text");
        QCOMPARE(m_home->cli(command()).status, 0);
        QCOMPARE(lastComment(), "Just so.");
        VERIFY_CONTAINS(m_home->cli({"run", m_pull.link(), "--review", "--yes"}).error, "{mcp_config}");
    }

    void emptyBlockIsSilence()
    {
        m_home->script("[[{'say': 'Not for me.'}, " + replying("") + "]]");
        const CliRun run = m_home->cli(command());
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["state"], "silent");
        verifyNothingHappened();
    }

    void saysWhatIsMissing()
    {
        VERIFY_CONTAINS(m_home->cli(command()).error, "default_agent");
        m_home->useAgent("acp", {"no-such-agent"});
        VERIFY_CONTAINS(m_home->cli(command()).error, "“no-such-agent”, which was not found");
        m_home->script("[[]]", "acp", {}, {{"sign_in", true}});
        VERIFY_CONTAINS(m_home->cli(command()).error, "needs you to sign in");
        m_home->script("[[{'request': 'fs/write_text_file'}," + replying("Blind.") + "]]", "acp", {},
                       {{"tools", false}});
        VERIFY_CONTAINS(m_home->cli(command()).error, "never connected to Proofdeck's tools");
        QCOMPARE(m_home->events("answer").value(0)["code"], -32601);
    }

    void asksBeforeSendingAndBeforePublishing()
    {
        m_home->script("[[{'ask': 'rm -r build'}," + replying("Hello.") + "]]");
        const QStringList asking = command().first(4);
        VERIFY_CONTAINS(m_home->cli(asking).error, "Nothing was sent");
        QCOMPARE(m_home->events("start").size(), 0);
        VERIFY_CONTAINS(m_home->cli(asking, "y\nn\nn\n").error, "run --resume 1");
        VERIFY_CONTAINS(m_home->events("permission").value(0)["outcome"].toString(), "reject");
        verifyNothingHappened();
        QCOMPARE(m_home->cli({"run", "--resume", "1"}, "y\n").status, 0);
        QCOMPARE(lastComment(), "Hello.");
        VERIFY_CONTAINS(m_home->cli({"run", "--resume", "1", "--yes"}).error, "Nothing of run 1 waits");
    }

    void followUpBringsTheConversation_data()
    {
        QTest::addColumn<bool>("loads");
        QTest::newRow("the agent remembers") << true;
        QTest::newRow("it does not") << false;
    }

    void followUpBringsTheConversation()
    {
        QFETCH(bool, loads);
        m_home->script("[[{'write': 'x.txt', 'content': 'first'}," + replying("One.")
                           + "], [{'bash': 'cat x.txt'}, {'write': 'y.txt', 'content': 'y'}], [{'crash': true}]]",
                       "acp", {}, {{"load", loads}});
        QCOMPARE(m_home->cli(command().first(4), "y\nn\n").status, 1);
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "And y."}, "n\n").status, 1);
        QCOMPARE(m_home->events("shell").value(0)["output"], "first");
        QCOMPARE(m_home->events("session").last()["loaded"], loads);
        const QString prompt = m_home->events("prompt").last()["text"].toString();
        VERIFY_CONTAINS(prompt, "And y.");
        QCOMPARE(prompt.contains("## Your task") && prompt.contains("One."), !loads);

        // Neither the replayed past nor a failed turn takes away what waits.
        QCOMPARE(m_home->cli({"run", "--follow-up", "1", "--message", "Oh."}).status, 1);
        const QJsonDocument run = m_home->cli({"runs", "--id", "1", "--json"}).json();
        QCOMPARE(run["state"], "waiting");
        QCOMPARE(run["proposals"][1]["body"], "One.");
        QCOMPARE(run["patch"].toString().count("new file"), 2);
        QCOMPARE(m_home->cli({"run", "--discard", "1", "--json"}).json()["state"], "discarded");
        verifyNothingHappened();
    }

    void toolServerAnswersAnyLine_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("answer");
        QTest::newRow("bad JSON") << "{'id': 1," << "null -32700";
        QTest::newRow("no method") << "{'id': 'a'}" << "a -32600";
        QTest::newRow("unknown method") << "{'id': 1, 'method': 'x'}" << "1 -32601";
        QTest::newRow("empty batch") << "[]" << "null -32600";
        QTest::newRow("batch") << "[{'id': 1, 'method': 'ping'}, {'method': 'note'}, 7]" << "[1 0, null -32600]";
        QTest::newRow("notifications") << "[{'method': 'note'}]" << "";
    }

    void toolServerAnswersAnyLine()
    {
        QFETCH(QString, line);
        QFETCH(QString, answer);
        const auto idAndCode = [](const QJsonValue &one) {
            return QString("%1 %2")
                .arg(one["id"].isNull() ? "null" : one["id"].toVariant().toString())
                .arg(one["error"]["code"].toInt());
        };
        const auto got = QJsonDocument::fromJson(QCoro::waitFor(answerMcp({}, line.replace('\'', '"').toUtf8())));
        QStringList batch;
        for (const QJsonValue one : got.array())
            batch.append(idAndCode(one));
        QCOMPARE(got.isArray()        ? '[' + batch.join(", ") + ']'
                     : got.isObject() ? idAndCode(got.object())
                                      : QString(),
                 answer);
    }

    void toolSocketWantsThisRunsPass()
    {
        ToolServer server({}, {});
        const ToolLaunch launch = must(server.listen());
        const QString path = launch.environment["PROOFDECK_TOOL_SOCKET"];
        QCOMPARE(QFileInfo(QFileInfo(path).path()).permissions().toInt() & 0x77, 0);
        const auto answerTo = [&](const QString &pass) {
            QLocalSocket socket;
            socket.connectToServer(path);
            socket.write(pass.toUtf8() + "\n{\"id\": 0, \"method\": \"ping\"}\n");
            const bool hasEnded = QTest::qWaitFor(
                [&] { return socket.canReadLine() || socket.state() == QLocalSocket::UnconnectedState; }, 60'000);
            return hasEnded && socket.canReadLine() ? socket.readAll() : QByteArray();
        };
        QCOMPARE(answerTo(QString(32, '0')), "");
        QVERIFY(!server.wasReached());
        QCOMPARE(answerTo(launch.environment["PROOFDECK_TOOL_PASS"]), "{\"id\":0,\"jsonrpc\":\"2.0\",\"result\":{}}\n");
    }
};

PROOFDECK_TEST(TestRunners)
#include "tst_runners.moc"
