#include "app/review/account/ownership.h"
#include "tests/support/driver.h"
#include "tests/support/gitea.h"

using namespace proofdeck;

/// The real window against a real server, by keys alone.
class TestSubmitting : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    TestPull m_pull;
    std::unique_ptr<QTemporaryDir> m_home;
    std::unique_ptr<Driver> m_app;

    void openAs(const QString &user)
    {
        m_app = std::make_unique<Driver>(servicesUnder(m_home->path(), m_gitea.server(), m_gitea.token(user)));
        press("Ctrl+L");
        type(m_pull.link());
        press("Return");
        m_app->settle();
    }

    static void commentAfter(const QString &moves, const QString &text)
    {
        press(moves + " c");
        type(text);
        press("Ctrl+Return");
    }

    void send() const
    {
        press("Ctrl+Return");
        m_app->settle();
    }

private slots:
    void init()
    {
        m_home = std::make_unique<QTemporaryDir>();
        m_pull = m_gitea.openPull();
    }

    void cleanup() { m_app.reset(); }

    void eachVerdictWithCommentsOnEachKindOfLine_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("state");
        QTest::newRow("approve") << "Alt+A" << "APPROVED";
        QTest::newRow("request changes") << "Alt+R" << "REQUEST_CHANGES";
        QTest::newRow("comment") << "Alt+C" << "COMMENT";
    }

    void eachVerdictWithCommentsOnEachKindOfLine()
    {
        QFETCH(QString, key);
        QFETCH(QString, state);
        openAs("bob");
        commentAfter("n", "removed");
        commentAfter("j", "added");
        commentAfter("j Down", "context");
        commentAfter("j h", "old context");
        commentAfter("l n j Shift+Down Shift+J", "range");
        VERIFY_CONTAINS(m_app->text(), "Review (5)");

        press("Ctrl+Shift+Return");
        type("Summary");
        press(key);
        send();
        QCOMPARE(m_gitea.reviews(m_pull),
                 QStringList{state
                             + " Summary | a.txt old 10: removed | a.txt new 10: added | a.txt new 12: context"
                               " | a.txt old 12: old context | a.txt new 43: _On lines 41–43:_\n\nrange"});
        QVERIFY(!m_app->find<SubmitDialog>());
        QCOMPARE(m_app->draft(), ReviewDraft());
        QCOMPARE(m_app->page().document().snapshot->threads.size(), 5);
        VERIFY_CONTAINS(m_app->text(), "Review submitted");
    }

    void verdictsThatWouldBeRefusedAreDisabledWithTheReason()
    {
        openAs("alice");
        press("Ctrl+Shift+Return Alt+A");
        m_app->settle();
        VERIFY_CONTAINS(m_app->text(), "You cannot approve your own pull request.");
        VERIFY_CONTAINS(m_app->text(), "A review needs a summary or a comment");
        QCOMPARE(m_app->draft().verdict, Verdict::Comment);
        send();
        QVERIFY(m_gitea.reviews(m_pull, "alice").isEmpty());
    }

    void aPushStopsTheReviewAndShowsWhatNoLongerFits_data()
    {
        QTest::addColumn<bool>("whileOpen");
        QTest::newRow("before the dialog opens") << false;
        QTest::newRow("while it is open") << true;
    }

    void aPushStopsTheReviewAndShowsWhatNoLongerFits()
    {
        QFETCH(bool, whileOpen);
        openAs("bob");
        commentAfter("n j", "moves");
        commentAfter("j", "rewritten");
        if (whileOpen) {
            press("Ctrl+Shift+Return");
            m_app->settle();
        }
        m_gitea.push(m_pull, {{"a.txt", "top\n" + Gitea::sampleChange().replace("ten and a half", "eleven")}});
        press(whileOpen ? "Alt+A" : "Ctrl+Shift+Return Alt+A");
        send();
        for (const char *words : {"There was a push while you reviewed", "a.txt, line 11 was line 10",
                                  "Its code changed", "1 comment does not fit"})
            VERIFY_CONTAINS(m_app->text(), words);
        send();
        QVERIFY(m_gitea.reviews(m_pull).isEmpty());

        press("Esc Ctrl+Shift+Return Alt+S");
        VERIFY_CONTAINS(m_app->text(), "The summary as it will be sent");
        send();
        const QString review = m_gitea.reviews(m_pull).join(QString());
        QVERIFY2(review.startsWith("APPROVED On [") && review.endsWith("rewritten | a.txt new 11: moves"),
                 qPrintable(review));
    }

    void aPendingReviewIsShownAndAskedAbout()
    {
        openAs("bob");
        m_gitea.webComment(m_pull, "bob", "new", 11, "from the browser", true);
        press("Ctrl+Shift+Return Alt+A");
        send();
        VERIFY_CONTAINS(m_app->text(), "a.txt, line 11: from the browser");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"PENDING | a.txt new 11: from the browser"});
        press("Alt+P");
        send();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"APPROVED | a.txt new 11: from the browser"});
    }

    void whatChangesAfterTheKeyPressIsNotSentUnasked()
    {
        openAs("bob");
        press("n c");
        type("half a thou");
        m_gitea.fault("GET", "/timeline$", "hold");
        press("Ctrl+Shift+Return Ctrl+Return Alt+A");
        m_gitea.call("release");
        m_app->settle();
        QVERIFY(m_gitea.reviews(m_pull).isEmpty());
        VERIFY_CONTAINS(m_app->text(), "a.txt, old line 10 Unfinished");
    }

    void aFailureKeepsTheDialogAndTheDraft()
    {
        openAs("bob");
        commentAfter("n", "kept");
        m_gitea.fault("POST", "/reviews$", "answer", {{"status", 503}});
        press("Ctrl+Shift+Return");
        send();
        VERIFY_CONTAINS(m_app->find<SubmitDialog>()->banner().message(), "HTTP 503");
        send();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT | a.txt old 10: kept"});
    }

    void closingTheTabDoesNotStopAReviewOnItsWay()
    {
        openAs("bob");
        commentAfter("n", "on its way");
        m_gitea.call("requests");
        m_gitea.fault("POST", "/reviews$", "hold");
        press("Ctrl+Shift+Return Ctrl+Return");
        QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("POST", "/reviews") > 0; }, 60'000));
        press("Esc Ctrl+W");
        VERIFY_CONTAINS(m_app->text(), "still being sent");
        press("Ctrl+W");
        QCOMPARE(m_app->window().tabCount(), 1);
        m_gitea.call("release");
        const Services other = servicesUnder(m_home->path());
        const DraftStore store(other.database, ownKey(other, m_pull.ref, "bob"));

        EVENTUALLY(must(store.load()).comments.isEmpty());
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT | a.txt old 10: on its way"});
    }
};

PROOFDECK_TEST(TestSubmitting)
#include "tst_submitting.moc"
