#include "app/desktop/code/codepart.h"
#include "app/desktop/local/handoffpart.h"
#include "app/store/statestore.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/gitrepo.h"
#include "tests/support/watchedrepo.h"
#include "views/discussion/questioncard.h"

#include <QClipboard>

using namespace proofdeck;

/// A checkout and a patch in the real window, with real git and the stand-in agent.
class TestLocalReview : public QObject
{
    Q_OBJECT

    std::unique_ptr<AgentHome> m_home;
    std::unique_ptr<WorkingRepo> m_repo;

    static void goToLine(const Driver &app, int line, int file = 0)
    {
        app.diff().showLine(file, Side::New, line);
        app.diff().setFocus();
    }

    static void comment(const Driver &app, int line, const QString &text)
    {
        goToLine(app, line);
        press("C");
        type(text);
        press("Ctrl+Return");
    }

    static void submit(const Driver &app, const QString &verdictKey)
    {
        const qsizetype before = app.page().document().snapshot->local->rounds.size();
        press("Ctrl+Shift+Return " + verdictKey + " Ctrl+Return");
        waitUntil([&] { return app.page().document().snapshot->local->rounds.size() > before; });
        app.settle();
    }

    static bool isIn(const Driver &app, Run::State state)
    {
        const Run *run = app.page().part<HandOffPart>()->runs().current();
        return run && run->state == state;
    }

    static void sendToAgent(const Driver &app)
    {
        press("Shift+A");
        app.awaitSeed();
        press("Ctrl+Return");
        waitUntil([&] { return app.find<ApprovalPane>(); });
    }

    void launch(QProcess &program, const QStringList &arguments) const
    {
        QProcessEnvironment environment = m_home->environment;
        environment.insert("XDG_RUNTIME_DIR", m_home->path());
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(m_repo->path());
        program.start(QCoreApplication::applicationDirPath() + "/proofdeck",
                      QStringList{"-platform", "offscreen"} + arguments);
    }

    static void awaitWaiting(QProcess &program)
    {
        QByteArray said;
        waitUntil([&] { return (said += program.readAllStandardError()).contains("Waiting for the review"); });
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>();
        m_repo = std::make_unique<WorkingRepo>();
    }

    void cleanup() { QThreadPool::globalInstance()->waitForDone(); }

    void followsTheFilesWithoutMovingTheReaderOrTheComposer()
    {
        m_repo->write("b.txt", numberedLines(101, 300).toUtf8());
        const Driver app(m_home->services(), m_repo->path());
        goToLine(app, 120, 1);
        press("C");
        type("Half ");
        const int y = app.diff().rowRect(app.diff().selection().cursor.row).top();

        m_repo->write("b.txt", numberedLines(1, 300).toUtf8());
        m_repo->write("a/new/file.txt", "new\n");
        EVENTUALLY(app.changes().size() == 3 && app.changes().join(' ').contains("+line 1 "));
        type("done");
        QCOMPARE(app.cursorText(), "+line 220");
        QCOMPARE(app.diff().rowRect(app.diff().selection().cursor.row).top(), y);
        const QList<PlacedComment> comments = placedComments(app.draft(), app.page().document().editor.placements());
        QCOMPARE(comments.first().comment.body, "Half done");
        QCOMPARE(comments.first().placement.range.last, 220);

        // In a folder that was not there when the page opened.
        app.settle();
        m_repo->write("a/new/file.txt", "newer\n");
        EVENTUALLY(app.changes().contains("a/new/file.txt +newer"));
        m_repo->commit("All of it");
        EVENTUALLY(app.page().document().snapshot->commits.size() == 2);
        type(".");
        QCOMPARE(app.draft().writtenComments().first().body, "Half done.");
    }

    void viewedClearsOnlyOnWhatChangedAndContextStays()
    {
        m_repo->write("b.txt", "B\n");
        m_repo->write("c.txt", "c\n");
        const Driver app(m_home->services(), m_repo->path());
        goToLine(app, 10);
        press("Shift+E");
        EVENTUALLY(app.diff().model().diff().files().first()->indexOf(Side::New, 40) >= 0);
        app.diff().toggleViewed(1);
        app.diff().toggleViewed(2);
        m_repo->write("c.txt", "C\n");
        EVENTUALLY(app.changes().contains("c.txt +C"));
        QVERIFY(app.diff().model().isViewed(1));
        QVERIFY(!app.diff().model().isViewed(2));
        QVERIFY(app.diff().model().diff().files().first()->indexOf(Side::New, 40) >= 0);
    }

    void theScopeStaysWhileTheFilesChange()
    {
        m_repo->write("b.txt", "B\n");
        const Driver app(m_home->services(), m_repo->path());
        press("Shift+D");
        type("uncommitted");
        press("Return");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"b.txt -b +B"});
        goToLine(app, 1);
        press("C");
        type("Still ");
        m_repo->write("b.txt", "A\nB\n");
        EVENTUALLY(app.changes() == QStringList{"b.txt -b +A +B"});
        type("here");
        QCOMPARE(app.draft().writtenComments().first().body, "Still here");

        press("Ctrl+Return >");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"a.txt -line 10 +ten"});
        VERIFY_CONTAINS(app.text(), "Commit 1 of 1");
    }

    void aComposerInTheCodePaneOutlastsAChange()
    {
        const Driver app(m_home->services(), m_repo->path());
        EVENTUALLY(!app.page().part<CodePart>()->isLoading());
        emit app.page().document().cards.markdown().linkActivated(QUrl("line:b.txt#L1"));
        app.settle();
        press("C");
        type("Still ");
        m_repo->write("b.txt", "a\nb\n");
        EVENTUALLY(app.changes().contains("b.txt +a"));
        app.settle();
        type("here");
        QCOMPARE(app.draft().writtenComments().first().body, "Still here");
        QCOMPARE(app.page().part<CodePart>()->browser().listing()->lines.size(), 2U);
    }

    void anotherBranchGetsItsOwnDraftInTheSameTab()
    {
        Driver app(m_home->services(), m_repo->path());
        comment(app, 10, "On work");
        m_repo->git({"switch", "--quiet", "--create", "other"});
        EVENTUALLY(app.window().windowTitle().contains("(other)"));
        QCOMPARE(app.draft().comments.size(), 0);
        m_repo->git({"switch", "--quiet", "work"});
        EVENTUALLY(app.window().windowTitle().contains("(work)"));
        QCOMPARE(app.draft().comments.size(), 1);
        QCOMPARE(app.window().tabCount(), 2);

        press("Ctrl+W");
        app.settle();
        press("Down Return");
        app.settle();
        QCOMPARE(app.draft().comments.size(), 1);
    }

    void aComposerOutlastsItsFileAndItsBranch()
    {
        m_repo->write("new.txt", "new\n");
        Driver app(m_home->services(), m_repo->path());
        const QPointer connection = new QObject(this);
        app.window().openAwaited(m_repo->path(), connection);
        goToLine(app, 1, 1);
        press("C");
        type("Still ");
        QFile::remove(m_repo->path("new.txt"));
        EVENTUALLY(app.text().contains("Its code changed"));
        app.settle();
        type("here");
        m_repo->git({"switch", "--quiet", "--create", "other"});
        EVENTUALLY(app.text().contains("is now on another branch"));
        type(".");
        QCOMPARE(app.draft().writtenComments().first().body, "Still here.");

        app.click("Show the other branch");
        EVENTUALLY(app.window().windowTitle().contains("(other)"));
        VERIFY_CONTAINS(app.text(), "A program waits for your review");
    }

    void roundsAreCopiedAndCompared()
    {
        const Driver app(m_home->services(), m_repo->path());
        comment(app, 10, "Use digits.");
        submit(app, "Alt+R");
        VERIFY_CONTAINS(app.text(), "Round 1 is submitted");
        app.click("Copy as Markdown");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "## 1. `a.txt`, line 10\n\n```\nten\n```\n\nUse digits.");

        m_repo->replace("a.txt", "ten", "TEN");
        EVENTUALLY(app.text().contains("The files have changed since round 1"));
        press("D");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"a.txt -ten +TEN"});
        VERIFY_CONTAINS(app.text(), "Use digits.");
        press("} R");
        type("Not capitals.");
        QCOMPARE(app.draft().writtenComments().first().anchor.code(), QStringList{"TEN"});
    }

    void filesThatChangeBehindTheDialogCannotBeApproved()
    {
        const Driver app(m_home->services(), m_repo->path());
        press("Ctrl+Shift+Return Alt+A");
        m_repo->write("b.txt", "unseen\n");
        press("Ctrl+Return");
        app.settle();
        VERIFY_CONTAINS(app.text(), "Look at the changed files before you approve.");
        QCOMPARE(app.page().document().snapshot->local->rounds.size(), 0);
    }

    void aSeriesOfPatchesKeepsEachCommentInItsPatch()
    {
        m_repo->replace("a.txt", "ten", "TEN");
        m_repo->commit("Shout");
        writeFile(m_home->path("x.patch"), m_repo->git({"format-patch", "--stdout", "main"}));
        for (const bool isFirst : {true, false}) {
            const Driver app(m_home->services(), m_home->path("x.patch"));
            for (int file = 0; isFirst && file < 2; ++file) {
                goToLine(app, 10, file);
                press("C");
                type(file == 0 ? "First" : "Second");
                press("Ctrl+Return");
            }
            for (int file = 0; file < 2; ++file)
                QCOMPARE(app.diff().model().fileOfCard({EntryId::Kind::Draft, app.draft().comments[file].id}), file);
            if (isFirst)
                continue;
            press("Ctrl+Shift+M Ctrl+Return");
            EVENTUALLY(QGuiApplication::clipboard()->text().contains("```\nten\n```\n\nFirst"));
            VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "```\nTEN\n```\n\nSecond");
        }
    }

    void theAgentsChangesArriveOnlyWhenApprovedAndKeepEditsMadeMeanwhile()
    {
        m_repo->write("x.log", "ignored\n");
        m_repo->write("untracked.txt", "u\n");
        m_repo->run("sh",
                    {"-c", "git switch -qc secret; echo s > s; git add s; git commit -qm Secret; git switch -q work"});
        const QString secret = m_repo->git({"rev-parse", "secret"}).trimmed();
        m_home->script("[[{'bash': 'sed -i s/^ten$/10/ a.txt; ls; git log --format=%s; git cat-file -t " + secret
                       + "; ls " + m_repo->path()
                       + "'}, {'write': 'made.txt', 'content': 'made\\n'}, {'say': 'Done.'}]]");
        const Driver app(m_home->services(), m_repo->path());
        comment(app, 10, "Use digits.");
        submit(app, "Alt+R");
        const QStringList before = m_repo->fingerprint();
        sendToAgent(app);
        QCOMPARE(m_repo->fingerprint(), before);
        VERIFY_CONTAINS(m_home->events("prompt").first()["text"].toString(),
                        "## 1. `a.txt`, line 10\n\n```\nten\n```\n\nUse digits.");
        const QString seen = m_home->events("shell").first()["output"].toString();
        VERIFY_CONTAINS(seen, "a.txt\nb.txt\nuntracked.txt\nUncommitted work\nSpell ten\nBegin\n");
        VERIFY_CONTAINS(seen, "could not get object info");
        VERIFY_CONTAINS(seen, "No such file or directory");

        m_repo->replace("a.txt", "line 12\n", "mine\n");
        const QByteArray index = m_repo->git({"ls-files", "--stage"});
        app.click("Apply to my files");
        EVENTUALLY(isIn(app, Run::State::Published));
        VERIFY_CONTAINS(readFile(m_repo->path("a.txt")), "line 9\n10\nline 11\nmine\n");
        QCOMPARE(readFile(m_repo->path("made.txt")), "made\n");
        QCOMPARE(m_repo->git({"ls-files", "--stage"}), index);
    }

    void collidingChangesAreNotApplied_data()
    {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<QString>("cause");
        QTest::newRow("same line") << "sed -i s/^ten$/mine/ a.txt" << "in your files now: a.txt.";
        QTest::newRow("deleted") << "rm a.txt" << "in your files now: a.txt.";
        QTest::newRow("same new file") << "echo mine > made.txt" << "in your files now: made.txt.";
        QTest::newRow("ignored file") << "echo mine > made.txt; echo made.txt >> .git/info/exclude"
                                      << "in your files now: made.txt.";
    }

    void collidingChangesAreNotApplied()
    {
        QFETCH(QString, commands);
        QFETCH(QString, cause);
        m_home->script(
            "[[{'bash': 'sed -i s/^ten$/10/ a.txt; echo made > made.txt; echo B > b.txt'}, {'say': 'Done.'}]]");
        const Driver app(m_home->services(), m_repo->path());
        comment(app, 10, "Use digits.");
        submit(app, "Alt+R");
        sendToAgent(app);
        m_repo->run("sh", {"-c", commands});
        const QStringList before = m_repo->fingerprint();
        app.click("Apply to my files");
        EVENTUALLY(app.text().contains("Nothing was applied"));
        VERIFY_CONTAINS(app.text(), cause);
        QCOMPARE(m_repo->fingerprint(), before);
        QVERIFY(isIn(app, Run::State::Waiting));
    }

    void editsOutlastAWindowThatClosesDuringTheTurn()
    {
        m_home->script("[[{'write': 'made.txt', 'content': 'made\\n'}, {'hang': true}]]");
        {
            Driver app(m_home->services(), m_repo->path());
            comment(app, 10, "Use digits.");
            submit(app, "Alt+R");
            press("Shift+A");
            app.awaitSeed();
            press("Ctrl+Return");
            EVENTUALLY(m_home->events("hanging").size() == 1);
            app.workspace().services().network->close();
        }
        const Driver app(m_home->services(), m_repo->path());
        press("Ctrl+J");
        EVENTUALLY(app.text().contains("Kept its unfinished changes"));
        VERIFY_CONTAINS(QString(app.page().part<HandOffPart>()->runs().current()->unfinished.patch), "+made");
    }

    void aQuestionStreamsIsContinuedAndBecomesADraft()
    {
        m_home->script("[[{'bash': 'echo x > a.txt; touch new'}, {'tool': 'post_comment', 'arguments': {'body': 'x'}}, "
                       "{'tool': 'get_diff', 'arguments': {}},"
                       "{'say': 'It spells'}, {'wait_for': '"
                       + m_home->path("agent/go") + "'}, {'say': ' a.txt:10 out.'}], [{'say': 'For people.'}]]");
        {
            const Driver app(m_home->services(), m_repo->path());
            goToLine(app, 10);
            press("Shift+J A");
            type("What is this?");
            press("Ctrl+Shift+E");
            app.awaitSeed();
            const QString seed = app.find<AgentPanel>()->text();
            VERIFY_CONTAINS(seed, "     9  line 9\n>   10  ten\n>   11  line 11\n    12  line 12\n");
            VERIFY_CONTAINS(seed, "    40  line 40\n");
            VERIFY_CONTAINS(seed, "What is this?");
            press("Ctrl+Return");
            EVENTUALLY(app.text().contains("It spells"));
            VERIFY_CONTAINS(app.text(), "Private");
            QVERIFY(app.diff().rowRect(app.diff().model().rowOfLine(0, Side::New, 10)).isValid());
            writeFile(m_home->path("agent/go"), {});
            EVENTUALLY(app.text().contains("Use as a draft comment"));
            QCOMPARE(m_home->events("prompt").first()["text"], seed);
            QCOMPARE(m_home->events("shell").first()["output"].toString().count("Read-only file system"), 2);
            QVERIFY(m_home->toolResults().first().startsWith("ERROR"));
            VERIFY_CONTAINS(m_home->toolResults().last(), "+ten");
            QCOMPARE(app.draft(), ReviewDraft());
            press("A");
            type("Why");
        }

        m_repo->replace("a.txt", "line 1\n", "new\nline 1\n");
        const Driver app(m_home->services(), m_repo->path());
        goToLine(app, 11);
        EVENTUALLY(app.text().contains("a.txt:10 out."));
        press("Shift+J A End");
        type("?");
        press("Ctrl+Return");
        EVENTUALLY(app.text().contains("For people.") && app.text().contains("Ask more…"));
        QCOMPARE(m_home->events("session").last()["loaded"], true);
        VERIFY_CONTAINS(m_home->events("prompt").last()["text"].toString(), "Why?");

        press("Alt+D");
        type("Mine.");
        const DraftComment drafted = app.draft().writtenComments().first();
        QCOMPARE(drafted.body, "For people.Mine.");
        QCOMPARE(drafted.anchor.code(), (QStringList{"ten", "line 11"}));
    }

    void readyQuestionsAreOneKeyAway()
    {
        m_home->script("[[{'say': 'Nothing breaks.'}], [{'error': 'No credit'}], [{'say': 'See b.txt:1.'}]]");
        const Driver app(m_home->services(), m_repo->path());
        comment(app, 10, "Is this safe?");
        press("} Alt+W");
        EVENTUALLY(app.text().contains("Use as a draft comment"));
        const QString seed = m_home->events("prompt").first()["text"].toString();
        VERIFY_CONTAINS(seed, "has not sent it:\n\n```\nIs this safe?\n```");
        VERIFY_CONTAINS(seed, "What could break");

        press("Alt+U");
        EVENTUALLY(app.text().contains("No credit"));
        app.click("Ask again");
        EVENTUALLY(app.text().contains("Use in the review's summary"));
        QCOMPARE(app.text().count("Summarise this change"), 1);
        VERIFY_CONTAINS(app.find<QuestionCard>()
                            ->window()
                            ->findChildren<QuestionCard *>()
                            .last()
                            ->findChild<QTextBrowser *>()
                            ->toHtml(),
                        "line:b.txt");
    }

    void aQuestionThatCannotBeAskedIsKeptAndAnEmptyOneIsNot()
    {
        const Driver app(m_home->services(), m_repo->path());
        goToLine(app, 10);
        press("A Esc");
        EVENTUALLY(!app.find<QuestionCard>());
        press("A");
        type("Why?");
        press("Ctrl+Return");
        EVENTUALLY(app.text().contains("Choose one in File › Preferences."));
        VERIFY_CONTAINS(app.text(), "Why?");
    }

    void waitPrintsTheRoundAlsoWhenAWindowIsOpen()
    {
        QProcess window;
        launch(window, {});
        waitUntil([&] { return StateStore(m_home->services().database).value("tabs").isArray(); });
        for (const QString verdict : {"request-changes", "approve"}) {
            QProcess waiting;
            launch(waiting, {".", "--wait"});
            awaitWaiting(waiting);
            const CliRun review = m_home->cli({"review", m_repo->path(), "--event", verdict, "--body", "Said."});
            QVERIFY(waiting.waitForFinished(60'000));
            QCOMPARE(QString(waiting.readAllStandardOutput()), review.out);
            QCOMPARE(waiting.exitCode(), verdict == "approve" ? 0 : 1);
        }

        // A caller that gave up gets the review that came meanwhile, once.
        QProcess waiting;
        launch(waiting, {".", "--wait"});
        awaitWaiting(waiting);
        waiting.kill();
        waiting.waitForFinished();
        QCOMPARE(m_home->cli({"review", m_repo->path(), "--body", "Late."}).status, 0);
        launch(waiting, {".", "--wait", "--json"});
        QVERIFY(waiting.waitForFinished(60'000));
        QCOMPARE(QJsonDocument::fromJson(waiting.readAllStandardOutput())["body"], "Late.");

        launch(waiting, {".", "--wait"});
        awaitWaiting(waiting);
        window.kill();
        window.waitForFinished();
        QVERIFY(waiting.waitForFinished(60'000));
        QCOMPARE(waiting.exitCode(), 1);
        VERIFY_CONTAINS(waiting.readAllStandardError(), "closed without being submitted");
    }

    void closingTheTabEndsTheWait()
    {
        Driver app(m_home->services());
        const QPointer connection = new QObject;
        app.window().openAwaited(m_repo->path(), connection);
        app.settle();
        VERIFY_CONTAINS(app.text(), "A program waits for your review");
        press("Ctrl+W");
        EVENTUALLY(!connection);
    }

    void aFolderOutsideGitIsRefusedAtOnce()
    {
        for (const QStringList &arguments : {QStringList{m_home->path()}, {m_home->path(), "--wait"}}) {
            QProcess program;
            launch(program, arguments);
            QVERIFY(program.waitForFinished(60'000));
            QCOMPARE(program.exitCode(), 1);
            VERIFY_CONTAINS(program.readAllStandardError(), "is not in a git checkout");
        }
    }
};

PROOFDECK_TEST(TestLocalReview)
#include "tst_localreview.moc"
