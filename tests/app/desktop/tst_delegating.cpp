#include "app/review/settingsfile.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"

using namespace proofdeck;

/// Handing a review, an issue or failed checks to the stand-in agent, in the real window.
class TestDelegating : public QObject
{
    Q_OBJECT

    Gitea m_gitea;

    static bool isIn(Driver &app, Run::State state)
    {
        const Run *run = app.agent().runs().current();
        return run && run->state == state;
    }

private slots:
    void aReviewGoesFromTheSubmitDialogToTheChecklist()
    {
        AgentHome home(m_gitea);
        const TestPull pull = m_gitea.openPull();
        const qint64 fixed = m_gitea.webComment(pull, "bob", "new", 10, "Capitals, please");
        const qint64 claimed = m_gitea.webComment(pull, "bob", "new", 41, "And here");
        m_gitea.webComment(pull, "bob", "new", 8, "Forgotten");
        home.script("[[{'bash': 'sed -i s/^ten$/TEN/ a.txt'}," + answering(fixed, "fixed", "Now in capitals.") + ','
                    + answering(claimed, "fixed", "This too.") + "]]");
        Driver app(home.services(), pull.link());
        press("Ctrl+Shift+Return");
        type("Three things.");
        press("Alt+R Alt+G Ctrl+Return");
        EVENTUALLY(app.find<AgentPanel>());
        app.awaitSeed();
        VERIFY_CONTAINS(app.find<AgentPanel>()->text(), "`bob` requested changes, and wrote:");
        press("Ctrl+Return");
        EVENTUALLY(app.find<ApprovalPane>());
        for (const char *part : {"bob: Capitals, please", "bob: Forgotten", "did not answer this thread"})
            VERIFY_CONTAINS(app.text(), part);
        QCOMPARE(app.text().count("nothing changed at this place"), 1);
        VERIFY_CONTAINS(app.find<ChangeView>()->accessibleName(), "-ten\n+TEN");
        app.click("Publish");
        EVENTUALLY(isIn(app, Run::State::Published));
        app.click("Open the checklist");
        EVENTUALLY(app.text().contains("0 of 3 done"));
        app.settle();
        press("J J");
        EVENTUALLY(app.text().contains("Now in capitals.") && app.text().contains("Code changed"));
    }

    void anIssueBecomesAPullRequestOnceItIsApproved()
    {
        AgentHome home(m_gitea);
        home.script("[[{'write': 'new.txt', 'content': 'made'}," + replying("It is new.") + "]]");
        const TestPull issue = m_gitea.openIssue("Make it");
        Driver app(home.services(), issue.link());
        app.click("Implement…");
        app.awaitSeed();
        press("Ctrl+Return");
        EVENTUALLY(app.find<ApprovalPane>());
        VERIFY_CONTAINS(app.text(), "Make it\n\nIt is new.");
        QCOMPARE(m_gitea.pullsOfIssue(issue).size(), 0);
        press("Ctrl+4 Tab Tab Ctrl+Home End");
        type(" well");
        press("Ctrl+Return");
        EVENTUALLY(isIn(app, Run::State::Published));
        const TestPull pull = m_gitea.pullsOfIssue(issue).value(0);
        QCOMPARE(m_gitea.api("bob", "GET", pull.route())["title"], "Make it well");

        m_gitea.call("status", {{"repo", "alice/code"}, {"sha", pull.head}, {"name", "lint"}, {"state", "failure"}});
        app.click("Show it");
        EVENTUALLY(app.page().document().snapshot && app.page().document().snapshot->topic.pull);
        app.settle();
        press("Ctrl+5");
        app.click("Fix with agent…");
        app.awaitSeed();
        VERIFY_CONTAINS(app.find<AgentPanel>()->text(), "The check `lint` failed.");
    }

    void preferencesOfferACommandForTheLockFile()
    {
        const AgentHome home(m_gitea);
        m_gitea.pushToMain({{"Cargo.lock", "version = 3\n"}});
        const TestPull issue = m_gitea.openIssue("Build it");
        const Driver app(home.services(), issue.link());
        press("Ctrl+,");
        EVENTUALLY(app.text().contains("has Cargo.lock"));
        QCOMPARE(must(loadSettings(home.services(), issue.ref.repo)).prepare, QStringList());
        app.click("Use this command");
        QCOMPARE(must(loadSettings(home.services(), issue.ref.repo)).prepare.join(' '), "cargo fetch --locked");
    }
};

PROOFDECK_TEST(TestDelegating)

#include "tst_delegating.moc"
