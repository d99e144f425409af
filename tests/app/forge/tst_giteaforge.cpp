#include "app/review/load/snapshotload.h"
#include "tests/support/gitea.h"
#include "tests/support/testing.h"

#include <QTcpServer>
#include <QTcpSocket>

using namespace proofdeck;

/// The server lives under a sub-path, and gives at most 7 rows to a page.
class TestGiteaForge : public QObject
{
    Q_OBJECT

    Gitea m_gitea{
        {{"sub_path", "/tools/forge"}, {"settings", QJsonObject{{"api", QJsonObject{{"MAX_RESPONSE_ITEMS", 7}}}}}}};
    const NetworkPtr m_network = std::make_shared<Network>(std::chrono::milliseconds(0));
    const TestPull m_pull = m_gitea.openPull();

    const ServerProfile m_profile = must(await(identifyServer({m_network, m_gitea.server()})));

    ForgePtr forgeWith(const QString &token)
    {
        return must(makeForge({m_network, m_gitea.server(), token}, m_profile));
    }
    ForgePtr forge() { return forgeWith(m_gitea.token("bob")); }

private slots:
    void cleanupTestCase() { m_network->close(); }

    void longListsComeWhole()
    {
        constexpr int many = 105;
        m_gitea.call("repo",
                     {{"user", "alice"}, {"name", "big"}, {"org", "acme"}, {"files", QJsonObject{{"a.txt", "a\n"}}}});
        const QJsonValue opened =
            m_gitea.call("pull", {{"repo", "acme/big"}, {"files", QJsonObject{{"a.txt", numberedLines(1, many)}}}});
        const TestPull pull{{{m_gitea.server(), "acme", "big"}, opened["number"].toInt()}};
        const QString head = m_gitea
                                 .call("push",
                                       {{"repo", "acme/big"},
                                        {"branch", opened["branch"]},
                                        {"files", QJsonObject{{"b", "b"}}},
                                        {"commits", many - 1}})["sha"]
                                 .toString();
        // Its hidden row makes a page of reviews short.
        m_gitea.webComment(pull, "carol", "new", 1, "pending", true);
        QJsonArray onLines;
        for (int at = 1; at <= many; ++at) {
            const QString name = QString::number(at);
            m_gitea.api("bob", "POST", pull.issueRoute() + "/comments", QJsonObject{{"body", name}});
            m_gitea.api("bob", "POST", pull.route() + "/reviews", QJsonObject{{"event", "COMMENT"}, {"body", name}});
            for (const char *route : {"/repos/acme/big/labels", "/orgs/acme/labels"})
                m_gitea.api("alice", "POST", route, QJsonObject{{"name", name}, {"color", "#112233"}});
            onLines.append(QJsonObject{{"path", "a.txt"}, {"new_position", at}, {"body", name}});
            if (at <= 16)
                m_gitea.api("alice", "POST", "/repos/acme/big/statuses/" + head,
                            QJsonObject{{"context", name}, {"state", "success"}});
        }
        m_gitea.api("bob", "POST", pull.route() + "/reviews",
                    QJsonObject{{"event", "COMMENT"}, {"comments", onLines}, {"commit_id", head}});

        const SnapshotPtr snapshot = must(await(loadSnapshot(forge(), pull.ref)));
        QCOMPARE(snapshot->discussion.comments.size(), many);
        QCOMPARE(snapshot->discussion.reviews.size(), many + 1);
        QCOMPARE(snapshot->threads.size(), many);
        QCOMPARE(snapshot->commits.size(), many);
        QCOMPARE(snapshot->commits.last().id, head);
        QCOMPARE(snapshot->checks.size(), 16);
        QVERIFY(!snapshot->discussion.pending);
        const QList<Label> labels = must(await(forge()->labels().list(pull.ref.repo)));
        QCOMPARE(labels.size(), 2 * many);
        QCOMPARE(std::ranges::count(labels, true, &Label::org), many);
        QVERIFY(must(await(forge()->labels().list(m_pull.ref.repo))).isEmpty());
    }

    void aPublicRepositoryNeedsNoToken()
    {
        QCOMPARE(must(await(loadSnapshot(forgeWith({}), m_pull.ref)))->diff.files().size(), 1);
    }

    void eachWayToMissATopicHasItsOwnMessage()
    {
        m_gitea.call("repo",
                     {{"user", "alice"}, {"name", "secret"}, {"private", true}, {"files", QJsonObject{{"a", "a"}}}});
        const TopicRef secret{{m_gitea.server(), "alice", "secret"}, 1};
        VERIFY_CONTAINS(errorText(await(forge()->topics().topic({m_pull.ref.repo, 999}))),
                        "alice/code has no pull request or issue #999. Check the number");
        VERIFY_CONTAINS(errorText(await(forgeWith({})->topics().topic(secret))), "Sign in to see private repositories");
        VERIFY_CONTAINS(errorText(await(forge()->topics().topic(secret))), "private and closed to your account");
        VERIFY_CONTAINS(errorText(await(forgeWith("wrong")->topics().topic(m_pull.ref))), "does not accept the token");

        const QUrl withoutFolder = m_gitea.server().adjusted(QUrl::RemovePath);
        m_gitea.fault("GET", "^/api/v[13]/", "answer", {{"status", 404}, {"count", 2}});
        VERIFY_CONTAINS(errorText(await(identifyServer({m_network, withoutFolder}))),
                        "not a Gitea, Forgejo or GitHub server");
    }

    void scopesAreCheckedByName()
    {
        const auto check = [&](const QJsonArray &scopes) {
            return await(forgeWith(m_gitea.call("token", {{"user", "bob"}, {"scopes", scopes}})["token"].toString())
                             ->accounts()
                             .checkToken());
        };
        QCOMPARE(must(check({"write:repository", "write:issue", "read:user", "read:organization"})).login, "bob");
        VERIFY_CONTAINS(errorText(check({"read:repository", "write:issue", "read:user"})),
                        "lacks write:repository, read:organization.");
        VERIFY_CONTAINS(errorText(check({"write:repository", "read:issue", "read:organization"})),
                        "lacks write:issue, read:user.");
    }

    void readsAreRetriedAndWritesAreNot()
    {
        m_gitea.fault("GET", "/user$", "answer", {{"status", 502}, {"count", 2}});
        QCOMPARE(must(await(forge()->accounts().viewer())).login, "bob");

        std::ignore = m_gitea.countRequests({}, {});
        m_gitea.fault("POST", "/comments$", "lose_reply");
        QCOMPARE(await(forge()->comments().postComment(m_pull.ref, "once")).error().kind, Error::Kind::OutcomeUnknown);
        QCOMPARE(m_gitea.countRequests("POST", "/comments"), 1);
    }

    void commentsThatWereReadAheadOfTheListCountOnlyIfTheyAgreeWithIt()
    {
        constexpr int reviews = 16;
        const TestPull pull = m_gitea.openPull({{"a.txt", numberedLines(201, 260)}});
        const auto review = [&](int line) {
            const QJsonArray comments{QJsonObject{{"path", "a.txt"}, {"new_position", line}, {"body", "Why?"}}};
            return m_gitea
                .api("carol", "POST", pull.route() + "/reviews",
                     QJsonObject{{"event", "COMMENT"}, {"comments", comments}})["id"]
                .toInteger();
        };
        const qint64 first = review(1);
        for (int line = 2; line <= reviews; ++line)
            review(line);

        std::ignore = m_gitea.countRequests({}, {});
        m_gitea.fault("GET", "/reviews$", "hold");
        m_gitea.fault(
            "GET", QString("/reviews/%1/comments$").arg(first), "answer",
            {{"status", 200}, {"body", QJsonArray()}, {"headers", QJsonObject{{"Content-Type", "application/json"}}}});
        auto loading = loadSnapshot(forge(), pull.ref);
        int asked = 0;
        QVERIFY(
            QTest::qWaitFor([&] { return (asked += m_gitea.countRequests("GET", "/comments")) == reviews; }, 60'000));
        review(reviews + 1);
        m_gitea.call("release");

        QCOMPARE(must(await(std::move(loading)))->threads.size(), reviews + 1);
        QCOMPARE(m_gitea.countRequests("GET", "/comments"), 2);
    }

    void aCutDiffOrAProxysPageIsNoDiff()
    {
        m_gitea.fault("GET", "\\.diff$", "cut");
        VERIFY_CONTAINS(errorText(await(loadSnapshot(forge(), m_pull.ref))), "connection");
        m_gitea.fault("GET", "\\.diff$", "answer",
                      {{"status", 200}, {"body", "<html>"}, {"headers", QJsonObject{{"Content-Type", "text/html"}}}});
        VERIFY_CONTAINS(errorText(await(loadSnapshot(forge(), m_pull.ref))), "web page");
    }

    void aRenamedRepositoryIsFollowed()
    {
        m_gitea.call("repo", {{"user", "alice"}, {"name", "first"}, {"files", QJsonObject{{"a", "a"}}}});
        m_gitea.api("alice", "POST", "/repos/alice/first/issues", QJsonObject{{"title", "Issue"}});
        m_gitea.api("alice", "PATCH", "/repos/alice/first", QJsonObject{{"name", "second"}});
        must(await(forge()->comments().postComment({{m_gitea.server(), "alice", "first"}, 1}, "hello")));
        QCOMPARE(m_gitea.comments({{{{}, "alice", "second"}, 1}}), QStringList{"hello"});
        const Topic issue = must(await(forge()->topics().topic({{m_gitea.server(), "alice", "first"}, 1})));
        QCOMPARE(issue.ref.repo.name + ' ' + issue.currentRepo.fullName(), "first alice/second");
        QCOMPARE(issue.repoId, m_gitea.api("alice", "GET", "/repos/alice/second")["id"].toInteger());
    }

    void aProxysPageIsNeitherAFileNorAnAnswerAboutAccess()
    {
        const QJsonObject page{
            {"status", 200}, {"body", "<html>"}, {"headers", QJsonObject{{"Content-Type", "text/html"}}}};
        m_gitea.fault("GET", "/raw/", "answer", page);
        VERIFY_CONTAINS(errorText(await(forge()->files().file(m_pull.ref.repo, m_pull.head, "a.txt"))), "web page");

        m_gitea.call("repo",
                     {{"user", "alice"}, {"name", "r"}, {"org", "readers"}, {"files", QJsonObject{{"a", "a"}}}});
        m_gitea.fault("GET", "/assignees", "answer", {{"status", 200}, {"body", R"([{"login": "carol"}])"}});
        m_gitea.fault("GET", "/teams", "answer", page);
        QCOMPARE(must(await(forge()->repositories().hasWriteAccess({m_gitea.server(), "readers", "r"}, "carol"))),
                 false);
    }

    void theTokenStaysWithItsServer()
    {
        QTcpServer other;
        QVERIFY(other.listen(QHostAddress::LocalHost));
        QByteArrayList heard;
        connect(&other, &QTcpServer::newConnection, this, [&] {
            QTcpSocket *socket = other.nextPendingConnection();
            connect(socket, &QIODevice::readyRead, socket, [&heard, socket] {
                heard.append(socket->readAll().toLower());
                socket->write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok");
            });
        });
        const QString elsewhere = QString("http://127.0.0.1:%1/tools/forge/x.png").arg(other.serverPort());

        m_gitea.fault("GET", "/user$", "answer", {{"status", 302}, {"headers", QJsonObject{{"Location", elsewhere}}}});
        VERIFY_CONTAINS(errorText(await(forge()->accounts().viewer())), "does not follow");
        QVERIFY(heard.isEmpty());
        QCOMPARE(must(await(forge()->files().image(m_pull.ref.repo, QUrl(elsewhere)))), "ok");
        m_gitea.fault("GET", "/moved.png$", "answer",
                      {{"status", 302}, {"headers", QJsonObject{{"Location", elsewhere}}}});
        QCOMPARE(must(await(forge()->files().image(m_pull.ref.repo, QUrl(m_gitea.server().toString() + "/moved.png")))),
                 "ok");
        QCOMPARE(heard.size(), 2);
        QVERIFY(!heard.join().contains("authorization"));

        m_gitea.call("requests");
        for (const char *path :
             {"/tools/forge/../neighbour", "/other/..%2Ftools/forge/neighbour", "/tools/forge-neighbour"}) {
            m_gitea.fault("GET", "neighbour", "answer", {{"status", 200}});
            must(await(forge()->files().image(m_pull.ref.repo,
                                              QUrl(m_gitea.server().adjusted(QUrl::RemovePath).toString() + path))));
            QCOMPARE(m_gitea.call("requests")[0]["authorized"], false);
        }
    }
};

PROOFDECK_TEST(TestGiteaForge)
#include "tst_giteaforge.moc"
