#include "app/automation/watch/handleevent.h"
#include "tests/support/watchedrepo.h"

#include <QDir>

using namespace proofdeck;

/// `watch` and `handle-event` as programs, against a real Gitea and the payloads that it delivers.
class TestService : public QObject
{
    Q_OBJECT

    Gitea m_gitea{{{"webhooks", true}}};

    /// The next that has this action.
    QByteArray delivered(const QString &action)
    {
        for (;;) {
            const QJsonObject payload = m_gitea.call("deliveries", {{"count", 1}})[0]["payload"].toObject();
            if (payload["action"] == action && payload["sender"]["login"] != "bot")
                return QJsonDocument(payload).toJson();
        }
    }

    /// With no state left from before.
    static void handleTwice(WatchedRepo &repo, const QByteArray &payload, const QStringList &options = {})
    {
        for (int time = 0; time < 2; ++time) {
            QDir(repo.home.path("data")).removeRecursively();
            const CliRun run = repo.home.cli(QStringList{"handle-event", "-"} + options, payload);
            QVERIFY2(run.status == 0, qPrintable(run.error));
        }
    }

private slots:
    void killedAtAnyStepItStillDoesAllOnce_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("path");
        QTest::newRow("queueing") << "GET" << "/assignees";
        QTest::newRow("reacting") << "POST" << "/reactions";
        QTest::newRow("fetching") << "POST" << "/git-upload-pack";
        QTest::newRow("in the turn") << "" << "";
        QTest::newRow("committing") << "GET" << "/user/settings";
        QTest::newRow("pushing") << "POST" << "/git-receive-pack";
        QTest::newRow("replying") << "POST" << "/reviews";
        QTest::newRow("clearing the reaction") << "DELETE" << "/reactions";
    }

    void killedAtAnyStepItStillDoesAllOnce()
    {
        QFETCH(QString, method);
        QFETCH(QString, path);
        WatchedRepo repo(m_gitea);
        const QString go = repo.home.path("agent/go");
        repo.home.script("[[{'bash': 'echo more >> a.txt'}, {'wait_for': '" + go + "'}," + replying("Fixed.") + "]]");
        const TestPull pull = repo.openOwnPull();
        const qint64 root = repo.onLine(pull, "carol", "@bot fix");
        m_gitea.call("requests");
        if (!method.isEmpty()) {
            writeFile(go, {});
            m_gitea.fault(method, path + '$', "hold");
        }
        QProcess watcher;
        startCli(watcher, repo.home.environment, {"watch"});
        waitUntil([&] {
            return method.isEmpty() ? !repo.home.events("hanging").isEmpty() : m_gitea.countRequests(method, path) > 0;
        });
        watcher.kill();
        watcher.waitForFinished();
        waitUntil([&] { return repo.home.survivors().isEmpty(); });
        writeFile(go, {});
        // The request that was held reaches the server all the same.
        m_gitea.call("release");

        const CliRun run = repo.home.cli({"watch", "--once"});
        QVERIFY2(run.status == 0, qPrintable(run.error));
        QCOMPARE(repo.posts(pull), QStringList{QString("thread of %1: Fixed.").arg(root)});
        QCOMPARE(repo.state(pull)["commits"].toArray().size(), 2);
        QCOMPARE(repo.state(pull)["reactions"], QJsonArray());
        QCOMPARE(repo.jobs(), QStringList{"mention done"});
        QCOMPARE(repo.home.workplaces(), QStringList());
    }

    void stopsCleanlyAndGoesOnLater()
    {
        WatchedRepo repo(m_gitea);
        repo.home.script("[[{'spawn': true}, {'hang': true}], [" + replying("Answer.") + "]]");
        const TestPull issue = repo.openIssue();
        m_gitea.comment(issue, "carol", "@bot \x1b[31mhello");
        QProcess watcher;
        startCli(watcher, repo.home.environment, {"watch"});
        waitUntil([&] { return !repo.home.events("hanging").isEmpty(); });
        watcher.terminate();
        QVERIFY(watcher.waitForFinished(120'000));
        QCOMPARE(std::pair(watcher.exitStatus(), watcher.exitCode()), std::pair(QProcess::NormalExit, 0));
        QCOMPARE(repo.home.survivors(), QList<int>());
        QStringList events;
        for (const QByteArray &line : watcher.readAllStandardOutput().trimmed().split('\n'))
            events.append(QString(QJsonDocument::fromJson(line)["event"].toString() + ' '
                                  + QJsonDocument::fromJson(line)["state"].toString())
                              .trimmed());
        QCOMPARE(events.join(", "),
                 "start, job queued, poll, job running, fetch, checkout, agent, stop, cancelled, cleanup, job queued");

        // Two at once take it once.
        QProcess other;
        startCli(other, repo.home.environment, {"watch", "--once"});
        QCOMPARE(repo.home.cli({"watch", "--once"}).status, 0);
        QVERIFY(other.waitForFinished(120'000));
        QCOMPARE(repo.posts(issue), QStringList{"conversation: Answer."});
        QCOMPARE(repo.home.events("start").size(), 2);
    }

    void handlesWhatGiteaDelivers()
    {
        WatchedRepo repo(m_gitea);
        m_gitea.call("label", {{"repo", "alice/code"}, {"name", "triage"}});
        m_gitea.call("push",
                     {{"repo", "alice/code"},
                      {"branch", "main"},
                      {"files", QJsonObject{{".omp/forgejo.yaml", "issue_handler: {label: triage}"}}}});
        const TestPull pull = repo.openPull();
        const TestPull issue = repo.openIssue();
        m_gitea.call("listen", {{"repo", "alice/code"}});
        const auto runs = [&] { return repo.home.events("prompt").size(); };

        const QString quiet = m_gitea.comment(pull, "carol", "Hm");
        handleTwice(repo, delivered("created"));
        std::ignore = m_gitea.token("dave");
        m_gitea.comment(pull, "dave", "@bot I am a stranger");
        handleTwice(repo, delivered("created"));
        QCOMPARE(runs(), 0);
        m_gitea.comment(pull, "carol", "@bot hello");
        handleTwice(repo, delivered("created"));
        repo.edit("carol", quiet, "Hm, @bot");
        handleTwice(repo, delivered("edited"));
        repo.edit("carol", quiet, "Hm, @bot!");
        handleTwice(repo, delivered("edited"));
        QCOMPARE(repo.posts(pull), QStringList(2, "conversation: Answer."));

        const qint64 root = repo.onLine(pull, "carol", "@bot on a line");
        handleTwice(repo, delivered("reviewed"));
        repo.onLine(pull, "carol", "And?", root);
        handleTwice(repo, delivered("created"));
        QCOMPARE(repo.posts(pull).mid(2), QStringList(2, QString("thread of %1: Answer.").arg(root)));

        m_gitea.call("set_label",
                     {{"repo", "alice/code"},
                      {"number", issue.ref.number},
                      {"user", "carol"},
                      {"name", "triage"},
                      {"applied", true}});
        handleTwice(repo, delivered("label_updated"));
        QCOMPARE(repo.posts(issue).size(), 1);
        m_gitea.call("request_review",
                     {{"repo", "alice/code"}, {"number", pull.ref.number}, {"user", "alice"}, {"reviewer", "bot"}});
        handleTwice(repo, delivered("review_requested"));
        VERIFY_CONTAINS(repo.home.events("prompt").last()["text"].toString(), "Review this pull request");
        QCOMPARE(runs(), 6);

        m_gitea.comment(issue, "carol", "@bot its event was dropped");
        delivered("created");
        m_gitea.comment(issue, "carol", "@bot and this one");
        QByteArray payload = delivered("created");
        handleTwice(repo, payload, {"--catch-up"});
        QCOMPARE(runs(), 8);
        repo.edit("carol", m_gitea.comment(issue, "carol", "Edited at once"), "Edited at once, @bot");
        handleTwice(repo, delivered("created"));
        handleTwice(repo, delivered("edited"), {"--catch-up"});
        QCOMPARE(runs(), 9);

        repo.home.script("[[" + replying("") + "]]");
        const qsizetype before = runs();
        m_gitea.comment(issue, "carol", "@bot nothing to say");
        handleTwice(repo, delivered("created"), {"--catch-up"});
        QCOMPARE(runs(), before + 1);
        QCOMPARE(repo.state(issue)["reactions"][0]["content"], "+1");
        repo.home.script("[[{'bash': 'echo more >> a.txt'}," + replying("Fixed.") + "]]");
        m_gitea.comment(pull, "carol", "@bot fix my branch");
        handleTwice(repo, delivered("created"), {"--catch-up"});
        QCOMPARE(repo.posts(pull).filter("only a person may publish").size(), 1);

        VERIFY_CONTAINS(repo.home.cli({"handle-event", "-"}, payload.replace("alice/code", "alice/other")).error,
                        "not among the repositories");
        VERIFY_CONTAINS(repo.home.cli({"handle-event", "-"}, "{\n\n]").error, "not JSON at line 3");
    }

    void readsEveryExampleOfGitHubs()
    {
        const QString cache = qEnvironmentVariable("PROOFDECK_DEV_CACHE", QDir::homePath() + "/.cache/proofdeck-dev");
        using Kind = ForgeEvent::Kind;
        const QMap<QString, Kind> expected{
            {"issue_comment created", Kind::Comment},        {"pull_request_review_comment created", Kind::Comment},
            {"pull_request_review submitted", Kind::Review}, {"pull_request review_requested", Kind::ReviewRequest},
            {"pull_request labeled", Kind::Label},           {"issues labeled", Kind::Label},
            {"pull_request opened", Kind::Opened},           {"issues opened", Kind::Opened},
            {"workflow_run completed", Kind::Checks},        {"check_suite completed", Kind::Checks},
            {"check_run completed", Kind::Checks},           {"status ", Kind::Checks}};
        QSet<QString> met;
        for (const QJsonValue hook :
             QJsonDocument::fromJson(
                 readFile(cache + "/forge-apis/node_modules/@octokit/webhooks-examples/api.github.com/index.json")
                     .toUtf8())
                 .array()) {
            for (const QJsonValue example : hook["examples"].toArray()) {
                const QString name = hook["name"].toString() + ' ' + example["action"].toString();
                const auto event = parseForgeEvent(QJsonDocument(example.toObject()).toJson());
                const bool isEdit = name.contains(QRegularExpression("^(issue|pull_request)\\w* edited"))
                    && example["changes"]["body"].isObject();
                const Kind kind = event.value_or(ForgeEvent()).kind;
                const Kind usual = name == "status " && example["state"] == "pending"
                    ? Kind::Other
                    : expected.value(name, Kind::Other);
                QVERIFY2(kind == (isEdit ? Kind::Edit : usual), qPrintable(name));
                if (kind == Kind::Other)
                    continue;
                met.insert(name);
                QVERIFY(kind == Kind::Checks ? event->head.size() == 40
                                             : event->number > 0 && !event->sender.isEmpty());
                QCOMPARE(event->commentKind == Comment::Kind::Inline, name.startsWith("pull_request_review_comment"));
                QCOMPARE(event->id > 0, name.contains(QRegularExpression("comment |review ")));
            }
        }
        QVERIFY(met.contains(QSet(expected.keyBegin(), expected.keyEnd())) && met.contains("issue_comment edited"));
    }
};

PROOFDECK_TEST(TestService)
#include "tst_service.moc"
