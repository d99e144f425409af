#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/gitrepo.h"
#include "tests/support/watchedrepo.h"
#include "views/checks/logview.h"
#include "views/review/checklistcard.h"
#include "views/review/mergedialog.h"

using namespace proofdeck;

/// From the inbox to the merge in the real window, on the real server.
class TestFinishing : public QObject
{
    Q_OBJECT

    Gitea m_gitea{{{"actions", true}}};
    std::unique_ptr<AgentHome> m_home;
    int m_changes = 0;

    /// On a file of its own, since merges change the base.
    TestPull openPull(const QString &base = "main")
    {
        const QJsonValue pull = m_gitea.call("pull",
                                             {{"repo", "alice/code"},
                                              {"base", base},
                                              {"title", QString("Change %1").arg(++m_changes)},
                                              {"files", QJsonObject{{file(), numberedLines(1, 20)}}}});
        return {{{m_gitea.server(), "alice", "code"}, pull["number"].toInt()},
                pull["branch"].toString(),
                pull["head"].toString()};
    }

    [[nodiscard]] QString file() const { return QString("change%1.c").arg(m_changes); }

    QJsonValue act(const QString &operation, const TestPull &pull, QJsonObject arguments = {})
    {
        arguments.insert("repo", "alice/code");
        arguments.insert("number", pull.ref.number);
        return m_gitea.call(operation, arguments);
    }

    void job(const TestPull &pull, const QString &state, const QStringList &log)
    {
        act("job", pull, {{"state", state}, {"log", QJsonArray::fromStringList(log)}});
    }

    QJsonValue commentOn(const TestPull &pull, int line, const QString &body, const QString &user = "bob")
    {
        return act("line_comment", pull, {{"user", user}, {"path", file()}, {"line", line}, {"body", body}})["id"];
    }

    static void pressAndSettle(const Driver &app, const QString &keys)
    {
        press(keys);
        app.settle();
    }

    static QStringList checklist(const Driver &app)
    {
        QMap<int, QString> byTop;
        for (const ChecklistCard *card : app.page().findChildren<ChecklistCard *>()) {
            if (card->isVisible())
                byTop.insert(card->y(), card->accessibleName().section(", ", 1));
        }
        return byTop.values();
    }

private slots:
    void initTestCase() { m_gitea.call("workflow", {{"repo", "alice/code"}}); }
    void init() { m_home = std::make_unique<AgentHome>(m_gitea); }

    void fromTheInboxToTheMergeByKeyboard()
    {
        TestPull pull = openPull();
        act("request_review", pull, {{"user", "alice"}, {"reviewer", "bob"}});
        job(pull, "failure",
            QStringList{"::group::Set up", "hidden", "::endgroup::"} + numberedLines(1, 200).split('\n')
                + QStringList{"/workspace/alice/code/" + file() + ":5:1: error: five is <b>wrong</b>",
                              "make: *** Error 1"});
        const Driver app(m_home->services());
        pressAndSettle(app, "Return");
        VERIFY_CONTAINS(app.text(), "five is <b>wrong</b>");
        VERIFY_CONTAINS(app.text(), "waits for you");

        pressAndSettle(app, "Ctrl+5");
        const LogView *log = app.find<LogView>();
        QCOMPARE(log->cursorLine(), 204);
        QVERIFY(log->visibleTexts().contains("make: *** Error 1"));
        press("Return K");
        QCOMPARE(app.cursorText(), "+line 5");
        press("C");
        type("Fix this.");
        press("Ctrl+Return J J J J J J J J C");
        type("And this.");
        pressAndSettle(app, "Ctrl+Return Ctrl+Shift+Return Alt+R");
        type("Two things.");
        pressAndSettle(app, "Ctrl+Return");
        QCOMPARE(m_gitea.reviews(pull).last().count(file()), 2);

        m_gitea.pushToMain({{"b.txt", "moved on\n"}});
        m_gitea.catchUp(pull, "rebase");
        // A busy Gitea would otherwise start the runs of both pushes on the second head.
        job(pull, "success", {"Built"});
        m_gitea.push(pull, {{file(), numberedLines(1, 20).replace("line 5\n", "five\n")}}, true);
        job(pull, "success", {"Built"});
        pressAndSettle(app, "F5");
        QVERIFY(!app.text().contains("five is"));
        pressAndSettle(app, "Ctrl+6");
        QCOMPARE(checklist(app).size(), 2);
        VERIFY_CONTAINS(checklist(app).first(), "Code unchanged, No answer");
        QCOMPARE(checklist(app).last(), "line 5: Code changed, No answer");

        press("R");
        type("Never mind.");
        pressAndSettle(app, "Ctrl+Return");
        pressAndSettle(app, "V Ctrl+Shift+Return");
        VERIFY_CONTAINS(app.text(), "Before you do: 1 thread is open, 1 file is not viewed.");
        press("Escape V");
        VERIFY_CONTAINS(app.text(), "All threads are done.");
        pressAndSettle(app, "Ctrl+2 V Ctrl+Shift+Return Alt+A");
        QVERIFY(!app.text().contains("Before you do"));
        pressAndSettle(app, "Ctrl+Return");

        pressAndSettle(app, "Ctrl+Shift+L");
        press("Alt+M Alt+D Ctrl+A");
        type("Count to twenty");
        pressAndSettle(app, "Ctrl+Return");
        const QJsonValue tip = m_gitea.call("git_show", {{"repo", "alice/code"}, {"branch", "main"}});
        VERIFY_CONTAINS(app.text(), "Merged as " + shortCommit(tip["sha"].toString()));
        QCOMPARE(tip["message"].toString().section('\n', 0, 0), "Count to twenty");
        QCOMPARE(tip["parents"].toArray().size(), 1);
        QCOMPARE(act("pull_state", pull)["branch_exists"], false);
        QVERIFY(app.draft().texts.isEmpty());
    }

    void followsARunningJobAndSearchesItsFoldedGroups()
    {
        const TestPull pull = openPull();
        job(pull, "running", {"::group::Set up", "a Needle", "::endgroup::", "Compiling"});
        const Driver app(m_home->services(), pull.link());
        pressAndSettle(app, "Ctrl+5");
        const LogView *log = app.find<LogView>();
        QCOMPARE(log->visibleTexts(), QStringList({"Set up", "Compiling"}));
        job(pull, "running", {"Linking"});
        EVENTUALLY(log->visibleTexts().contains("Linking"));

        press("Ctrl+F");
        type("needle");
        EVENTUALLY(log->cursorLine() == 1);
        QVERIFY(log->visibleTexts().contains("a Needle"));

        job(pull, "failure", {"b.txt:1:1: error: in a file that did not change"});
        EVENTUALLY(app.text().contains("1 check failed"));
        pressAndSettle(app, "Escape Ctrl+2");
        app.goToFile(file());
        EVENTUALLY(app.changes().join(' ').contains("b.txt"));
    }

    void aMarkOutlastsARestartUntilThereIsAnAnswer()
    {
        const TestPull pull = openPull();
        const QJsonValue own = commentOn(pull, 3, "Why?");
        commentOn(pull, 9, "Not Bob's", "carol");
        {
            const Driver app(m_home->services(), pull.link());
            pressAndSettle(app, "Ctrl+6");
            QCOMPARE(checklist(app).size(), 1);
            press("V E");
            VERIFY_CONTAINS(app.text(), "1 of 2 done");
        }
        const Driver app(m_home->services(), pull.link());
        pressAndSettle(app, "Ctrl+2");
        VERIFY_CONTAINS(app.text(), "Done");
        pressAndSettle(app, "Ctrl+6");
        VERIFY_CONTAINS(app.text(), "All threads are done.");
        act("line_comment", pull, {{"user", "alice"}, {"reply_to", own}, {"body", "Because."}});
        pressAndSettle(app, "F5");
        VERIFY_CONTAINS(app.text(), "0 of ");
        QVERIFY(checklist(app).contains("line 3: Code unchanged, Answered"));
    }

    void raisesAgainAndGetsAnOpinionThatTicksNothing()
    {
        TestPull pull = openPull();
        commentOn(pull, 3, "Spell it out.");
        commentOn(pull, 9, "This too.");
        m_gitea.push(pull, {{file(), "top\n" + numberedLines(1, 20).replace("line 3\n", "three\n")}});
        m_home->script("[[{'say': 'Yes, it is.'}]]");
        const Driver app(m_home->services(), pull.link());
        pressAndSettle(app, "Ctrl+6");
        press("Alt+Shift+O");
        const Questions &questions = app.page().document().cards.questions();
        EVENTUALLY(questions.entries().size() == 2 && !questions.entries().last().isAnswering
                   && !questions.entries().last().exchanges.value(0).answer.isEmpty());
        VERIFY_CONTAINS(app.text(), "the agent's opinion");
        VERIFY_CONTAINS(app.text(), "0 of 2 done");
        const QString seed = m_home->events("prompt").last()["text"].toString();
        VERIFY_CONTAINS(seed, "bob wrote:\nSpell it out.");
        VERIFY_CONTAINS(seed, "-line 3\n+three");

        press("C");
        type("Still.");
        const DraftComment raised = app.draft().writtenComments().first();
        QCOMPARE(raised.body, "> This too.\n\nStill.");
        QCOMPARE(raised.anchor.range, (LineRange{file(), Side::New, 10, 10}));
        QCOMPARE(m_gitea.comments(pull), QStringList());
    }

    void theChecklistWorksForRounds()
    {
        const WorkingRepo repo;
        const Driver app(m_home->services(), repo.path());
        app.diff().showLine(0, Side::New, 10);
        press("C");
        type("Use digits.");
        press("Ctrl+Return Ctrl+Shift+Return Alt+R Ctrl+Return");
        EVENTUALLY(app.page().document().snapshot->threads.size() == 1);
        pressAndSettle(app, "Ctrl+6");
        QCOMPARE(checklist(app), QStringList{"line 10: Code unchanged"});
        repo.write("a.txt", readFile(repo.path("a.txt")).replace("ten\n", "10\n").toUtf8());
        EVENTUALLY(checklist(app) == QStringList{"line 10: Code changed"});
        press("V");
        VERIFY_CONTAINS(app.text(), "All threads are done.");
    }

    void editsAppliesAndWalksAStack()
    {
        const TestPull lower = openPull();
        commentOn(lower, 2, "```suggestion\ntwo\n```", "carol");
        const QString lowerFile = file();
        const TestPull upper = openPull(lower.branch);
        const Driver app(m_home->services(), upper.link());
        VERIFY_CONTAINS(app.text(), "2 of 2 in a stack");
        pressAndSettle(app, "Alt+Down");
        QCOMPARE(app.page().target(), lower.ref.key());

        press("F2 Ctrl+A");
        type("Renamed");
        pressAndSettle(app, "Return");
        pressAndSettle(app, "@");
        type("carol");
        pressAndSettle(app, "Return");
        app.trigger("Mark as Draft");
        app.settle();
        VERIFY_CONTAINS(app.text(), "WIP: Renamed");
        VERIFY_CONTAINS(app.text(), "waits for carol");
        press("Shift+F2");
        type("By a colleague");
        pressAndSettle(app, "Ctrl+Return");
        QCOMPARE(act("pull_state", lower)["body"], "By a colleague");

        pressAndSettle(app, "Ctrl+2 Shift+S Ctrl+Return");
        VERIFY_CONTAINS(app.changes().join(' '), "+line 1 +two +line 3");

        m_gitea.pushToMain({{lowerFile, "another\n"}});
        pressAndSettle(app, "F5");
        VERIFY_CONTAINS(app.text(), "Draft Conflicts");
        VERIFY_CONTAINS(app.text(), "behind");
        pressAndSettle(app, "Ctrl+Shift+L Ctrl+Return");
        VERIFY_CONTAINS(app.text(), "It conflicts with main in " + lowerFile);
        QVERIFY(app.find<MergeDialog>());
    }

    void aPushEndsTheWaitAndTheDialog()
    {
        TestPull pull = openPull();
        job(pull, "running", {"Compiling"});
        const Driver app(m_home->services(), pull.link());
        pressAndSettle(app, "Ctrl+Shift+L");
        pressAndSettle(app, "Alt+W");
        m_gitea.push(pull, {{file(), "unseen\n"}});
        EVENTUALLY(app.text().contains("It was not merged."));
        app.settle();
        VERIFY_CONTAINS(app.text(), "It was not merged.");

        pressAndSettle(app, "F5");
        m_gitea.push(pull, {{file(), "unseen too\n"}});
        pressAndSettle(app, "Ctrl+Shift+L");
        pressAndSettle(app, "Ctrl+Return");
        VERIFY_CONTAINS(app.text(), "There is a newer version");
        QCOMPARE(act("pull_state", pull)["state"], "open");
    }

    void aMergeThatWaitsGoesOnAfterARestart()
    {
        const TestPull pull = openPull();
        job(pull, "running", {"Compiling"});
        {
            const Driver app(m_home->services(), pull.link());
            pressAndSettle(app, "Ctrl+Shift+L");
            pressAndSettle(app, "Alt+W");
            VERIFY_CONTAINS(app.text(), "Merges when its checks pass");
        }
        QCOMPARE(act("pull_state", pull)["state"], "open");
        const Driver app(m_home->services(), pull.link());
        job(pull, "success", {"Built"});
        EVENTUALLY(app.text().contains("Merged as"));
        QCOMPARE(act("pull_state", pull)["state"], "merged");
    }
};

PROOFDECK_TEST(TestFinishing)
#include "tst_finishing.moc"
