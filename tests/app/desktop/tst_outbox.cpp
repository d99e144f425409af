#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/snapshotload.h"
#include "app/review/send/outbox.h"
#include "app/review/send/submit.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/gitea.h"
#include "tests/support/manualclock.h"
#include "tests/support/testing.h"

#include <QTest>

using namespace proofdeck;
using namespace std::chrono_literals;

/// A review that was submitted offline is stored, goes without its tab, and can be called back.
class TestOutbox : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    TestPull m_pull;
    std::unique_ptr<AgentHome> m_home;
    std::shared_ptr<ManualClock> m_clock;

    [[nodiscard]] Services services() const
    {
        Services made = m_home->services();
        made.clock = m_clock;
        return made;
    }

    [[nodiscard]] QList<OutboxEntry> outbox() const { return must(listOutbox(m_home->services())); }

    /// Without any text, and then closes the tab.
    void approveOffline(const Driver &app)
    {
        m_gitea.goOffline();
        press("Ctrl+Shift+Return");
        app.settle();
        press("Alt+A Ctrl+Return");
        app.settle();
        press("Ctrl+W");
        app.settle();
        VERIFY_CONTAINS(app.text(), "Do not send");
        QCOMPARE(outbox().size(), 1);
    }

private slots:
    void init()
    {
        m_gitea.call("heal");
        m_home = std::make_unique<AgentHome>(m_gitea);
        m_clock = std::make_shared<ManualClock>();
        m_pull = m_gitea.openPull();
    }

    void goesWithoutItsTab()
    {
        const Driver app(services(), m_pull.link());
        approveOffline(app);
        m_gitea.call("heal");
        m_clock->advance(15s);
        EVENTUALLY(app.text().contains("was sent"));
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"APPROVED"});
        QVERIFY(!app.text().contains("Do not send"));
    }

    void goesOnceAfterARestartThoughTwoProgramsTry()
    {
        approveOffline(Driver(services(), m_pull.link()));
        m_gitea.call("heal");
        const Services other = services();
        auto alsoSending = sendQueuedReview(other, m_pull.ref);
        const Driver app(services());
        std::ignore = await(std::move(alsoSending));
        EVENTUALLY(outbox().isEmpty());
        other.network->close();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"APPROVED"});
    }

    void isCancelled_data()
    {
        QTest::addColumn<QString>("how");
        for (const char *how : {"button", "key", "cancel", "discard"})
            QTest::newRow(how) << how;
    }

    void isCancelled()
    {
        QFETCH(QString, how);
        const Driver app(services(), m_pull.link());
        approveOffline(app);
        if (how == "button")
            app.click("Do not send");
        else if (how == "key")
            press("Ctrl+.");
        else if (how == "cancel")
            QCOMPARE(m_home->cli({"outbox", "--cancel", m_pull.link()}).status, 0);
        else
            QCOMPARE(m_home->cli({"draft", "discard", m_pull.link()}).status, 0);
        EVENTUALLY(!app.text().contains("Do not send"));

        m_gitea.call("heal");
        QCOMPARE(m_home->cli({"outbox", "--send"}).out, "The outbox is empty.\n");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
    }

    void discardingStopsOneThatIsAboutToGo()
    {
        approveOffline(Driver(services(), m_pull.link()));
        m_gitea.call("heal");
        const Services sender = services();
        const auto snapshot = must(await(loadSnapshot(must(await(connectTo(sender, m_gitea.server()))), m_pull.ref)));
        auto sending = submitReview(sender, snapshot, {.verdict = Verdict::Approve, .isFromOutbox = true});
        must(draftStore(m_home->services(), m_pull.ref).discardReview());
        VERIFY_CONTAINS(errorText(await(std::move(sending))), "has left the outbox");
        sender.network->close();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
    }

    void isHeldBackByAPushAndSaysSo()
    {
        approveOffline(Driver(services(), m_pull.link()));
        m_gitea.push(m_pull, {{"c.txt", "unseen\n"}});
        m_gitea.call("heal");
        const CliRun sent = m_home->cli({"outbox", "--send", "--json"});
        QCOMPARE(sent.status, 1);
        QCOMPARE(sent.json()[0]["problem"], "There was a push while it waited.");
        QCOMPARE(m_home->cli({"inbox", "--json"}).json()[0]["section"], "held-back");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
    }

    void staysWithItsAccountAndSoDoTheTabs()
    {
        m_home->environment.remove("PROOFDECK_TOKEN");
        const auto signInAs = [&](const QString &user) {
            return m_home
                ->cli({"auth", "login", m_gitea.server().toString(), "--store-in-file"}, m_gitea.token(user).toUtf8())
                .status;
        };
        QCOMPARE(signInAs("bob"), 0);
        const Driver app(services(), m_pull.link());
        press("Ctrl+M");
        type("bob's words");
        must(queueReview(services(), *app.page().document().snapshot, {.verdict = Verdict::Approve}));

        // The window is not told, but finds out.
        QCOMPARE(signInAs("carol"), 0);
        EVENTUALLY(app.page().document().owner == "carol");
        app.settle();
        QCOMPARE(app.page().document().snapshot->viewer.login, "carol");
        QCOMPARE(app.draft(), ReviewDraft());
        QCOMPARE(m_home->cli({"outbox", "--send"}).out, "The outbox is empty.\n");
        QCOMPARE(m_gitea.reviews(m_pull, "carol"), QStringList());

        QCOMPARE(signInAs("bob"), 0);
        EVENTUALLY(app.page().document().owner == "bob");
        app.settle();
        QCOMPARE(app.draft().texts.value(conversationSlot), "bob's words");
        EVENTUALLY(m_gitea.reviews(m_pull) == QStringList{"APPROVED"});
    }
};

PROOFDECK_TEST(TestOutbox)
#include "tst_outbox.moc"
