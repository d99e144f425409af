#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "views/shell/preferencesdialog.h"

#include <QRadioButton>
#include <QScrollArea>
#include <QStandardPaths>

using namespace proofdeck;

/// Send, the run panel, the approval screen and Preferences, in the real window with the stand-in agent.
class TestRunning : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;
    TestPull m_pull;
    qint64 m_comment = 0;

    static bool isIn(Driver &app, Run::State state)
    {
        const Run *run = app.agent().runs().current();
        return run && run->state == state;
    }

    void preview(const Driver &app) const
    {
        app.agent().preview({runkinds::comment(), m_comment});
        app.awaitSeed();
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_pull = m_gitea.openPull();
        m_comment = m_gitea.webComment(m_pull, "carol", "new", 10, "@alice please fix");
    }

    void fromSeedToPublishedByKeys()
    {
        m_home->script("[[{'say': 'Let me <b>look</b>.'}, {'tool': 'get_checks', 'arguments': {}}, {'ask': 'make "
                       "test'}, {'write': 'fix.txt', 'content': 'fixed\\n'},"
                       + replying("Fixed") + "], [" + replying("Mended") + "]]");
        {
            Driver app(m_home->services(), m_pull.link());
            preview(app);
            type("Be brief.");
            const QString seed = app.find<AgentPanel>()->text();
            VERIFY_CONTAINS(seed, "Be brief.");
            press("Ctrl+Return");
            EVENTUALLY(app.text().contains("The agent asks for permission: make test"));
            QCOMPARE(m_home->events("prompt").first()["text"], seed);
            VERIFY_CONTAINS(app.text(), "Let me look.");
            VERIFY_CONTAINS(app.text(), "get_checks");
            press("Alt+A");
            EVENTUALLY(app.find<ApprovalPane>());
            QVERIFY(app.find<ApprovalPane>()->isAncestorOf(app.find<DiffView>()));
            QVERIFY(countPixels(*app.find<DiffView>(), Theme::current().addedLine) > 1000);
            QCOMPARE(m_gitea.reviews(m_pull, "alice"), QStringList());

            // The keys are still the follow-up's.
            press("Ctrl+Return");
            type("Say mended.");
            press("Ctrl+Return");
            EVENTUALLY(m_home->events("prompt").size() == 2 && isIn(app, Run::State::Waiting)
                       && app.text().contains("Mended") && !app.text().contains("at work again"));
            QCOMPARE(m_home->events("session").last()["loaded"], true);
            press("Ctrl+4 Tab Tab Ctrl+End");
            type(", by hand.");
            QVERIFY(app.draft().texts.isEmpty());
        }
        // The edited reply waits through a restart.
        Driver app(m_home->services(), m_pull.link());
        VERIFY_CONTAINS(app.text(), "waits for your approval");
        press("Ctrl+J");
        VERIFY_CONTAINS(app.text(), "Mended, by hand.");
        press("Ctrl+Return");
        EVENTUALLY(isIn(app, Run::State::Published));
        app.settle();
        VERIFY_CONTAINS(m_gitea.reviews(m_pull, "alice").join('\n'), "a.txt new 10: Mended, by hand.");
        QCOMPARE(app.page().document().snapshot->diff.files().size(), 2);
        QCOMPARE(app.page().document().snapshot->threads.first().comments.size(), 2);
    }

    void aWaitingResultIsAnnouncedBesideOtherNewsUntilItIsDealtWith()
    {
        m_home->script("[[" + replying("Fixed") + "]]");
        {
            Driver app(m_home->services(), m_pull.link());
            preview(app);
            press("Ctrl+Return");
            EVENTUALLY(isIn(app, Run::State::Waiting));
        }
        m_gitea.push(m_pull, {{"b.txt", "something new\n"}});
        Driver app(m_home->services(), m_pull.link());
        VERIFY_CONTAINS(app.text(), "There was a push");
        VERIFY_CONTAINS(app.text(), "waits for your approval");
        m_gitea.push(m_pull, {{"b.txt", "something newer\n"}});
        press("F5");
        app.settle();
        VERIFY_CONTAINS(app.text(), m_pull.head.left(7));
        VERIFY_CONTAINS(app.text(), "waits for your approval");

        QCOMPARE(m_home->cli({"run", "--discard", QString::number(app.agent().runs().current()->id)}).status, 0);
        app.page().wake();
        QVERIFY(!app.text().contains("waits for your approval"));
    }

    void aQuestionIsAnnouncedUntilItIsAnswered()
    {
        m_home->script("[[{'ask': 'make test'}, {'hang': true}]]");
        Driver app(m_home->services(), m_pull.link());
        preview(app);
        const RunController &runs = app.agent().runs();
        press("Ctrl+Return");
        app.window().askForLink();
        EVENTUALLY(runs.current() && app.workspace().runs().asksPermission(runs.current()->id));
        app.settle();
        app.window().open(m_pull.link());
        VERIFY_CONTAINS(app.text(), "The agent asks for permission.");

        EVENTUALLY(app.text().contains("The agent asks for permission: make test"));
        press("Alt+A");
        EVENTUALLY(!m_home->events("hanging").isEmpty());
        QVERIFY(!app.text().contains("asks for permission."));
    }

    void smallWindowGivesTheProposalsMoreRoomThanTheDiff()
    {
        m_home->script("[[{'write': 'fix.txt', 'content': 'fixed\\n'}," + replying("Fixed") + "]]");
        Driver app(m_home->services(), m_pull.link());
        app.window().resize(1280, 640);
        preview(app);
        press("Ctrl+Return");
        EVENTUALLY(app.find<ApprovalPane>());
        const auto *cards = app.find<ApprovalPane>()->findChild<QScrollArea *>({}, Qt::FindDirectChildrenOnly);
        EVENTUALLY(cards->height() > app.diff().height());
        QVERIFY(app.diff().height() > 60);
    }

    void changeAfterThePreviewSendsNothing_data()
    {
        QTest::addColumn<QString>("news");
        QTest::newRow("push") << "There was a push after the seed was made";
        QTest::newRow("edit") << "The comment was edited after the seed was made";
    }

    void changeAfterThePreviewSendsNothing()
    {
        QFETCH(QString, news);
        m_home->script("[[" + replying("") + "]]");
        Driver app(m_home->services(), m_pull.link());
        preview(app);
        if (news.contains("push"))
            m_gitea.push(m_pull, {{"b.txt", "something new\n"}});
        else
            m_gitea.api("carol", "PATCH", QString("/repos/alice/code/issues/comments/%1").arg(m_comment),
                        json("{'body': '@alice something new'}"));
        press("Ctrl+Return");
        EVENTUALLY(app.text().contains(news));
        QCOMPARE(m_home->events("start").size(), 0);
        press("Ctrl+Return");
        EVENTUALLY(isIn(app, Run::State::Silent));
        VERIFY_CONTAINS(m_home->events("prompt").first()["text"].toString(), "something new");
    }

    void reviewingGoesOnAndCancelEndsIt()
    {
        m_home->script("[[{'spawn': true}, {'write': 'x', 'content': 'x'}, {'hang': true}]]");
        Driver app(m_home->services(), m_pull.link());
        preview(app);
        press("Ctrl+Return");
        EVENTUALLY(!m_home->events("hanging").isEmpty());
        press("Esc n c");
        type("Meanwhile");
        press("Ctrl+.");
        EVENTUALLY(isIn(app, Run::State::Cancelled));
        type("!");
        QCOMPARE(app.draft().writtenComments().value(0).body, "Meanwhile!");
        QCOMPARE(m_home->events("cancel").size(), 1);
        QCOMPARE(m_home->survivors(), QList<int>());
        QCOMPARE(m_home->workplaces(), QStringList());
        press("Ctrl+J");
        app.click("Show its changes");
        VERIFY_CONTAINS(app.text(), "A follow-up starts from them");
        QVERIFY(countPixels(*app.find<DiffView>(), Theme::current().addedLine) > 1000);
    }

    void previewSaysWhatItReachesAndWhatItCannotDo()
    {
        m_home->script("[[" + replying("") + "]]", "text");
        Driver app(m_home->services(), m_pull.link());
        press("Shift+A");
        app.awaitSeed();
        VERIFY_CONTAINS(app.text(), "in a sandbox, where it can write to its copy of the code");
        VERIFY_CONTAINS(app.text(), "scripted cannot review or triage");
        m_home->configureAgent("sandbox", "off");
        preview(app);
        VERIFY_CONTAINS(app.text(), "runs without a sandbox");
        QVERIFY(!app.text().contains("cannot review"));
    }

    void refusedHostIsAllowedWithOneClick()
    {
        m_home->script("[[{'update': {'sessionUpdate': 'plan', 'entries': [{'content': 'Fetch <b>it'}]}},"
                       "{'bash': 'git ls-remote https://packages.invalid/x'},"
                       + replying("") + "]]");
        Driver app(m_home->services(), m_pull.link());
        preview(app);
        press("Ctrl+Return");
        EVENTUALLY(isIn(app, Run::State::Silent));
        VERIFY_CONTAINS(app.text(), "○ Fetch <b>it");
        app.click("Allow for this repository");
        QVERIFY(!app.find<RefusalBanner>());
        preview(app);
        VERIFY_CONTAINS(app.text(), "can connect to packages.invalid");
    }

    void closingEndsTheAgent()
    {
        m_home->script("[[{'spawn': true}, {'hang': 'deaf'}]]");
        {
            Driver app(m_home->services(), m_pull.link());
            preview(app);
            press("Ctrl+Return");
            EVENTUALLY(!m_home->events("hanging").isEmpty());
            press("Ctrl+W");
            VERIFY_CONTAINS(app.text(), "The agent is still at work");
        }
        QCOMPARE(m_home->survivors(), QList<int>());
        QCOMPARE(m_home->cli({"runs", "--json"}).json()[0]["state"], "cancelled");
    }

    void reviewArrivesAsMarkedDrafts()
    {
        m_home->script("[[{'tool': 'submit_review', 'arguments': {'event': 'APPROVE', 'body': 'Sound.', 'comments': "
                       "[{'path': 'a.txt', 'line': 11, 'body': 'Half?'}]}}]]");
        Driver app(m_home->services(), m_pull.link());
        press("Shift+A");
        app.awaitSeed();
        press("Ctrl+Return");
        EVENTUALLY(app.text().contains("By the agent scripted"));
        QCOMPARE(app.draft().verdict, Verdict::Comment);
        QCOMPARE(m_gitea.reviews(m_pull, "alice"), QStringList());
        press("Ctrl+Shift+Return Ctrl+Return");
        EVENTUALLY(app.text().contains("Review submitted"));
        const QString review = m_gitea.reviews(m_pull).join('\n');
        VERIFY_CONTAINS(review, "Sound. | a.txt new 11: _Written by the agent `scripted`");
    }

    void eachProposalCanBeDropped()
    {
        for (const char *name : {"one", "two"})
            m_gitea.api("alice", "POST", "/repos/alice/code/labels", QJsonObject{{"name", name}, {"color", "#112233"}});
        const TestPull issue = m_gitea.openIssue("It crashes");
        m_home->script("[[{'tool': 'update_issue_labels', 'arguments': {'add': ['one', 'two']}}, {'tool': "
                       "'create_issue', 'arguments': {'title': 'Spam'}}, {'say': 'Unmarked words.'}]]");
        Driver app(m_home->services(), issue.link());
        press("Shift+A");
        EVENTUALLY(app.text().contains("Triage this issue."));
        press("Ctrl+Return");
        EVENTUALLY(app.find<ApprovalPane>());
        app.click("Add the label one");
        app.click("Open the issue “Spam”");
        app.click("Publish");
        EVENTUALLY(isIn(app, Run::State::Published));
        QCOMPARE(m_gitea.labels(issue), QStringList{"two"});
        VERIFY_CONTAINS(m_gitea.comments(issue).join('|'), "Unmarked words.");
        QCOMPARE(m_gitea.api("bob", "GET", "/repos/alice/code/issues?q=Spam").toArray().size(), 0);
    }

    void withoutAnAgentSendLeadsToPreferences()
    {
        // Only this scratch folder is searched, so no agent of the machine is found.
        writeFile(m_home->path("bin/goose"), "#!/bin/sh\necho Usage: goose >&2\nexit 2\n");
        QFile::setPermissions(m_home->path("bin/goose"), QFile::ReadOwner | QFile::ExeOwner);
        const QByteArray path = qgetenv("PATH");
        QFile::link(QStandardPaths::findExecutable("bwrap"), m_home->path("bin/bwrap"));
        qputenv("PATH", m_home->path("bin").toUtf8());
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });

        Driver app(m_home->services(), m_pull.link());
        preview(app);
        press("Ctrl+Return");
        VERIFY_CONTAINS(app.text(), "No agent is set up");
        app.click("Preferences…");
        QCOMPARE(app.find<QRadioButton>()->text(), "goose");
        app.click("Test goose");
        EVENTUALLY(app.text().contains("goose ended with status 2: “Usage: goose”"));

        const auto fields = app.find<PreferencesDialog>()->findChildren<QLineEdit *>();
        fields[0]->setText("mine");
        fields[1]->setText("/bin/echo OK");
        app.find<PreferencesDialog>()->findChild<QComboBox *>()->setCurrentIndex(1);
        app.click("Add");
        app.click("Test mine");
        EVENTUALLY(app.text().contains("mine answered."));
        app.click("Close");
        VERIFY_CONTAINS(app.text(), "Run “mine”");
        VERIFY_CONTAINS(app.text(), "gives the agent: none");
    }
};

PROOFDECK_TEST(TestRunning)
#include "tst_running.moc"
