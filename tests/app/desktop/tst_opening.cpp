#include "app/review/account/accounts.h"
#include "tests/support/driver.h"
#include "tests/support/gitea.h"
#include "views/discussion/composer.h"
#include "views/shell/signindialog.h"

#include "app/review/load/topiccache.h"
#include <QAbstractItemModelTester>
#include <QTcpServer>
#include <QTreeView>

using namespace proofdeck;

class TestOpening : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    const TestPull m_pull = m_gitea.openPull();
    std::unique_ptr<QTemporaryDir> m_home;

    Services with(const QString &token) { return servicesUnder(m_home->path(), m_gitea.server(), token); }
    Services bob() { return with(m_gitea.token("bob")); }

private slots:
    void init() { m_home = std::make_unique<QTemporaryDir>(); }
    void cleanup() { m_gitea.call("heal"); }

    void theDemoShowsItsHeaderThreadsAndFiles()
    {
        const QJsonValue demo = m_gitea.call("demo");
        const Driver app(servicesUnder(m_home->path(), QUrl(demo["server"].toString()), demo["token"].toString()),
                         demo["url"].toString());
        app.goToFile("config.cpp");
        for (const char *words : {"Add a config loader", "Open omp-deck wants to merge config-loader into main",
                                  "kind/feature", "3 checks passed", "maya requested changes jonas approved",
                                  "Outdated", "what happens here if the file is missing?"})
            VERIFY_CONTAINS(app.text(), words);
        QVERIFY(app.find<DiffView>()->hasFocus());

        const QAbstractItemModelTester filtered(app.find<QTreeView>()->model());
        press("Ctrl+P");
        type("GO serv");
        press("Return } Return");
        VERIFY_CONTAINS(app.text(), "Resolved");
        VERIFY_CONTAINS(app.text(), "To the working directory");
        press("Ctrl+1");
        VERIFY_CONTAINS(app.text(), "no longer reads the environment");
        press("?");
        VERIFY_CONTAINS(app.text(), "Next Tab");
    }

    void tabsComeBackAndOneTopicGetsOneTab()
    {
        const int number = m_gitea
                               .api("alice", "POST", "/repos/alice/code/issues",
                                    QJsonObject{{"title", "An <b>issue</b>"}, {"body", "It is broken"}})["number"]
                               .toInt();
        writeFile(m_home->filePath("fix.patch"), "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n");
        {
            Driver app(bob(), m_pull.link());
            app.window().open(m_home->filePath("fix.patch"));
            app.window().open(m_pull.link().toUpper().replace("PULLS", "issues") + "#x");
            app.window().open(QString("alice/code#%1").arg(number));
            app.settle();
        }
        Driver app(bob());
        QCOMPARE(app.window().tabCount(), 4);
        VERIFY_CONTAINS(app.text(), "An <b>issue</b>");
        VERIFY_CONTAINS(app.text(), "It is broken");
        press("Ctrl+2 Ctrl+Shift+Return");
        QVERIFY(!app.find<DiffView>() && !app.find<SubmitDialog>());

        press("Ctrl+PgUp n c");
        type("On a patch");
        QCOMPARE(app.draft().writtenComments().first().anchor.code(), QStringList{"a"});
    }

    void aTabThatHasLoadedUnseenShowsItsFiles()
    {
        const TestPull second = m_gitea.openPull();
        Workspace workspace(bob());
        MainWindow window(workspace);
        window.open(m_pull.link());
        auto *first = qobject_cast<ReviewPage *>(window.currentPage());
        window.open(second.link());
        window.show();
        EVENTUALLY(first->document().snapshot);
        window.open(m_pull.link());
        EVENTUALLY(first->findChild<DiffView *>() && first->findChild<DiffView *>()->isVisible());
    }

    void aPatchFileIsReadAgainOnRefresh()
    {
        const QString path = m_home->filePath("fix.patch");
        writeFile(path, "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n");
        const Driver app(bob(), path);
        QCOMPARE(app.changes(), QStringList{"f -a +b"});
        writeFile(path, "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+c\n");
        press("F5");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"f -a +c"});
    }

    void eachFailureNamesItsCauseAndTheNextStep()
    {
        QTcpServer closed;
        QVERIFY(closed.listen(QHostAddress::LocalHost));
        const QString down = QString("http://127.0.0.1:%1/a/b/pulls/1").arg(closed.serverPort());
        closed.close();
        const QString narrow =
            m_gitea.call("token", {{"user", "bob"}, {"scopes", QJsonArray{"read:user"}}})["token"].toString();

        const auto shown = [&](const Services &services, const QString &target) {
            return Driver(services, target).text().simplified();
        };
        VERIFY_CONTAINS(shown(bob(), "https://example.org/acme"),
                        "is not a link to a pull request or an issue. Use a link such as");
        VERIFY_CONTAINS(shown(bob(), "alice/code#999"), "no pull request or issue #999. Check the number");
        VERIFY_CONTAINS(shown(with("wrong"), m_pull.link()), "mistyped, expired or revoked. Create a new token");
        VERIFY_CONTAINS(shown(with(narrow), m_pull.link()),
                        "lacks the scope read:repository. Create a token that has it");
        VERIFY_CONTAINS(shown(bob(), down), "refused the connection. Check that the server is running");
        VERIFY_CONTAINS(shown(bob(), m_home->filePath("gone.diff")), "No such file or directory. Check the path.");
    }

    void signingInOpensAPrivateRepository()
    {
        m_gitea.call("repo",
                     {{"user", "bob"}, {"name", "secret"}, {"private", true}, {"files", QJsonObject{{"a", "a"}}}});
        m_gitea.api("bob", "POST", "/repos/bob/secret/issues", QJsonObject{{"title", "Hidden away"}});
        const Driver app(servicesUnder(m_home->path()), m_gitea.server().toString() + "/bob/secret/issues/1");
        VERIFY_CONTAINS(app.text(), "bob/secret is private");

        press("Space");
        VERIFY_CONTAINS(app.text(), m_gitea.server().toString() + "/user/settings/applications");
        VERIFY_CONTAINS(app.text(), "write:repository write:issue read:user read:organization");
        type(m_gitea
                 .call("token",
                       {{"user", "bob"},
                        {"scopes", QJsonArray{"write:repository", "read:user", "read:organization"}}})["token"]
                 .toString());
        press("Return");
        EVENTUALLY(app.text().contains("The token lacks write:issue."));

        press("Ctrl+A");
        type(m_gitea.token("bob"));
        press("Return");
        EVENTUALLY(app.text().contains("no keychain"));
        QVERIFY(!QFile::exists(m_home->filePath("data/tokens")));
        press("Return");
        EVENTUALLY(app.text().contains("Hidden away"));
    }

    void aLinkToACommentOpensThere()
    {
        const qint64 id =
            m_gitea.api("carol", "POST", m_pull.issueRoute() + "/comments", QJsonObject{{"body", "over here"}})["id"]
                .toInteger();
        const Driver app(bob(), m_pull.link() + "#issuecomment-" + QString::number(id));
        VERIFY_CONTAINS(app.text(), "over here");
    }

    void withoutATokenSubmittingSaysToSignIn()
    {
        const Driver app(servicesUnder(m_home->path()), m_pull.link());
        press("Ctrl+Shift+Return Alt+A");
        app.settle();
        VERIFY_CONTAINS(app.text(), "Sign in to submit.");
    }

    void halfADiffIsNeverShown()
    {
        const TestPull pull = m_gitea.openPull({{"a.txt", "a\n"}, {"z.txt", numberedLines(1, 500)}});
        m_gitea.fault("GET", "\\.diff$", "cut", {{"count", 2}});
        const Driver app(bob(), pull.link());
        press("Ctrl+1 Ctrl+2");
        QVERIFY(!app.find<DiffView>());
        VERIFY_CONTAINS(app.text(), "Try again");
    }

    void theDiffShowsBeforeTheThreadsArrive()
    {
        Driver app(bob());
        m_gitea.fault("GET", "/timeline$", "hold");
        app.window().open(m_pull.link());
        EVENTUALLY(app.find<DiffView>());
        press("n c");
        EVENTUALLY(app.find<Composer>());
        type("early");
        m_gitea.call("release");
        app.settle();
        type(" bird");
        QCOMPARE(app.draft().writtenComments().first().body, "early bird");
    }

    void aCommentBegunBeforeTheTopicTakesTextAndThenItsCommit()
    {
        const TestPull pull = m_gitea.openPull();
        Driver app(bob());
        m_gitea.fault("GET", pull.route() + '$', "hold");
        app.window().open(pull.link());
        EVENTUALLY(app.find<DiffView>());
        press("n c");
        type("early and ");
        m_gitea.call("release");
        app.settle();
        type("late");
        const QList<DraftComment> written = app.draft().writtenComments();
        QCOMPARE(written.size(), 1);
        QCOMPARE(written.first().body, "early and late");
        const LineAnchor &anchor = written.first().anchor;
        QCOMPARE(anchor.commit, anchor.range.side == Side::New ? pull.head : app.page().document().revision.mergeBase);
    }

    void theFirstLinesWaitForNoOtherReply_data()
    {
        QTest::addColumn<bool>("knowsServer");
        QTest::addRow("known server") << true;
        QTest::addRow("new server") << false;
    }

    void theFirstLinesWaitForNoOtherReply()
    {
        QFETCH(bool, knowsServer);
        const Services services = bob();
        if (knowsServer)
            must(await(connectTo(services, m_gitea.server())));
        Workspace workspace(services);
        MainWindow window(workspace);
        m_gitea.fault("GET", "^(?!.*\\.diff$)", "hold", {{"count", 100}});
        window.open(m_pull.link());
        window.show();
        const ReviewDocument &document = qobject_cast<ReviewPage *>(window.currentPage())->document();
        EVENTUALLY(document.rows.fileCount() == 1);
        QVERIFY(window.findChild<DiffView *>()->isVisible());
        QVERIFY(!document.snapshot);

        const FilePtr early = document.rows.diff().files().first();
        m_gitea.call("release");
        EVENTUALLY(document.snapshot);
        QCOMPARE(document.rows.diff().files(), QList{early});
    }

    void aCommentOnLinesThatAPushHasReplacedIsNotAnchoredToTheNewHead()
    {
        TestPull pull = m_gitea.openPull({{"new.txt", "one\ntwo\n"}});
        Driver app(bob());
        m_gitea.fault("GET", "^(?!.*\\.diff$)", "hold", {{"count", 100}});
        app.window().open(pull.link());
        EVENTUALLY(app.find<DiffView>());
        press("n c");
        type("About one");
        QCOMPARE(app.draft().writtenComments().first().anchor.commit, QString());

        m_gitea.push(pull, {{"new.txt", "zero\none\ntwo\n"}});
        m_gitea.call("release");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"new.txt +zero +one +two"});
        press("Escape Ctrl+Shift+Return");
        app.settle();
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(pull).value(0), "COMMENT | new.txt new 2: About one");
    }

    void closingMidRequestIsClean_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("quits");
        for (const char *path : {"/user", ".diff", "/timeline"}) {
            QTest::addRow("tab, %s", path) << path << false;
            QTest::addRow("program, %s", path) << path << true;
        }
    }

    /// The sanitizers check that no task touches what is gone, or is left behind.
    void closingMidRequestIsClean()
    {
        QFETCH(QString, path);
        QFETCH(bool, quits);
        auto app = std::make_unique<Driver>(bob());
        m_gitea.call("requests");
        m_gitea.fault("GET", path + '$', "hold");
        app->window().open(m_pull.link());
        QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("GET", path) > 0; }, 60'000));
        const QPointer page(&app->page());
        if (quits)
            app.reset();
        else
            press("Ctrl+W");
        EVENTUALLY(!page);
        m_gitea.call("release");

        if (quits)
            app = std::make_unique<Driver>(bob());
        app->window().open(m_pull.link());
        app->settle();
        QCOMPARE(app->page().document().rows.fileCount(), 1);
    }

    void aLoadThatClosingCutsShortLeavesTheCacheAsItWas()
    {
        {
            const Driver app(bob(), m_pull.link());
            m_gitea.call("requests");
            m_gitea.fault("GET", "/commits(\\?|$)", "hold");
            press("F5");
            // The commits are the last thing that a load waits for.
            QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("GET", "/commits") > 0; }, 60'000));
            QTest::qWait(1000);
        }
        const SnapshotPtr cached = must(await(recallSnapshot(bob(), m_pull.ref)));
        QCOMPARE(cached->warnings.size(), 0);
        QCOMPARE(cached->commits.size(), 1);
    }
};

PROOFDECK_TEST(TestOpening)
#include "tst_opening.moc"
