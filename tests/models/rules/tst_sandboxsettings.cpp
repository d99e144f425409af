#include "models/rules/settings.h"
#include "models/rules/settingsedits.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestSandboxSettings : public QObject
{
    Q_OBJECT

    const RepoRef m_repo{QUrl("https://forge.test"), "a", "b"};
    const Endpoint m_host{"new.test"};

private slots:
    void hostAdmits_data()
    {
        QTest::addColumn<QString>("listed");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<bool>("admits");
        const auto add = [](const char *listed, const char *wanted, bool admits) {
            QTest::addRow("%s, %s", listed, wanted) << listed << wanted << admits;
        };
        add("API.test", "api.test.:443", true);
        add("https://api.test/v1", "api.test:443", true);
        add("api.test", "api.test:22", false);
        add("api.test", "x.api.test:443", false);
        add("api.test:8443", "api.test:443", false);
        add("*.api.test", "x.y.api.test:443", true);
        add("*.api.test", "xapi.test:443", false);
        add("127.0.0.1:8080", "[::1]:8080", true);
        add("localhost:8080", "localhost:8081", false);
        add("bücher.test", "xn--bcher-kva.test:443", true);
    }

    void hostAdmits()
    {
        QFETCH(QString, listed);
        QFETCH(QString, wanted);
        QFETCH(bool, admits);
        QCOMPARE(must(parseListedHost(listed)).admits(must(parseListedHost(wanted))), admits);
    }

    void refusesWhatItCannotKeepTo_data()
    {
        QTest::addColumn<QByteArray>("entry");
        QTest::addColumn<QString>("cause");
        QTest::newRow("everything") << "sandbox: {hosts: ['*']}"_ba << "“*” is not HOST";
        QTest::newRow("all of loopback") << "sandbox: {hosts: [localhost]}"_ba << "needs a port";
        QTest::newRow("relative") << "sandbox: {read: [tools]}"_ba << "start with / or ~/";
        QTest::newRow("null") << "sandbox: {read: [~]}"_ba << "start with / or ~/";
        QTest::newRow("misspelt") << "sandbox: {host: [a.test]}"_ba << "the nearest is agents.omp.sandbox.hosts";
        QTest::newRow("neither on nor off") << "sandbox: none"_ba << "true or false";
        QTest::newRow("a value") << "pass_env: [KEY=1]"_ba << "names of variables";
    }

    void refusesWhatItCannotKeepTo()
    {
        QFETCH(QByteArray, entry);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorText(readSettings("agents: {omp: {" + entry + "}}", {})), cause);
    }

    void entryAddsToItsPresetAndTheRepositoryToBoth()
    {
        const Settings settings =
            must(readSettings("agents:\n"
                              "  claude: {sandbox: {hosts: [own.test]}, model: big}\n"
                              "  mine: {acp: /opt/bin/codex-acp}\n"
                              "  other: {acp: other, sandbox: off}\n"
                              "repositories: [{url: https://forge.test/a/b, sandbox: {hosts: repo.test}}]",
                              m_repo));
        const AgentSpec claude = must(settings.program("claude"));
        QCOMPARE(claude.command, QStringList{"claude-agent-acp"});
        QCOMPARE(claude.model, "big");
        for (const char *host : {"api.anthropic.com", "own.test", "repo.test"})
            QVERIFY2(claude.sandbox.admits({host, 443}), host);
        QVERIFY(!claude.sandbox.isOff && !claude.sandbox.admits({"api.openai.com", 443}));
        QVERIFY(must(settings.program("mine")).passedVariables.contains("OPENAI_*"));
        QVERIFY(must(settings.program("other")).sandbox.isOff);
    }

    void allowingAHostChangesNothingElse_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto add = [](const char *name, const QByteArray &start, const QByteArray &added, const QByteArray &end) {
            QTest::newRow(name) << QByteArray(start + end) << QByteArray(start + added + end);
        };
        add("no agents", "# Mine\n", "agents:\n  omp: {sandbox: {hosts: [\"new.test\"]}}\n", "");
        add("another", "agents:\n  é: {acp: é}\n", "  omp: {sandbox: {hosts: [\"new.test\"]}}\n",
            "\n# Next\nrun: {}\n");
        add("block", "agents:\r\n  omp:\r\n    acp:\r\n    - omp\r\n", "    sandbox: {hosts: [\"new.test\"]}\r\n",
            "  b: {acp: b}\r\n");
        add("flow list", "agents: {omp: {sandbox: {hosts: [", "\"new.test\", ", "a.test]}}} # ours\n");
        add("block list", "agents:\n omp:\n  sandbox:\n   hosts:\n   - a.test # ours\n", "   - \"new.test\"\n",
            "   read: /x\n");
        add("block scalar", "agents:\n omp:\n  acp:\n  - |\n   omp\n   # x\n", "  sandbox: {hosts: [\"new.test\"]}\n",
            "");
        add("empty key", "agents:\n  omp:\n    sandbox:", " {hosts: [\"new.test\"]}", "\n");
    }

    void allowingAHostChangesNothingElse()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QCOMPARE(must(withHostForAgent(before, "omp", m_host)), after);
        QVERIFY(must(readSettings(must(withHostForRepository(before, m_repo, m_host)), m_repo)).sandbox.admits(m_host));
    }

    void hostNeverGoesToAnotherAgentThroughAnAlias()
    {
        VERIFY_CONTAINS(errorText(withHostForAgent("agents: {omp: {sandbox: &s {hosts: []}}, codex: {sandbox: *s}}",
                                                   "omp", m_host)),
                        "by hand");
    }
};

PROOFDECK_TEST(TestSandboxSettings)
#include "tst_sandboxsettings.moc"
