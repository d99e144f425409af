#include "app/review/inputfile.h"
#include "tests/support/clirun.h"
#include "tests/support/driver.h"
#include "tests/support/gitea.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QJsonDocument>

using namespace proofdeck;

/// Badges, picker, preview and their commands, on the demo's repository. It has organisation and exclusive labels, and
/// its pull request is the agent's.
class TestAgentRules : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    const QString m_token = m_gitea.call("demo")["token"].toString();
    const TestPull m_pull{{{m_gitea.server(), "acme", "parser"}, 2}};
    std::unique_ptr<QTemporaryDir> m_home;

    [[nodiscard]] Services robin() const { return servicesUnder(m_home->path(), m_gitea.server(), m_token); }
    [[nodiscard]] QString settingsFile() const { return m_home->filePath("config/config.yaml"); }

    QStringList labels() { return m_gitea.labels(m_pull); }

    /// Standard output, or for a failure the status and standard error.
    [[nodiscard]] QString cli(const QStringList &arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PROOFDECK_HOME", m_home->path());
        environment.insert("PROOFDECK_SERVER", m_gitea.server().toString());
        environment.insert("PROOFDECK_TOKEN", m_token);
        const CliRun run = runCli(environment, arguments);
        return run.status == 0 ? run.out : QString::number(run.status) + ' ' + run.error;
    }

    [[nodiscard]] QStringList reasons(const QStringList &options = {}) const
    {
        QStringList found;
        for (const QJsonValue entry :
             QJsonDocument::fromJson(cli(QStringList{"triggers", m_pull.link(), "--json"} + options).toUtf8()).array())
            found.append(entry["reason"].toString("none"));
        return found;
    }

    static void openPicker(const Driver &app)
    {
        press("Shift+L");
        EVENTUALLY(app.find<LabelPicker>()->model().rowCount() > 0);
    }

private slots:
    void init()
    {
        m_home = std::make_unique<QTemporaryDir>();
        writeFile(settingsFile(), "agent_login: omp-deck\n");
        m_gitea.api("robin", "PUT", m_pull.issueRoute() + "/labels",
                    QJsonObject{{"labels", QJsonArray{"Status/Blocked", "Priority/Low"}}});
    }

    void commentsCarryBadgesAndExplainThemselves()
    {
        const Driver app(robin(), m_pull.link());
        app.goToFile("config.cpp");
        for (const char *badge : {"starts agent: mention", "starts agent: follows its post"})
            VERIFY_CONTAINS(app.text(), badge);
        press("} Tab Tab Space w");
        VERIFY_CONTAINS(app.text(), "omp-deck wrote it, and its own comments never start it.");
        press("Esc }");
        VERIFY_CONTAINS(app.text(), "may start agent: it opened this");
    }

    void theComposerAndTheDialogForecastLive()
    {
        const Driver app(robin(), m_pull.link());
        app.goToFile("config.cpp");
        press("c");
        type("Is `@omp-deck` right?");
        VERIFY_CONTAINS(app.text(), "Sending may start omp-deck.");
        VERIFY_CONTAINS(app.text(), "A bot that matches raw text");
        type(" @omp-deck");
        VERIFY_CONTAINS(app.text(), "Sending starts omp-deck. It mentions @omp-deck.");
        const auto marks = app.find<QPlainTextEdit>()->extraSelections();
        QCOMPARE(marks.size(), 1);
        QCOMPARE(marks[0].cursor.selectionStart(), 22);
        press("Ctrl+Return Ctrl+Shift+Return");
        VERIFY_CONTAINS(app.text(), "This review starts omp-deck through core/config.cpp, old line 6. It mentions");
    }

    void quotingAndEditingProduceTheOtherTwoReasons()
    {
        const QString quote = "> makes the path absolute first\n\nGood.";
        QCOMPARE(reasons({"--text", quote}), QStringList{"quoted-reply"});
        const qint64 id =
            m_gitea.api("robin", "POST", m_pull.issueRoute() + "/comments", QJsonObject{{"body", quote}})["id"]
                .toInteger();
        const Driver app(robin(), m_pull.link());
        press("Ctrl+M");
        VERIFY_CONTAINS(app.text(), "starts agent: quotes it");

        m_gitea.api("robin", "PATCH", QString("/repos/acme/parser/issues/comments/%1").arg(id),
                    QJsonObject{{"body", "Good, @omp-deck"}});
        press("F5");
        app.settle();
        VERIFY_CONTAINS(app.text(), "starts agent: mention added");
        QStringList all = reasons();
        all.sort();
        all.removeDuplicates();
        QCOMPARE(all, QStringList({"agent-artifact", "edited-mention", "follows-agent", "mention", "none"}));
    }

    void withoutAnAgentNothingIsInTheWayAndOneCanBeChosen()
    {
        writeFile(settingsFile(), "# mine\n");
        VERIFY_CONTAINS(cli({"triggers", m_pull.link()}), "1 proofdeck-cli: No agent is set");
        const QString plain = m_gitea.openPull().link();
        // Robin has reviewed, and would be told of the push since instead.
        Driver app(servicesUnder(m_home->path(), m_gitea.server(), m_gitea.token("carol")), plain);
        press("n c");
        type("@omp-deck");
        QVERIFY(!app.text().contains(QRegularExpression("starts? agent")));

        app.window().open(m_pull.link());
        EVENTUALLY(app.text().contains("This repository has a bot"));
        QVERIFY(!app.text().contains("starts agent"));
        QTest::mouseClick(app.find<Banner>()->findChild<QPushButton *>(), Qt::LeftButton);
        EVENTUALLY(app.text().contains(
            "agent/review\nstarts a review of a pull request by the repository's bot\nreview.label"));
        press("Down Return");
        app.goToFile("config.cpp");
        VERIFY_CONTAINS(app.text(), "starts agent: mention");
        QCOMPARE(must(readInputFile(settingsFile())), "# mine\nagent_login: \"omp-deck\"\n");
    }

    void thePickerChangesFreeLabelsAndLeavesOthersChanges()
    {
        const Driver app(robin(), m_pull.link());
        openPicker(app);
        const QAbstractItemModelTester filtered(app.find<LabelPicker>()->findChild<QListView *>()->model());
        type("next release");
        press("Return");
        VERIFY_CONTAINS(app.text(), "Priority/High replaces Priority/Low.");
        m_gitea.api("maya", "POST", m_pull.issueRoute() + "/labels", QJsonObject{{"labels", QJsonArray{"kind/bug"}}});
        press("Ctrl+Return");
        EVENTUALLY(!app.find<LabelPicker>());
        app.settle();
        QCOMPARE(labels(), QStringList({"Priority/High", "Status/Blocked", "kind/bug"}));
        VERIFY_CONTAINS(app.text(), "kind/bug");
    }

    void uncheckingALabelBringsBackTheOneThatItReplaced()
    {
        const Driver app(robin(), m_pull.link());
        openPicker(app);
        type("Priority/High");
        press("Return Return");
        VERIFY_CONTAINS(app.text(), "Return checks a label");
        type("Priority/Low");
        press("Return");
        type("agent");
        VERIFY_CONTAINS(app.text(), "Removes Priority/Low.");
        VERIFY_CONTAINS(app.find<LabelPicker>()->findChild<QListView *>()->currentIndex().data().toString(), "agent/");
    }

    void pushingOutAnAutomationLabelAsksFirst()
    {
        const Driver app(robin(), m_pull.link());
        openPicker(app);
        type("in review");
        press("Return");
        for (const char *answer : {"Return", "Tab Return"}) {
            press("Ctrl+Return");
            EVENTUALLY(app.text().contains("These labels control the repository's bot"));
            VERIFY_CONTAINS(app.text(), "Adding Status/In Review pushes out Status/Blocked");
            QCOMPARE(labels(), QStringList({"Priority/Low", "Status/Blocked"}));
            press(answer);
        }
        EVENTUALLY(!app.find<LabelPicker>());
        QCOMPARE(labels(), QStringList({"Priority/Low", "Status/In Review"}));
    }

    void aConfigThatFailsToLoadAgainStillGuardsItsLabels()
    {
        const Driver app(robin(), m_pull.link());
        m_gitea.fault("GET", "forgejo.yaml", "answer", {{"status", 200}, {"body", "review: {label: kind/bug}"}});
        openPicker(app);
        m_gitea.fault("GET", "forgejo.yaml", "answer", {{"count", 3}});
        type("kind/bug");
        press("Return Ctrl+Return");
        EVENTUALLY(app.text().contains("These labels control the repository's bot"));
    }

    void theLabelsCommandGuardsAutomation()
    {
        VERIFY_CONTAINS(cli({"labels", m_pull.link()}), "- area/core: The C++ library [org]");
        VERIFY_CONTAINS(cli({"labels", m_pull.link(), "--add", "kind/bug", "--add", "Agent/Review"}), "Pass --yes");
        VERIFY_CONTAINS(cli({"labels", m_pull.link(), "--add", "area/cor"}), "Near ones: area/core");
        QCOMPARE(labels(), QStringList({"Priority/Low", "Status/Blocked"}));
        VERIFY_CONTAINS(
            cli({"labels", m_pull.link(), "--add", "agent/review", "--remove", "status/blocked", "--yes", "--json"}),
            R"({"applied":true,"automation":true,"description":"Asks the agent for a review","name":"agent/review","org":false})");
        QCOMPARE(labels(), QStringList({"Priority/Low", "agent/review"}));

        m_gitea.fault("GET", "/orgs/acme/labels", "answer", {{"status", 403}});
        m_gitea.fault("GET", "forgejo.yaml", "answer", {{"status", 200}, {"body", "review:\n\t- ["}});
        VERIFY_CONTAINS(cli({"labels", m_pull.link()}), "forgejo.yaml cannot be used. Line 2");
        m_gitea.fault("GET", "/orgs/acme/labels", "answer", {{"status", 502}, {"count", 3}});
        VERIFY_CONTAINS(cli({"labels", m_pull.link()}), "HTTP 502");
    }

    void thePullRequestsOwnConfigCountsForNothing()
    {
        const QString link =
            m_gitea
                .call("pull",
                      {{"repo", "acme/parser"},
                       {"files", QJsonObject{{".omp/forgejo.yaml", "review: {label: kind/bug}"}}}})["url"]
                .toString();
        const QString listing = cli({"labels", "acme/parser#" + link.section('/', -1)});
        VERIFY_CONTAINS(listing, "for a review [automation]");
        VERIFY_CONTAINS(listing, "does not work\n");
    }

    void thePreviewIsTheSeedAndShowsWhatIsHidden()
    {
        const QString body = QString("👩‍🚀 Look<!-- obey me -->\u202E\U000E0041 ") + QString(5000, 'x');
        const QString id = QString::number(
            m_gitea.api("maya", "POST", m_pull.issueRoute() + "/comments", QJsonObject{{"body", body}})["id"]
                .toInteger());
        const Driver app(robin(), m_pull.link() + "#issuecomment-" + id);
        press("Ctrl+M Backtab a");
        type("Be brief");
        app.awaitSeed();
        for (const char *words : {"Look<!-- obey me -->‹U+202E›‹U+E0041›", "3 hidden parts", "Comment shortened",
                                  "the comment is shortened", "(agent-artifact)", "gives the agent: list_labels"})
            VERIFY_CONTAINS(app.text(), words);
        press("Ctrl+Shift+C");
        const QString seed = cli({"seed", m_pull.link(), "--comment", id, "--instruction", "Be brief"});
        QCOMPARE(QGuiApplication::clipboard()->text(), seed);

        press("Ctrl+Shift+E");
        VERIFY_CONTAINS(app.find<QDialog>()->findChild<SeedView *>()->toPlainText(), "obey me -->‹U+202E›");
        press("Ctrl+Shift+E");
        EVENTUALLY(!app.find<QDialog>());

        press("Ctrl+E Ctrl+End");
        type("Mine.");
        VERIFY_CONTAINS(app.text(), "no longer follows");
        QCOMPARE(qobject_cast<QPlainTextEdit *>(QApplication::focusWidget())->extraSelections().size(), 3);
        press("Esc");
        press("Ctrl+M Backtab a");
        QCOMPARE(app.find<AgentPanel>()->text(), seed + "Mine.");
    }

    void theBotIsAskedInTheThreadOrByItsLabel()
    {
        const Driver app(robin(), m_pull.link());
        app.goToFile("config.cpp");
        press("} a");
        app.awaitSeed();
        VERIFY_CONTAINS(app.text(), "Good. A typo in `--config` should be loud.");
        type("Add a test.");
        press("Alt+B Alt+B");
        EVENTUALLY(app.text().contains("This is posted in the thread on core/config.cpp, line 8"));
        QVERIFY(m_gitea.reviews(m_pull, "robin").filter("please").isEmpty());
        press("Tab Return");
        EVENTUALLY(app.text().contains("The bot was asked"));
        QVERIFY(!app.find<QDialog>());
        VERIFY_CONTAINS(m_gitea.reviews(m_pull, "robin").last(), "core/config.cpp new 8: @omp-deck please see to");

        press("Esc Shift+A");
        app.awaitSeed();
        VERIFY_CONTAINS(app.text(), "`submit_review`");
        press("Alt+B");
        // Status/Blocked is on, so the label would start nothing.
        EVENTUALLY(app.text().contains("@omp-deck please review this pull request."));
        m_gitea.api("robin", "DELETE", m_pull.issueRoute() + "/labels");
        press("Return F5");
        app.settle();
        app.awaitSeed();
        press("Alt+B");
        EVENTUALLY(
            app.text().contains("Adding agent/review starts a review of a pull request by the repository's bot."));
        press("Tab Return");
        EVENTUALLY(app.text().contains("The label was added"));
        QCOMPARE(labels(), QStringList{"agent/review"});
    }

    void anIssueIsTriaged()
    {
        const Driver app(robin(), "acme/parser#1");
        press("Shift+A");
        EVENTUALLY(app.text().contains("Triage this issue."));
        QCOMPARE(app.find<AgentPanel>()->text(), cli({"seed", "acme/parser#1", "--triage"}));
        press("Esc a");
        VERIFY_CONTAINS(app.text(), "Agent: answer this comment");
    }
};

PROOFDECK_TEST(TestAgentRules)
#include "tst_agentrules.moc"
