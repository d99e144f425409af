#include "app/review/account/accounts.h"
#include "app/review/load/seenversions.h"
#include "app/review/load/snapshotload.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "views/widgets/picklist.h"

using namespace proofdeck;

/// A version is its base and its head: what is new since a review, and what counts as seen.
class TestBaseChange : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;

    /// Into main, which has gained `NAME.base` since the branch `NAME` left it.
    TestPull openAheadOf(const QString &name)
    {
        m_gitea.api("alice", "POST", "/repos/alice/code/branches",
                    QJsonObject{{"new_branch_name", name}, {"old_branch_name", "main"}});
        m_gitea.pushToMain({{name + ".base", "base\n"}});
        return m_gitea.openPull({{name + ".own", "own\n"}});
    }

    void setBase(const TestPull &pull, const QString &branch)
    {
        m_gitea.api("alice", "PATCH", pull.route(), QJsonObject{{"base", branch}});
    }

    /// The paths, or else the error.
    QStringList sinceReview(const TestPull &pull) const
    {
        const CliRun run = m_home->cli({"show", pull.link(), "--since-review", "--json"});
        QStringList paths = run.status == 0 ? QStringList() : QStringList{run.error};
        for (const QJsonValue file : run.json()["files"].toArray())
            paths.append(file["path"].toString());
        return paths;
    }

    /// Empty if the version that the server has now may be approved.
    QString objection(const TestPull &pull) const
    {
        const Services services = m_home->services();
        const ForgePtr forge = must(await(connectTo(services, pull.ref.repo.server)));
        const QString text = errorText(requireSeen(services, *must(await(loadSnapshot(forge, pull.ref)))));
        services.network->close();
        return text;
    }

    void startAfresh() { m_home = std::make_unique<AgentHome>(m_gitea); }

private slots:
    void init() { startAfresh(); }

    void anOlderBaseBringsInFilesThatWereNotReviewed()
    {
        const TestPull pull = openAheadOf("stable");
        m_gitea.webReview(pull, "bob");
        {
            const Driver app(m_home->services(), pull.link());
            setBase(pull, "stable");
            press("F5");
            app.settle();
            VERIFY_CONTAINS(app.text(), "The base changed from main to stable");
            QVERIFY(!app.text().contains("push"));
            press("d");
            app.settle();
            QCOMPARE(app.changes(), QStringList{"stable.base +base"});

            press("d Shift+D");
            type("between");
            press("Return");
            VERIFY_CONTAINS(app.find<PickList>()->currentIndex().data().toString(), "Version 1");
            press("Return");
            app.settle();
            QCOMPARE(app.changes(), QStringList{"stable.base +base"});
            press("Ctrl+1");
            VERIFY_CONTAINS(app.text(), "changed the base from main to stable");
            QVERIFY(!app.text().contains("pushed"));
        }

        // A profile that never saw the reviewed version has only the server's word.
        startAfresh();
        QCOMPARE(sinceReview(pull), QStringList{"stable.base"});
        VERIFY_CONTAINS(Driver(m_home->services(), pull.link()).text(), "The base changed since your last review");

        m_gitea.webReview(pull, "bob");
        QCOMPARE(sinceReview(pull), QStringList());
        setBase(pull, "main");
        VERIFY_CONTAINS(m_home->cli({"show", pull.link(), "--since-review"}).out, "brings in no other changes");

        m_gitea.api("alice", "DELETE", "/repos/alice/code/branches/stable");
        QCOMPARE(sinceReview(pull), QStringList());
        startAfresh();
        VERIFY_CONTAINS(sinceReview(pull).join(""), "The base changed from stable, and that branch is gone");
    }

    void aQuietRefreshStaysOnTheBaseThatIsShown()
    {
        const TestPull pull = openAheadOf("quiet");
        const Services services = m_home->services();
        const ForgePtr forge = must(await(connectTo(services, pull.ref.repo.server)));
        const SnapshotPtr first = must(await(loadSnapshot(forge, pull.ref)));
        VERIFY_OK(noteSeen(services, first->topic.ref, *first));
        setBase(pull, "quiet");

        const SnapshotPtr stayed = must(await(loadSnapshot(forge, pull.ref, first, {}, OnPush::Stay)));
        services.network->close();
        QCOMPARE(stayed->newerBase, "quiet");
        QCOMPARE(stayed->newerHead, QString());
        QCOMPARE(versionOf(*stayed).base, versionOf(*first).base);
        VERIFY_CONTAINS(objection(pull), "has changed since you saw it");
    }

    void showAndTheWindowRecordWhatTheyShow()
    {
        TestPull pull = m_gitea.openPull({{"seen.txt", "one\n"}});
        QCOMPARE(objection(pull), QString());
        QCOMPARE(m_home->cli({"show", pull.link()}).status, 0);
        m_gitea.pushToMain({{"elsewhere.txt", "moves on\n"}});
        QCOMPARE(objection(pull), QString());

        m_gitea.push(pull, {{"seen.txt", "two\n"}}, true);
        VERIFY_CONTAINS(objection(pull), "to " + shortCommit(pull.head));
        const Driver app(m_home->services(), pull.link());
        EVENTUALLY(app.changes() == QStringList{"seen.txt +two"});
        app.settle();
        QCOMPARE(objection(pull), QString());

        press("Ctrl+1");
        m_gitea.push(pull, {{"seen.txt", "three\n"}});
        press("F5");
        app.settle();
        VERIFY_CONTAINS(objection(pull), "to " + shortCommit(pull.head));
        press("Ctrl+2");
        QCOMPARE(objection(pull), QString());
    }

    void aMergeBaseThatLagsIsNotBelieved()
    {
        TestPull pull = m_gitea.openPull({{"lag.own", "own\n"}});
        m_gitea.webReview(pull, "bob");
        const QJsonValue lagging = m_gitea.api("bob", "GET", pull.route())["merge_base"];
        m_gitea.pushToMain({{"lag.base", "base\n"}});
        m_gitea.catchUp(pull, "rebase");

        QJsonObject described = m_gitea.api("bob", "GET", pull.route()).toObject();
        described["merge_base"] = lagging;
        m_gitea.fault("GET", pull.route() + '$', "answer", {{"status", 200}, {"body", described}, {"count", 100}});
        const QStringList paths = sinceReview(pull);
        m_gitea.call("heal");
        QCOMPARE(paths, QStringList());
    }

    void aRebaseOntoAnOlderBaseShowsOnlyTheAuthorsChange()
    {
        const QString clone = m_gitea
                                  .call("repo",
                                        {{"user", "alice"},
                                         {"name", "older"},
                                         {"files", QJsonObject{{"first", "first\n"}}},
                                         {"writers", QJsonArray{"bob"}}})["clone"]
                                  .toString();
        const auto push = [&](const QString &branch, const QJsonObject &files, QJsonObject more) {
            more.insert("repo", "alice/older");
            more.insert("branch", branch);
            more.insert("files", files);
            m_gitea.call("push", more);
        };
        push("main", {{"lost", "base\n"}}, {});
        const QJsonValue opened =
            m_gitea.call("pull", {{"repo", "alice/older"}, {"files", QJsonObject{{"own", "own\n"}}}});
        const TestPull pull{{{m_gitea.server(), "alice", "older"}, opened["number"].toInt()},
                            opened["branch"].toString()};
        m_gitea.api("bob", "POST", pull.route() + "/reviews",
                    QJsonObject{{"event", "APPROVED"}, {"commit_id", opened["head"]}});

        // The fork point lies further behind the tip than the first fetch reaches.
        push("main", {{"later", "base\n"}}, {{"commits", 70}});
        QCOMPARE(
            QProcess::execute("git", {"-C", clone, "rebase", "--quiet", "--onto", "main~71", "main~70", pull.branch}),
            0);
        push(pull.branch, {{"added", "new\n"}}, {{"amend", true}});
        QCOMPARE(sinceReview(pull), QStringList{"added"});

        m_gitea.api("alice", "POST",
                    pull.route()
                        + QString("/reviews/%1/dismissals")
                              .arg(m_gitea.api("bob", "GET", pull.route() + "/reviews")[0]["id"].toInteger()),
                    QJsonObject{{"message", "Stale"}});
        const QString text = m_home->cli({"show", pull.link()}).out;
        VERIFY_CONTAINS(text, "bob gave an approval that was dismissed");
        QVERIFY(!text.contains("approved"));
    }

    void aMergedPullRequestKeepsItsForkPoint()
    {
        TestPull pull = m_gitea.openPull({{"merged.one", "one\n"}});
        m_gitea.webReview(pull, "bob");
        m_gitea.pushToMain({{"merged.base", "base\n"}});
        m_gitea.catchUp(pull, "merge");
        m_gitea.push(pull, {{"merged.two", "two\n"}});
        const QJsonObject merge{{"user", "alice"},
                                {"method", "POST"},
                                {"path", pull.route() + "/merge"},
                                {"body", QJsonObject{{"Do", "merge"}}}};
        // The server refuses while it still checks for conflicts.
        EVENTUALLY(m_gitea.api("bob", "GET", pull.route())["merged"].toBool()
                   || m_gitea.call("api", merge)["status"] == 200);
        QCOMPARE(sinceReview(pull), QStringList{"merged.two"});
    }
};

PROOFDECK_TEST(TestBaseChange)

#include "tst_basechange.moc"
