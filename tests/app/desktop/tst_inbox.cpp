#include "app/review/account/accounts.h"
#include "app/review/load/inboxload.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"

using namespace proofdeck;

class TestInbox : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    Gitea m_second;
    AgentHome m_home{m_gitea};
    TestPull m_requested;

    static TestPull open(Gitea &gitea, const QString &user, const QString &title)
    {
        TestPull pull{{{gitea.server(), "alice", "code"}}, QString(title).replace(' ', '-')};
        gitea.push(pull, {{"a.txt", Gitea::sampleChange() + title}});
        pull.ref.number = gitea
                              .api(user, "POST", "/repos/alice/code/pulls",
                                   QJsonObject{{"title", title}, {"head", pull.branch}, {"base", "main"}})["number"]
                              .toInt();
        return pull;
    }

    static void askBob(Gitea &gitea, const TestPull &pull)
    {
        gitea.call("request_review",
                   {{"repo", "alice/code"}, {"number", pull.ref.number}, {"user", "alice"}, {"reviewer", "bob"}});
    }

    /// “Section: title, title; …”, with the titles of each sorted.
    static QString listed(const Driver &app)
    {
        const InboxList *list = app.find<InboxList>();
        QList<QStringList> sections;
        for (int row = 0; list && row < list->model()->rowCount(); ++row) {
            const QModelIndex index = list->model()->index(row, 0);
            if (index.flags() == Qt::NoItemFlags)
                sections.append({index.data().toString().section("  ", 0, 0)});
            else
                sections.last().append(index.data().toString());
        }
        QStringList parts;
        for (QStringList &section : sections) {
            const QString title = section.takeFirst();
            section.sort();
            parts.append(title + ": " + section.join(", "));
        }
        return parts.join("; ");
    }

private slots:
    void initTestCase()
    {
        m_home.configureRepository("agent_login: bot");
        m_requested = open(m_gitea, "alice", "Requested");
        askBob(m_gitea, m_requested);
        m_gitea.call("status",
                     {{"repo", "alice/code"}, {"sha", m_requested.head}, {"name", "ci"}, {"state", "failure"}});
        TestPull pushed = open(m_gitea, "carol", "Pushed since");
        m_gitea.webReview(pushed, "bob");
        m_gitea.push(pushed, {{"c.txt", "more\n"}});
        m_gitea.webReview(open(m_gitea, "carol", "Reviewed already"), "bob");
        open(m_gitea, "bot", "By the agent");
        open(m_gitea, "bob", "My own");
        m_gitea.openIssue("An issue");
        QCOMPARE(m_home
                     .cli({"draft", "add", open(m_gitea, "carol", "Half done").link(), "--path", "a.txt", "--line",
                           "10", "--body", "Hm"})
                     .status,
                 0);
        askBob(m_second, open(m_second, "alice", "Elsewhere"));
        must(await(signIn(m_home.services(), m_second.server(), m_second.token("bob"), TokenPlace::File)));
    }

    void listsAllAccountsAlsoOfflineAndOnTheCommandLine()
    {
        const QString all = "Waits for your review: Elsewhere, Pushed since, Requested; Your unsent drafts: Half done; "
                            "Opened by the agent: By the agent; Your pull requests: My own";
        QCOMPARE(listed(Driver(m_home.services())), all);
        QStringList printed;
        for (const QJsonValue entry : m_home.cli({"inbox", "--json"}).json().array())
            printed.append(QStringList{entry["section"].toString(), entry["title"].toString(),
                                       entry["checks"].toString(), entry["note"].toString()}
                               .join(' ')
                               .simplified());
        printed.sort();
        QCOMPARE(printed,
                 (QStringList{"agent By the agent", "draft Half done 1 draft comment", "own My own", "review Elsewhere",
                              "review Pushed since Pushed since your review", "review Requested failed"}));
        QCOMPARE(m_home.cli({"inbox", "--filter", "FAILED"}).out,
                 "Waits for your review\n  alice/code#1  Requested  (alice, 1 check failed, +3 −2)\n");

        m_second.goOffline();
        const Driver app(m_home.services());
        m_second.call("heal");
        QCOMPARE(listed(app), all);
        VERIFY_CONTAINS(app.text(), serverName(m_second.server()));
        VERIFY_CONTAINS(app.text(), "This list was fetched");
    }

    void aLoadThatClosingCutsShortLeavesTheCacheAsItWas()
    {
        const auto cachedChecks = [this] {
            qsizetype checks = 0;
            for (const InboxEntry &entry : cachedInbox(m_home.services()).entries)
                checks += entry.checks.size();
            return checks;
        };
        QCOMPARE(m_home.cli({"inbox"}).status, 0);
        QCOMPARE(cachedChecks(), 1);

        const Services services = m_home.services();
        m_gitea.call("requests");
        m_gitea.fault("GET", m_requested.head + "/status", "hold");
        const auto heal = qScopeGuard([this] { m_gitea.call("heal"); });
        auto loading = loadInbox(services);
        QVERIFY(
            QTest::qWaitFor([&] { return m_gitea.countRequests("GET", m_requested.head + "/status") > 0; }, 60'000));
        services.network->close();
        std::ignore = QCoro::waitFor(loading);
        services.cache.flush();
        QCOMPARE(cachedChecks(), 1);
    }

    void listsARepository()
    {
        const Driver app(m_home.services());
        type("alice/code");
        press("Return");
        app.settle();
        QCOMPARE(listed(app),
                 "Open pull requests: By the agent, Half done, My own, Pushed since, Requested, Reviewed already; Open "
                 "issues: An issue");
        type("alice/none");
        press("Return");
        app.settle();
        VERIFY_CONTAINS(app.text(), "alice/none does not exist");
        press("Escape");
        VERIFY_CONTAINS(listed(app), "Waits for your review");
        VERIFY_CONTAINS(m_home.cli({"inbox", m_gitea.server().toString() + "/alice/code/pulls?state=open"}).out,
                        "Open issues\n  alice/code#6  An issue");
    }

    void fromInboxToSubmittedReviewByKeys()
    {
        const Driver app(m_home.services());
        type("failed");
        QCOMPARE(listed(app), "Waits for your review: Requested");
        press("Return");
        app.settle();
        press("n c");
        type("Fine");
        press("Ctrl+Return v Ctrl+Shift+Return");
        app.settle();
        press("Alt+A Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(m_requested).last(), "APPROVED | a.txt old 10: Fine");
        press("Ctrl+W");
        app.settle();
        VERIFY_CONTAINS(listed(app), "Waits for your review: Elsewhere, Pushed since;");
        VERIFY_CONTAINS(listed(app), "Recent: Requested");
        press("Down Down Return");
        app.settle();
        QCOMPARE(app.page().title(), "Half done");
    }
};

PROOFDECK_TEST(TestInbox)
#include "tst_inbox.moc"
