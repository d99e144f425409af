
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/watchedrepo.h"

#include <QDesktopServices>

using namespace proofdeck;

/// What comes to the window from other programs, and goes from it to them.
class TestLaunching : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    QStringList m_opened;

    static void launch(QProcess &program, const AgentHome &home, const QStringList &targets)
    {
        QProcessEnvironment environment = home.environment;
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("XDG_RUNTIME_DIR", home.path());
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(home.path(targets.contains("x.diff") ? "elsewhere" : ""));
        program.start(QCoreApplication::applicationDirPath() + "/proofdeck", targets);
    }

    static void awaitTabs(const AgentHome &home, qsizetype count)
    {
        const StateStore state(home.services().database);
        waitUntil([&] { return state.value("tabs").toArray().size() == count; });
    }

public slots:
    void noteOpened(const QUrl &url) { m_opened.append(url.toString()); }

private slots:
    void aSecondLaunchHandsOverAndOneAfterACrashDoesNot()
    {
        const AgentHome home(m_gitea);
        writeFile(home.path("elsewhere/x.diff"), "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n");
        QProcess first;
        launch(first, home, {m_gitea.openPull().link()});
        awaitTabs(home, 1);

        QProcess second;
        launch(second, home, {m_gitea.openPull().link(), "x.diff"});
        QVERIFY(second.waitForFinished(60'000));
        QCOMPARE(second.exitCode(), 0);
        awaitTabs(home, 3);
        QCOMPARE(StateStore(home.services().database).value("tabs")[2]["target"],
                 QUrl::fromLocalFile(home.path("elsewhere/x.diff")).toString());

        first.kill();
        first.waitForFinished();
        launch(second, home, {m_gitea.openPull().link()});
        awaitTabs(home, 4);
        second.kill();
        second.waitForFinished();
    }

    void qtsOwnOptionsAreTakenAndOthersRefused()
    {
        const AgentHome home(m_gitea);
        writeFile(home.path("elsewhere/x.diff"), "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n");
        QProcess program;
        launch(program, home, {"-nonsense", "x.diff"});
        QVERIFY(program.waitForFinished(60'000));
        QCOMPARE(program.exitCode(), 2);
        VERIFY_CONTAINS(program.readAllStandardError(), "nonsense");

        launch(program, home, {"-platform", "offscreen", "-style=fusion", "x.diff", "-reverse"});
        awaitTabs(home, 1);
        QCOMPARE(StateStore(home.services().database).value("tabs")[0]["target"],
                 QUrl::fromLocalFile(home.path("elsewhere/x.diff")).toString());
        program.kill();
        program.waitForFinished();
    }

    void onlyWebAndMailLinksLeaveTheWindow()
    {
        const QStringList links{"https://example.test/a", "http://example.test/b", "mailto:a@example.test",
                                "file:///none",           "javascript:void(0)",    "ssh://example.test"};
        for (const QString &link : links)
            QDesktopServices::setUrlHandler(QUrl(link).scheme(), this, "noteOpened");
        const AgentHome home(m_gitea);
        const Driver app(home.services(), m_gitea.openPull().link());
        for (const QString &link : links) {
            emit app.page().linkActivated(QUrl(link));
            QDesktopServices::unsetUrlHandler(QUrl(link).scheme());
        }
        QCOMPARE(m_opened, links.first(3));
    }

    void plainHttpIsWarnedOfBeforeATokenIsTyped()
    {
        const AgentHome home(m_gitea);
        Driver app(home.services());
        app.window().askToSignIn({});
        type("http://127.0.0.1");
        QVERIFY(!app.text().contains("not encrypted"));
        type(".example.test");
        VERIFY_CONTAINS(app.text(), "127.0.0.1.example.test is not encrypted");
        // Leaving the field with that address would ask the server what it is.
        press("Ctrl+A Del");

        TopicHeader header;
        header.showTopic({.ref = {{QUrl("http://example.test"), "a", "b"}, 1}}, {}, {});
        const auto warns = [](const ChipRow *chips) { return chips->texts().contains("Not encrypted"); };
        for (const bool isCompact : {false, true}) {
            header.setCompact(isCompact);
            QCOMPARE(std::ranges::count_if(header.findChildren<ChipRow *>(), warns), 1);
        }
    }
};

PROOFDECK_TEST(TestLaunching)
#include "tst_launching.moc"
