#include "app/review/account/ownership.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/gitea.h"
#include "views/markdown/markdownview.h"

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

#include <csignal>

using namespace proofdeck;

/// Run by `TestWriting` in a process of its own, which it ends as `kill -9` would, straight after a keystroke.
class TestTypeAndDie : public QObject
{
    Q_OBJECT

private slots:
    void typeAndDie()
    {
        const QStringList given = qEnvironmentVariable("TYPE_AND_DIE").split('\n');
        const Driver app(servicesUnder(given[0], QUrl(given[1]), given[2]), given[3]);
        press("Ctrl+M");
        type("for the conversation");
        press("Ctrl+Shift+Return");
        type("for the summary");
        press("Esc Ctrl+2 n c");
        type("for the line");
        std::raise(SIGKILL);
    }
};

class TestWriting : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    TestPull m_pull;
    std::unique_ptr<QTemporaryDir> m_home;

    Services bob() { return servicesUnder(m_home->path(), m_gitea.server(), m_gitea.token("bob")); }

private slots:
    void init()
    {
        m_home = std::make_unique<QTemporaryDir>();
        m_pull = m_gitea.openPull({{"a.txt", Gitea::sampleChange()}, {"long.txt", numberedLines(1, 600)}});
    }

    void everyKeystrokeSurvivesKill()
    {
        QProcess doomed;
        qputenv("TYPE_AND_DIE",
                QStringList{m_home->path(), m_gitea.server().toString(), m_gitea.token("bob"), m_pull.link()}
                    .join('\n')
                    .toUtf8());
        doomed.start(QCoreApplication::applicationFilePath(), {"typeanddie"});
        QVERIFY(doomed.waitForFinished(120'000));
        QCOMPARE(doomed.exitCode(), SIGKILL);

        const Driver app(bob());
        VERIFY_CONTAINS(app.text(), "for the line");
        press("Ctrl+M");
        VERIFY_CONTAINS(app.text(), "for the conversation");
        press("Ctrl+Shift+Return");
        VERIFY_CONTAINS(app.text(), "for the summary");
    }

    void aHalfWrittenCommentOutlastsScrollingLayoutAndRefresh()
    {
        const Driver app(bob(), m_pull.link());
        press("n j c");
        type("half");
        auto *view = app.find<DiffView>();
        view->verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
        type(" written");
        EVENTUALLY(app.find<QPlainTextEdit>()->visibleRegion().boundingRect().height() > 20);

        m_gitea.webComment(m_pull, "carol", "new", 8, "new thread");
        m_gitea.push(m_pull, {{"a.txt", "top\n" + Gitea::sampleChange()}});
        press("F5");
        app.settle();
        type(", still");
        press("Esc End u w Home x x Ctrl+1 Ctrl+2 } } c");
        type(" here");
        press("Ctrl+Return");
        const QList<PlacedComment> comments = placedComments(app.draft(), app.page().document().editor.placements());
        QCOMPARE(comments.size(), 1);
        QCOMPARE(comments[0].comment.body, "half written, still here");
        QCOMPARE(comments[0].placement.range.text(), "a.txt, line 11");
    }

    void aRefreshDoesNotMoveTheReader()
    {
        const Driver app(bob(), m_pull.link());
        press("] PgDown PgDown");
        auto *view = app.find<DiffView>();
        const auto top = [&] { return view->model().index(view->rowAt(100)).data().toString(); };
        const QString before = top();
        m_gitea.webComment(m_pull, "carol", "new", 10, "above");
        press("F5");
        app.settle();
        QCOMPARE(top(), before);
        m_gitea.push(m_pull, {{"b.txt", "all new\n"}});
        press("F5");
        app.settle();
        QCOMPARE(top(), before);
    }

    void anEmptyComposerLeavesNothingAndAPreviewRenders()
    {
        const Driver app(bob(), m_pull.link());
        press("n c Esc");
        QCOMPARE(app.draft(), ReviewDraft());
        press("c");
        type("**bold** vector<T>");
        press("Ctrl+Shift+P");
        QCOMPARE(app.find<MarkdownView>()->toPlainText(), "bold vector<T>");
        press("Ctrl+Return");
        QCOMPARE(app.draft().comments.size(), 1);
        press("Del");
        QCOMPARE(app.draft(), ReviewDraft());
    }

    void anEmptyComposerDoesNotOutliveItsWindow()
    {
        {
            const Driver app(bob(), m_pull.link());
            press("n c");
            type("Kept.");
            press("Esc j j c");
            QCOMPARE(app.draft().comments.size(), 2);
        }
        const Driver app(bob(), m_pull.link());
        QCOMPARE(app.draft().comments.size(), 1);
        QCOMPARE(app.draft().writtenComments().first().body, "Kept.");
    }

    void fencedCodeIsTypedInTheCodeFont()
    {
        const Driver app(bob(), m_pull.link());
        press("n c");
        auto *editor = app.find<QPlainTextEdit>();
        editor->insertPlainText("```a``` b\n````md\n```\ncode\n````\nafter");
        QStringList inCodeFont;
        for (QTextBlock line = editor->document()->begin(); line.isValid(); line = line.next()) {
            if (line.layout()->formats().value(0).format.fontFamilies() == QStringList{codeFont().family()})
                inCodeFont.append(line.text());
        }
        QCOMPARE(inCodeFont, (QStringList{"````md", "```", "code", "````"}));
    }

    void replyEditAndDeleteByKeys()
    {
        m_gitea.webComment(m_pull, "carol", "new", 10, "question");
        const Driver app(bob(), m_pull.link());
        press("} r");
        type("answer");
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT | a.txt new 10: answer"});
        QVERIFY(!app.find<QPlainTextEdit>());

        press("Tab Tab Space e");
        type(", edited");
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT | a.txt new 10: answer, edited"});
        VERIFY_CONTAINS(app.text(), "answer, edited");

        press("Tab Tab Space d Tab Return");
        EVENTUALLY(!app.text().contains("answer"));
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT"});
    }

    void aFailedCommentStaysInItsComposer()
    {
        const Driver app(bob(), m_pull.link());
        m_gitea.fault("POST", "/comments$", "answer");
        press("Ctrl+M");
        type("hello");
        press("Ctrl+Return");
        app.settle();
        VERIFY_CONTAINS(app.text(), "HTTP 500");
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.comments(m_pull), QStringList{"hello"});
        QCOMPARE(app.find<QPlainTextEdit>()->toPlainText(), "");
    }

    void textThatTheStoreRefusesIsReportedAndKept()
    {
        const Services services = bob();
        const Driver app(services, m_pull.link());
        press("n c");
        must(services.database->run("PRAGMA query_only = ON"));
        type("precious");
        VERIFY_CONTAINS(app.text(), "is not being saved");
        press("Ctrl+W");
        VERIFY_CONTAINS(app.text(), "could not be saved");
        press("F5");
        app.settle();
        must(services.database->run("PRAGMA query_only = OFF"));
        type("!");
        QCOMPARE(must(draftStore(services, m_pull.ref).load()).writtenComments().first().body, "precious!");
    }

    void aSecondCloseGivesUpTextThatCannotBeSaved()
    {
        const Services services = bob();
        Driver app(services, m_pull.link());
        press("n c");
        must(services.database->run("PRAGMA query_only = ON"));
        type("precious");
        QVERIFY(!app.window().close());
        VERIFY_CONTAINS(app.text(), "close again to lose it");
        QVERIFY(app.window().close());
    }

    void whatAnotherProgramStoredIsNotTypedOver()
    {
        const Driver app(bob(), m_pull.link());
        press("Ctrl+M");
        type("one");
        must(draftStore(bob(), m_pull.ref).setText(conversationSlot, "one two"));
        app.page().wake();
        type(" three");
        QCOMPARE(app.draft().texts.value(conversationSlot), "one two three");
    }

    void keysAfterCAreTextWhileTheServerIsSilent_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<LineRange>("place");
        QTest::newRow("in a commit") << ">" << LineRange{"a.txt", Side::Old, 10, 10};
        QTest::newRow("on a removed line since the review") << "d" << LineRange{"a.txt", Side::Old, 5, 5};
    }

    void keysAfterCAreTextWhileTheServerIsSilent()
    {
        QFETCH(QString, keys);
        QFETCH(LineRange, place);
        m_gitea.webReview(m_pull, "bob");
        m_gitea.push(m_pull, {{"a.txt", Gitea::sampleChange().remove("line 5\n")}});
        const Driver app(bob(), m_pull.link());
        press(keys);
        app.settle();

        m_gitea.fault("GET", "/raw/", "hold", {{"count", 100}});
        press("Home n c");
        type("check ] next case");
        QCOMPARE(app.draft().writtenComments().value(0).body, "check ] next case");
        m_gitea.call("release");
        EVENTUALLY(app.page().document().editor.placements().size() == 1);
        type(" too");
        const QList<PlacedComment> placed = placedComments(app.draft(), app.page().document().editor.placements());
        QCOMPARE(placed.size(), 1);
        QCOMPARE(placed.first().comment.body, "check ] next case too");
        QCOMPARE(placed.first().placement, (Placement{place, Placement::Fit::InHunk}));
    }

    void whatArrivesWhileTypingLeavesTheComposerAlone_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("route");
        QTest::newRow("a comparison") << "d" << "/info/refs";
        QTest::newRow("a push") << "F5" << "/timeline";
    }

    void whatArrivesWhileTypingLeavesTheComposerAlone()
    {
        QFETCH(QString, keys);
        QFETCH(QString, route);
        m_gitea.webReview(m_pull, "bob");
        m_gitea.push(m_pull, {{"c.txt", "new\n"}});
        const Driver app(bob(), m_pull.link());
        m_gitea.push(m_pull, {{"a.txt", numberedLines(1, 60)}});

        m_gitea.fault("GET", route, "hold");
        press(keys + " n c");
        type("one");
        m_gitea.call("release");
        app.settle();
        type(" comment");
        QCOMPARE(app.draft().comments.size(), 1);
        QCOMPARE(app.draft().writtenComments().first().body, "one comment");
    }

    void theConversationTakesTextBeforeItHasLoaded()
    {
        Driver app(bob());
        m_gitea.fault("GET", m_pull.route() + '$', "hold");
        app.window().open(m_pull.link());
        press("Ctrl+M");
        type("early");
        m_gitea.call("release");
        app.settle();
        type(" bird");
        QCOMPARE(app.draft().texts.value(conversationSlot), "early bird");
    }

    void aKeystrokeKeepsWhatAnotherWindowHasJustTyped()
    {
        const Driver app(bob(), m_pull.link());
        press("Ctrl+M");
        type("one");
        QWidget *editor = QApplication::focusWidget();
        must(draftStore(bob(), m_pull.ref).setText(conversationSlot, "zero one"));
        // With no turn of the event loop, in which the window would hear of it.
        QKeyEvent key(QEvent::KeyPress, Qt::Key_Exclam, Qt::NoModifier, "!");
        QCoreApplication::sendEvent(editor, &key);
        type(" two");
        QCOMPARE(must(draftStore(bob(), m_pull.ref).load()).texts.value(conversationSlot), "zero one! two");
    }

    void aComposerFollowsAnotherWindowAndKeepsItsCursor()
    {
        const Driver app(bob(), m_pull.link());
        press("Ctrl+M");
        type("one three");
        press("Ctrl+Left");
        must(draftStore(bob(), m_pull.ref).setText(conversationSlot, "zero one three"));
        EVENTUALLY(app.text().contains("zero one three"));
        type("two ");
        QCOMPARE(app.draft().texts.value(conversationSlot), "zero one two three");
    }

    void windowAndCommandLineWriteOneDraftTogether()
    {
        const AgentHome home(m_gitea);
        const Driver app(home.services(), m_pull.link());
        press("n c");
        std::array<QProcess, 3> programs;
        for (QProcess &program : programs)
            startCli(program, home.environment,
                     {"draft", "add", m_pull.link(), "--path", "a.txt", "--line", "11", "--body", "other"});
        QString typed;
        for (QProcess &program : programs) {
            do {
                type("x");
                typed += 'x';
            } while (!program.waitForFinished(20) && program.state() != QProcess::NotRunning);
            QCOMPARE(program.exitCode(), 0);
        }
        press("Ctrl+Return");
        app.page().wake();
        app.settle();
        QStringList bodies;
        for (const DraftComment &comment : app.draft().writtenComments())
            bodies.append(comment.body);
        QCOMPARE(bodies, QStringList({typed, "other", "other", "other"}));
    }

    void expandedContextTakesACommentForTheSummary()
    {
        const Driver app(bob(), m_pull.link());
        press("n e");
        EVENTUALLY(app.page().document().rows.diff().files()[0]->indexOf(Side::New, 1) == 0);
        press("Home j c");
        VERIFY_CONTAINS(app.text(), "line 1 Goes in the summary");
    }
};

PROOFDECK_TEST(TestTypeAndDie)
PROOFDECK_TEST(TestWriting)
#include "tst_writing.moc"
