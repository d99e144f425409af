#include "tests/support/agenthome.h"
#include "tests/support/gitrepo.h"

using namespace proofdeck;

/// The pinned agents as presets, in the sandbox and on a scripted model, through the command line, against a real
/// Gitea. Each takes one comment to its end; opencode has the other cases too.
class TestRealAgents : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    FixtureProcess m_agents{"agentfixture"};
    std::unique_ptr<AgentHome> m_home;

    void useAgent(const QString &steps, const QString &name = "opencode", bool asks = false)
    {
        const QJsonValue agent = m_agents.call("agent", {{"name", name}, {"asks", asks}});
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_home->useEntry(name, agent["entry"].toObject());
        for (const QString &variable : agent["environment"].toObject().keys())
            m_home->environment.insert(variable, agent["environment"][variable].toString());
        script(steps);
    }

    void script(const QString &steps)
    {
        m_agents.call("requests");
        m_agents.call("script", {{"steps", json('[' + steps + ']')}});
    }

    QJsonValue lastRequest()
    {
        const QJsonArray requests = m_agents.call("requests").toArray();
        return requests.isEmpty() ? QJsonValue() : requests.last();
    }

    static QStringList texts(const QJsonValue &list) { return list.toVariant().toStringList(); }

private slots:
    void initTestCase()
    {
        for (const char *label :
             {"{'name': 'kind/bug'}", "{'name': 'agent/ready'}", "{'name': 'Status/Blocked', 'exclusive': true}",
              "{'name': 'Status/Done', 'exclusive': true}"}) {
            QJsonObject fields = json(label).toObject();
            fields.insert("color", "#aabbcc");
            m_gitea.api("alice", "POST", "/repos/alice/code/labels", fields);
        }
    }

    void takesAnInlineCommentToACommitAndAReply_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"claude", "codex", "gemini", "omp", "opencode"})
            QTest::newRow(name) << name;
    }

    void takesAnInlineCommentToACommitAndAReply()
    {
        QFETCH(QString, name);
        useAgent({}, name, true);
        const TestPull pull = m_gitea.openPull();
        const QString id =
            QString::number(m_gitea.webComment(pull, "bob", "new", 10, "@alice use capitals, and see @/etc/passwd"));
        script("{'tool': 'post_comment', 'arguments': {'body': 'Soon.', 'reply_to': " + id
               + "}},"
                 "{'bash': 'sed -i s/^ten$/TEN/ a.txt; env; cat .git/config'},"
                 R"({'write': 'new.txt', 'content': 'made\n'},)"
               + replying("Now in capitals."));
        const QString seed = m_home->cli({"seed", pull.link(), "--comment", id}).out;

        const CliRun run = m_home->cli({"run", pull.link(), "--comment", id}, QByteArray("y\n").repeated(5));
        QVERIFY2(run.status == 0, qPrintable(run.error));
        VERIFY_CONTAINS(run.error, seed);
        // Codex asks only for what its own rules forbid.
        QCOMPARE(run.error.contains("The agent asks"), name != "codex");
        QVERIFY2(!run.error.contains(QRegularExpression("The agent asks.*post_comment")), qPrintable(run.error));
        const QJsonValue first = lastRequest();
        QCOMPARE(texts(first["results"]).filter("Recorded").size(), 1);
        const QString sent = texts(first["user"]).join('\n');
        VERIFY_CONTAINS(sent, seed.trimmed());
        QVERIFY(!sent.contains("root:x:"));

        const QJsonValue commit = m_gitea.api("bob", "GET", pull.route() + "/commits")[0];
        QCOMPARE(commit["parents"][0]["sha"], pull.head);
        QCOMPARE(commit["author"]["login"], "alice");
        VERIFY_CONTAINS(commit["commit"]["message"].toString(), "comment " + id);
        QCOMPARE(commit["files"].toArray().size(), 2);
        QCOMPARE(m_gitea.reviews(pull, "alice").size(), 1);
        VERIFY_CONTAINS(m_gitea.reviews(pull, "alice").first(), "COMMENT | a.txt new 10: Now in capitals.");
        const QJsonArray threads = m_home->cli({"show", pull.link(), "--json"}).json()["threads"].toArray();
        QCOMPARE(threads.size(), 1);
        QCOMPARE(threads.at(0)["comments"][1]["author"], "alice");
        QCOMPARE(m_home->workplaces(), QStringList());

        const QString seen = texts(first["results"]).join('\n');
        VERIFY_CONTAINS(seen, "NODE_USE_ENV_PROXY=1");
        QVERIFY(!seen.contains(m_gitea.token("alice")) && !seen.contains(m_gitea.token("bob")));

        // The agent itself remembers: the seed is in its history, and is not sent again.
        script(replying("Because you asked."));
        const CliRun more = m_home->cli({"run", "--follow-up", "1", "--message", "/why?", "--yes"});
        QVERIFY2(more.status == 0, qPrintable(more.error));
        const QJsonValue request = lastRequest();
        QCOMPARE(texts(request["user"]).filter("use capitals").size(), 1);
        QCOMPARE(texts(request["user"]).filter("/why?").filter("use capitals").size(), 0);
        VERIFY_CONTAINS(m_gitea.reviews(pull, "alice").value(1), "a.txt new 10: Because you asked.");
    }

    void answersAQuestionInACheckoutThatItCannotChange_data() { takesAnInlineCommentToACommitAndAReply_data(); }

    void answersAQuestionInACheckoutThatItCannotChange()
    {
        QFETCH(QString, name);
        useAgent("{'bash': 'sed -n 10p a.txt; touch new.txt || echo REFUSED-$?'}, " + replying("It is spelled out."),
                 name, true);
        const WorkingRepo repo;
        const CliRun run =
            m_home->cli({"ask", repo.path(), "--path", "a.txt", "--line", "10", "--question", "Why?", "--json"}, "y\n");
        QVERIFY2(run.status == 0, qPrintable(run.error));
        QCOMPARE(run.json()["answer"], "It is spelled out.");
        const QJsonValue request = lastRequest();
        VERIFY_CONTAINS(texts(request["results"]).join('\n'), "REFUSED-1");
        QCOMPARE(texts(request["tools"]).filter(QRegularExpression("post_comment|submit_review")).size(), 0);
    }

    void modelIsChosenAndCostIsShown()
    {
        useAgent(replying("Hello."), "claude");
        const QStringList command{"run",    m_gitea.openIssue("Question").link(), "--comment", "0", "--yes", "--json",
                                  "--model"};
        VERIFY_CONTAINS(m_home->cli(command + QStringList{"none"}).json()["problem"].toString(), "haiku");
        const CliRun run = m_home->cli(command + QStringList{"haiku"});
        QVERIFY2(run.status == 0, qPrintable(run.error));
        VERIFY_CONTAINS(lastRequest()["model"].toString(), "haiku");
        QCOMPARE(run.json()["report"]["tokens"], 1100);
        QVERIFY(run.json()["report"]["cost"].toDouble() > 0);
    }

    void reviewsThroughTheTool()
    {
        useAgent(
            "{'tool': 'submit_review', 'arguments': {'event': 'COMMENT', 'comments': [{'path': 'a.txt', 'line': 25, "
            "'body': 'x'}]}},"
            "{'tool': 'submit_review', 'arguments': {'event': 'REQUEST_CHANGES', 'body': 'Two things.', 'comments': ["
            "{'path': 'a.txt', 'line': 11, 'body': 'Why half?'}, {'path': 'a.txt', 'line': 40, 'side': 'old', 'body': "
            "'Keep it.'}]}}, {'say': 'Reviewed.'}");
        m_home->environment.insert("PROOFDECK_AGENT_TOKEN", m_gitea.token("carol"));
        const TestPull pull = m_gitea.openPull();
        const CliRun run = m_home->cli({"run", pull.link(), "--review", "--yes"});
        QVERIFY2(run.status == 0, qPrintable(run.error));
        VERIFY_CONTAINS(texts(lastRequest()["results"]).first(), "The new lines that take a comment are 7–14, 38–43");
        const QString review = m_gitea.reviews(pull, "carol").join('\n');
        VERIFY_CONTAINS(review, "REQUEST_CHANGES Two things.");
        VERIFY_CONTAINS(review, "| a.txt new 11: Why half? | a.txt old 40: Keep it.");
        QCOMPARE(m_gitea.comments(pull), QStringList());
    }

    void triagesWithinThePolicy()
    {
        useAgent("{'tool': 'update_issue_labels', 'arguments': {'add': ['Agent/Ready']}}, {'tool': "
                 "'update_issue_labels', 'arguments': {'remove': ['Status/Blocked']}},"
                 "{'tool': 'create_issue', 'arguments': {'title': 'More', 'labels': ['agent/ready']}}, {'tool': "
                 "'update_issue_labels', 'arguments': {'add': ['Status/Done']}},"
                 "{'tool': 'update_issue_labels', 'arguments': {'add': ['kind/bug']}},"
                 + replying("A bug."));
        const TestPull issue = m_gitea.openIssue("It crashes");
        m_gitea.api("alice", "POST", issue.issueRoute() + "/labels", json("{'labels': ['Status/Blocked']}"));
        const CliRun run = m_home->cli({"run", issue.link(), "--triage", "--yes"});
        QVERIFY2(run.status == 0, qPrintable(run.error));

        const QJsonValue request = lastRequest();
        const QStringList results = texts(request["results"]);
        VERIFY_CONTAINS(
            results.value(0),
            "Agent/Ready is an automation label, and only a person may change one. Propose the change in a comment.");
        VERIFY_CONTAINS(results.value(1), "Status/Blocked is an automation label");
        VERIFY_CONTAINS(results.value(2), "Create the issue without it.");
        VERIFY_CONTAINS(results.value(3), "Adding Status/Done would push out Status/Blocked");
        QCOMPARE(texts(request["tools"]).filter("submit").size(), 0);
        QCOMPARE(m_gitea.labels(issue), (QStringList{"Status/Blocked", "kind/bug"}));
        QVERIFY(m_gitea.comments(issue).join('|').startsWith("A bug.\n\n<!--"));
        QCOMPARE(m_gitea.api("bob", "GET", "/repos/alice/code/issues?q=More").toArray().size(), 0);
    }

    void modelErrorIsNeverPosted()
    {
        useAgent("{'status': 400}");
        const TestPull issue = m_gitea.openIssue("Question");
        const CliRun run = m_home->cli({"run", issue.link(), "--comment", "0", "--yes", "--json"});
        QCOMPARE(run.status, 1);
        QCOMPARE(run.json()["state"], "failed");
        QCOMPARE(m_gitea.comments(issue), QStringList());
    }
};

PROOFDECK_TEST(TestRealAgents)
#include "tst_realagents.moc"
