#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "views/widgets/picklist.h"

using namespace proofdeck;

/// The changes since a review, between versions and of one commit, over histories that real git rewrote.
class TestSecondLook : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;

    /// In the form of `Driver::changes`.
    QStringList changesByCli(const TestPull &pull) const
    {
        const CliRun run = m_home->cli({"show", pull.link(), "--since-review", "--json"});
        QStringList files = run.status == 0 ? QStringList() : QStringList{run.error};
        for (const QJsonValue file : run.json()["files"].toArray()) {
            QString &text =
                files.emplace_back(file["status"] == "renamed" ? file["old_path"].toString() + '>' : QString());
            text += file["path"].toString();
            for (const QJsonValue hunk : file["hunks"].toArray()) {
                for (const QJsonValue line : hunk["lines"].toArray()) {
                    if (line["kind"] != "context")
                        text += (line["kind"] == "added" ? " +" : " -") + line["text"].toString();
                }
            }
        }
        return files;
    }

    static void goTo(const Driver &app, const QString &line)
    {
        press("Home");
        for (int step = 0; step < 60 && app.cursorText() != line; ++step)
            press("j");
        QCOMPARE(app.cursorText(), line);
    }

    static void write(const Driver &app, const QString &line, const QString &text)
    {
        goTo(app, line);
        press("c");
        EVENTUALLY(qobject_cast<QPlainTextEdit *>(QApplication::focusWidget()));
        type(text);
        press("Ctrl+Return");
        VERIFY_CONTAINS(app.text(), text);
    }

private slots:
    void init() { m_home = std::make_unique<AgentHome>(m_gitea); }

    void showsOnlyWhatTheAuthorChanged_data()
    {
        QTest::addColumn<QStringList>("expected");
        QTest::addColumn<QString>("remark");
        QTest::newRow("push") << QStringList{"push -ten +TEN"} << "What changed since you reviewed";
        QTest::newRow("pure") << QStringList() << "The author changed nothing";
        QTest::newRow("edit") << QStringList{"edit -ten +TEN"} << "What came from the base branch is left out";
        QTest::newRow("conflict") << QStringList{"conflict -<<<<<<< the earlier version -ten -======= -zehn ->>>>>>> "
                                                 "the base branch +ten or zehn"}
                                  << "It conflicted in conflict";
        QTest::newRow("rename") << QStringList{"rename>renamed -ten +TEN"} << "left out";
        QTest::newRow("renamedOnBase") << QStringList() << "The author changed nothing";
        QTest::newRow("merge") << QStringList{"merge -ten +TEN"} << "left out";
    }

    void showsOnlyWhatTheAuthorChanged()
    {
        QFETCH(QStringList, expected);
        QFETCH(QString, remark);
        const QString name = QTest::currentDataTag();
        const auto text = [&](const QString &top, const char *tenth) {
            return top + numberedLines(1, 30).replace("line 10\n", tenth).replace("line", name);
        };
        m_gitea.pushToMain({{name, text("", "line 10\n")}});
        TestPull pull = m_gitea.openPull({{name, text("", "ten\n")}, {name + ".new", "untouched since\n"}});
        m_gitea.webReview(pull, "bob");

        const QString top = name == "push" ? "" : "from the base\n";
        if (name == "renamedOnBase")
            m_gitea.pushToMain({{name, QJsonValue()}, {"elsewhere", text(top, "line 10\n")}});
        else if (name != "push")
            m_gitea.pushToMain(
                {{name, text(top, name == "conflict" ? "zehn\n" : "line 10\n")}, {name + ".base", "base\n"}});
        if (name != "push")
            m_gitea.catchUp(pull, name == "merge" ? "merge" : "rebase",
                            name == "conflict" ? QJsonObject{{name, text(top, "ten or zehn\n")}} : QJsonObject());
        if (name == "rename")
            m_gitea.push(pull, {{name, QJsonValue()}, {"renamed", text(top, "TEN\n")}}, true);
        else if (expected.join("").contains("TEN"))
            m_gitea.push(pull, {{name, text(top, "TEN\n")}}, name == "edit");

        const Driver app(m_home->services(), pull.link());
        VERIFY_CONTAINS(app.text(), "There was a push since your last review");
        press("d");
        app.settle();
        QCOMPARE(app.changes(), expected);
        VERIFY_CONTAINS(app.text(), remark);
        const QTemporaryDir elsewhere;
        m_home->environment.insert("PROOFDECK_HOME", elsewhere.path());
        QCOMPARE(changesByCli(pull), expected);
        press("d");
        QCOMPARE(app.changes().size(), 2);
    }

    void aReplyIsNoReview()
    {
        TestPull pull = m_gitea.openPull();
        const qint64 thread = m_gitea.webComment(pull, "carol", "new", 10, "Why?");
        const auto reply = [&] {
            return m_home->cli({"comment", pull.link(), "--reply-to", QString::number(thread), "--body", "Hm"}).status;
        };
        QCOMPARE(reply(), 0);
        const Driver app(m_home->services(), pull.link());
        press("d");
        VERIFY_CONTAINS(app.text(), "You have not reviewed");
        VERIFY_CONTAINS(changesByCli(pull).join(""), "You have not reviewed");

        m_gitea.webComment(pull, "bob", "new", 11, "A thread of my own");
        QCOMPARE(changesByCli(pull), QStringList());
        m_gitea.push(pull, {{"a.txt", "top\n" + Gitea::sampleChange()}});
        QCOMPARE(reply(), 0);
        m_gitea.call("line_comment",
                     {{"repo", "alice/code"},
                      {"number", pull.ref.number},
                      {"user", "bob"},
                      {"body", "Hm?"},
                      {"reply_to", thread}});
        m_gitea.push(pull, {{"a.txt", "top\n" + Gitea::sampleChange().replace("ten\n", "TEN\n")}});
        press("F5");
        app.settle();
        press("d");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"a.txt +top -ten +TEN"});
    }

    void namesAConflictThatLeavesNoMarkers()
    {
        m_gitea.pushToMain({{"doomed.txt", "old\n"}});
        TestPull pull = m_gitea.openPull({{"doomed.txt", "mine\n"}});
        m_gitea.webReview(pull, "bob");
        m_gitea.pushToMain({{"doomed.txt", QJsonValue()}});
        m_gitea.catchUp(pull, "merge", {{"doomed.txt", "mine\n"}});
        VERIFY_CONTAINS(m_home->cli({"show", pull.link(), "--since-review"}).out,
                        "kept their own version of doomed.txt");
    }

    void saysSoWhenTheReviewedCommitIsGone()
    {
        TestPull pull = m_gitea.openPull({{"gone.txt", "first\n"}});
        m_gitea.webReview(pull, "bob");
        const QString message = QString("The commit that you reviewed, %1, is gone").arg(shortCommit(pull.head));
        m_gitea.push(pull, {{"gone.txt", "second\n"}}, true);
        m_gitea.call("collect_garbage", {{"repo", "alice/code"}});
        const Driver app(m_home->services(), pull.link());
        press("d");
        app.settle();
        VERIFY_CONTAINS(app.text(), message);
        QCOMPARE(app.changes(), QStringList{"gone.txt +second"});
        VERIFY_CONTAINS(changesByCli(pull).join(""), message);
    }

    void comparesAnyTwoVersions()
    {
        TestPull pull = m_gitea.openPull({{"v.txt", "one\n"}});
        const Driver app(m_home->services(), pull.link());
        // With a force-push Gitea forgets the pushes before, so the first version is known only from having seen it.
        for (const char *text : {"two\n", "three\n"})
            m_gitea.push(pull, {{"v.txt", text}}, true);
        m_gitea.push(pull, {{"v.txt", "four\n"}});
        press("F5");
        app.settle();
        press("Shift+D");
        type("between");
        press("Return Down Down Return Down Return");
        app.settle();
        QCOMPARE(app.changes(), QStringList{"v.txt -one +three"});
        press("Shift+D");
        VERIFY_CONTAINS(app.find<PickList>()->currentIndex().data().toString(), "Between two versions");
    }

    void commentsInACommitLandOnThePullRequestsLines()
    {
        TestPull pull = m_gitea.openPull();
        m_gitea.webComment(pull, "carol", "new", 10, "Carol's thread");
        m_gitea.push(
            pull,
            {{"a.txt", "top\nmore\n" + Gitea::sampleChange().replace("ten and a half", "half").remove("line 50\n")}});
        const Driver app(m_home->services(), pull.link());
        press(">");
        app.settle();
        VERIFY_CONTAINS(app.text(), "Commit 1 of 2");
        VERIFY_CONTAINS(app.text(), "Carol's thread");
        QCOMPARE(app.changes(), QStringList{"a.txt -line 10 +ten +ten and a half -line 40"});
        write(app, "+ten", "Moved down");
        goTo(app, "+ten and a half");
        press("c");
        EVENTUALLY(app.text().contains("was changed by a later commit"));
        press("Escape");

        press(">");
        app.settle();
        VERIFY_CONTAINS(app.text(), "Commit 2 of 2");
        QVERIFY(!app.text().contains("viewed"));
        write(app, "-line 50", "Of the base");
        write(app, "+half", "At the head");
        goTo(app, "-ten and a half");
        press("c");
        EVENTUALLY(app.text().contains("came and went within the change"));
        press("Escape");
        press("Ctrl+Shift+Return");
        app.settle();
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(
            m_gitea.reviews(pull),
            QStringList{"COMMENT | a.txt new 12: Moved down | a.txt old 50: Of the base | a.txt new 13: At the head"});
        press("Ctrl+3 Home Return");
        app.settle();
        VERIFY_CONTAINS(app.text(), "Commit 1 of 2");
    }

    void commentsSinceAReviewLandThereTooAfterARebase()
    {
        m_gitea.pushToMain({{"r.txt", numberedLines(1, 40)}});
        TestPull pull = m_gitea.openPull({{"r.txt", numberedLines(1, 40).replace("line 10\n", "a\nb\nc\n")}});
        m_gitea.webReview(pull, "bob");
        m_gitea.pushToMain({{"r.txt", "top\n" + numberedLines(1, 40)}});
        m_gitea.catchUp(pull, "rebase");
        m_gitea.push(
            pull,
            {{"r.txt", "top\n" + numberedLines(1, 40).replace("line 10\n", "a\nb\nc\n").replace("line 30", "thirty")}},
            true);
        const Driver app(m_home->services(), pull.link());
        app.click("Show what changed (d)");
        app.settle();
        write(app, "-line 30", "Old");
        write(app, "+thirty", "New");
        press("Ctrl+Shift+Return");
        app.settle();
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(pull).last(), "COMMENT | r.txt old 31: Old | r.txt new 33: New");
    }
};

PROOFDECK_TEST(TestSecondLook)
#include "tst_secondlook.moc"
