#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/gitrepo.h"
#include "views/agent/approvalpane.h"

using namespace proofdeck;

/// Local review and private questions in the real window, with a real agent on a scripted model and a real Gitea.
class TestAsking : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    FixtureProcess m_agents{"agentfixture"};
    const QProcessEnvironment m_usualEnvironment = QProcessEnvironment::systemEnvironment();

    void useOpencode(AgentHome &home)
    {
        const QJsonValue agent = m_agents.call("agent", {{"name", "opencode"}, {"asks", false}});
        home.useEntry("opencode", agent["entry"].toObject());
        for (const QString &variable : agent["environment"].toObject().keys())
            home.environment.insert(variable, agent["environment"][variable].toString());
        // The window runs in this process, whose environment the agent's is taken from.
        setEnvironment(home.environment);
    }

    static void setEnvironment(const QProcessEnvironment &environment)
    {
        for (const QString &variable : QProcessEnvironment::systemEnvironment().keys())
            qunsetenv(qPrintable(variable));
        for (const QString &variable : environment.keys())
            qputenv(qPrintable(variable), environment.value(variable).toUtf8());
    }

    void script(const QString &steps)
    {
        m_agents.call("requests");
        m_agents.call("script", {{"steps", json('[' + steps + ']')}});
    }

    QString sentToModel(const QString &part)
    {
        return m_agents.call("requests").toArray().last()[part].toVariant().toStringList().join('\n');
    }

    static void selectLine(const Driver &app, int line)
    {
        app.diff().showLine(0, Side::New, line);
        app.diff().setFocus();
    }

private slots:
    void cleanup() { setEnvironment(m_usualEnvironment); }

    void twoRoundsAndAQuestionWithARealAgent()
    {
        AgentHome home;
        useOpencode(home);
        const WorkingRepo repo;
        const Driver app(home.services(), repo.path());

        script("{'bash': 'grep -c line a.txt; echo x >> a.txt'}, {'say': 'It is the only line that is spelled out.'}");
        selectLine(app, 10);
        press("A");
        type("Is this consistent?");
        press("Ctrl+Return");
        EVENTUALLY(app.text().contains("Use as a draft comment"));
        VERIFY_CONTAINS(sentToModel("results"), "Read-only file system");

        script("{'bash': 'sed -i s/^ten$/10/ a.txt'}, {'say': '1: now in digits.'}");
        press("Alt+D");
        type(" Use digits.");
        press("Ctrl+Return Shift+A Alt+R Ctrl+Return");
        app.awaitSeed();
        const QString seed = app.find<AgentPanel>()->text();
        VERIFY_CONTAINS(seed, "It is the only line that is spelled out. Use digits.");
        press("Ctrl+Return");
        EVENTUALLY(app.find<ApprovalPane>());
        VERIFY_CONTAINS(sentToModel("user"), seed.trimmed());
        VERIFY_CONTAINS(readFile(repo.path("a.txt")), "\nten\n");
        press("Ctrl+4 Ctrl+Return");
        EVENTUALLY(app.changes() == QStringList{"a.txt -line 10 +10"});

        press("D");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"a.txt -ten +10"});
        VERIFY_CONTAINS(app.text(), "Use digits.");
        press("Ctrl+Shift+Return Alt+A Ctrl+Return");
        EVENTUALLY(app.text().contains("Round 2 is submitted: you approved."));
    }

    void aQuestionOnAPullRequestPostsNothing()
    {
        AgentHome home(m_gitea);
        home.script("[[{'tool': 'post_comment', 'arguments': {'body': 'x'}}, {'tool': 'get_checks', 'arguments': {}}, "
                    "{'bash': 'sed -n 10p a.txt'},"
                    + replying("Fine.") + "]]");
        TestPull pull = m_gitea.openPull();
        const Driver app(home.services(), pull.link());
        // It is answered on the code that is shown.
        m_gitea.push(pull, {{"a.txt", "all new\n"}});
        selectLine(app, 10);
        press("Alt+E");
        EVENTUALLY(app.text().contains("Use as a draft comment"));
        VERIFY_CONTAINS(app.text(), "Fine.");
        QCOMPARE(home.events("shell").first()["output"], "ten\n");
        QVERIFY(home.toolResults().first().startsWith("ERROR"));
        QVERIFY(!home.toolResults().last().startsWith("ERROR"));
        QVERIFY(!app.agent().runs().current());
        QCOMPARE(m_gitea.comments(pull) + m_gitea.reviews(pull, "alice") + m_gitea.reviews(pull, "bob"), QStringList());

        // One that was asked on the command line shows too.
        const CliRun asked = home.cli({"ask", pull.link(), "--question", "And all of it?", "--yes", "--json"});
        QCOMPARE(asked.json().object(), json("{'answer': 'Fine.', 'run': 2}").toObject());
        EVENTUALLY(app.page().document().cards.questions().entries().size() == 2);
    }

    void theBranchsPullRequestIsOffered()
    {
        const AgentHome home(m_gitea);
        const TestPull pull = m_gitea.openPull();
        m_gitea.openPull();
        const WorkingRepo repo;
        repo.git({"remote", "add", "origin", m_gitea.server().toString() + "/alice/code.git"});
        repo.git({"branch", "--move", m_gitea.api("bob", "GET", pull.route())["head"]["ref"].toString()});
        const Driver app(home.services(), repo.path());
        EVENTUALLY(app.text().contains(QString("Open pull request #%1").arg(pull.ref.number)));
        press("Ctrl+B");
        QCOMPARE(app.page().target(), pull.ref.key());
    }
};

PROOFDECK_TEST(TestAsking)
#include "tst_asking.moc"
