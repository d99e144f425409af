#include "tests/support/watchedrepo.h"

using namespace proofdeck;

/// From a labelled issue to a green, reviewed pull request: the real `watch` command and a real agent on a scripted
/// model, against a real Gitea. The watcher is killed at each of its writes.
class TestStory : public QObject
{
    Q_OBJECT

    using Write = std::pair<const char *, const char *>;

    Gitea m_gitea{{{"actions", true}}};
    FixtureProcess m_agents{"agentfixture"};
    std::unique_ptr<WatchedRepo> m_repo;

    /// Plays one turn, and gives all that the model was asked in the end. Each of `writes` in turn is held up, the
    /// watcher is killed, and the request then arrives all the same.
    QJsonValue watch(const QString &steps, const QList<Write> &writes = {})
    {
        m_agents.call("script", {{"steps", json('[' + steps + ']')}});
        for (const Write &write : writes) {
            m_gitea.call("requests");
            m_gitea.fault(write.first, QString(write.second) + '$', "hold");
            QProcess watcher;
            startCli(watcher, m_repo->home.environment, {"watch", "--once"});
            bool isHeld = false;
            waitUntil([&] {
                for (const QJsonValue request : m_gitea.call("requests").toArray())
                    isHeld = isHeld
                        || (request["method"] == write.first
                            && request["path"].toString().contains(QRegularExpression(QString(write.second) + '$')));
                return isHeld || watcher.state() == QProcess::NotRunning;
            });
            if (!isHeld)
                throw std::runtime_error(std::string("never sent: ") + write.second + '\n'
                                         + watcher.readAllStandardOutput().toStdString());
            watcher.kill();
            watcher.waitForFinished();
            m_gitea.call("release");
        }
        const CliRun run = m_repo->home.cli({"watch", "--once"});
        if (run.status != 0)
            throw std::runtime_error(run.error.toStdString());
        const QJsonArray requests = m_agents.call("requests").toArray();
        return requests.isEmpty() ? QJsonValue() : requests.last();
    }

    static QString said(const QJsonValue &request) { return request["user"].toVariant().toStringList().join('\n'); }

    void report(const TestPull &pull, const QString &state, const QStringList &log)
    {
        m_gitea.call("job",
                     {{"repo", "alice/code"},
                      {"number", pull.ref.number},
                      {"state", state},
                      {"log", QJsonArray::fromStringList(log)}});
    }

    QJsonArray threadsOf(const TestPull &pull)
    {
        return m_repo->home.cli({"show", pull.link(), "--json"}).json()["threads"].toArray();
    }

private slots:
    void takesAnIssueToAReviewedPullRequest()
    {
        m_gitea.addStageLabels();
        m_gitea.call("workflow", {{"repo", "alice/code"}});
        m_repo = std::make_unique<WatchedRepo>(
            m_gitea, "unattended: true, implement: true, watch_ci: true, commit_subject: 'feat({repo}): {summary}'");
        m_repo->home.addSettings("watch: {retries: 9, retry_delay: 1s}");
        const QJsonValue agent = m_agents.call("agent", {{"name", "opencode"}});
        m_repo->home.useEntry("opencode", agent["entry"].toObject());
        for (const QString &variable : agent["environment"].toObject().keys())
            m_repo->home.environment.insert(variable, agent["environment"][variable].toString());

        const TestPull issue = m_repo->openIssue();
        m_gitea.setLabel(issue, "agent/planning");
        watch(replying("Write six lines to new.c."),
              {{"POST", "/comments"}, {"DELETE", "/labels/\\d+"}, {"POST", "/labels"}});
        QCOMPARE(m_repo->posts(issue), QStringList{"conversation: Write six lines to new.c."});
        QCOMPARE(m_gitea.labels(issue), QStringList{"agent/planned"});

        m_gitea.setLabel(issue, "agent/ready");
        QJsonValue request = watch(
            R"({'write': 'new.c', 'content': 'a\nb\nc\nd\ne\nf\n'}, {'say': 'COMMIT_SUBJECT: Add six lines\nREPLY_START\nAs planned.\nREPLY_END'})",
            {{"DELETE", "/labels/\\d+"},
             {"POST", "/labels"},
             {"POST", "/git-receive-pack"},
             {"POST", "/pulls"},
             {"POST", "/comments"},
             {"DELETE", "/labels/\\d+"}});
        VERIFY_CONTAINS(said(request).section("## Your latest plan", -1), "Write six lines");
        QCOMPARE(m_gitea.pullsOfIssue(issue).size(), 1);
        const TestPull pull = m_gitea.pullsOfIssue(issue).first();
        const QJsonValue opened = m_gitea.api("bob", "GET", pull.route());
        QCOMPARE(opened["title"], "feat(code): Add six lines");
        VERIFY_CONTAINS(opened["body"].toString(), QString("As planned.\n\nCloses #%1.").arg(issue.ref.number));
        QCOMPARE(m_gitea.api("bob", "GET", "/repos/alice/code/branches").toArray().size(), 2);
        QCOMPARE(m_repo->posts(issue).size(), 2);
        VERIFY_CONTAINS(m_repo->posts(issue).last(), QString("/pulls/%1").arg(pull.ref.number));
        QCOMPARE(m_gitea.labels(issue), QStringList());

        m_gitea.setLabel(issue, "agent/ready");
        report(pull, "failure",
               QStringList{"the needle"} + QStringList(200, "hay") + QStringList{"new.c:6:1: error: f is not allowed"});
        request = watch("{'tool': 'get_run_logs', 'arguments': {'check': 'build', 'pattern': 'NEEDLE'}}, {'bash': 'sed "
                        "-i s/^f$/g/ new.c'},"
                            + replying("It was the f."),
                        {{"POST", "/git-receive-pack"}, {"POST", "/comments"}});
        VERIFY_CONTAINS(said(request), "new.c:6: error: f is not allowed");
        VERIFY_CONTAINS(request["results"].toVariant().toStringList().join('\n'), "1: the needle");
        // It is the conversation that began on the issue.
        VERIFY_CONTAINS(said(request), "Plan how to implement");
        QCOMPARE(m_gitea.pullsOfIssue(issue).size(), 1);
        QCOMPARE(
            m_repo->posts(pull),
            QStringList{"conversation: It was the f.\n\nPushed as " + m_repo->state(pull)["head"].toString() + '.'});
        report(pull, "success", {"fine"});

        QJsonArray comments;
        for (int line = 1; line <= 5; ++line)
            comments.append(
                QJsonObject{{"path", "new.c"}, {"new_position", line}, {"body", QString("Point %1").arg(line)}});
        m_gitea.api("carol", "POST", pull.route() + "/reviews",
                    QJsonObject{{"event", "REQUEST_CHANGES"}, {"body", "Five things."}, {"comments", comments}});
        QList<qint64> ids;
        QString blocks;
        for (const QJsonValue thread : threadsOf(pull)) {
            ids.append(thread["comments"][0]["id"].toInteger());
            blocks += QString(R"(REPLY_START %1 %2\nOn %3.\nREPLY_END\n)")
                          .arg(ids.last())
                          .arg(ids.size() < 5 ? "fixed" : "declined", thread["comments"][0]["body"].toString());
        }
        // One line is rewritten in place, one goes, and the others move.
        request =
            watch("{'bash': 'sed -i -e s/^a$/A/ -e /^b$/d -e s/^c$/C/ -e s/^d$/D/ new.c'}, {'say': '" + blocks + "'}",
                  {{"POST", "/git-receive-pack"}, {"POST", "/(reviews|comments)"}, {"POST", "/(reviews|comments)"}});
        VERIFY_CONTAINS(said(request), "`carol` has requested changes");
        QCOMPARE(m_repo->state(pull)["commits"].toArray().size(), 3);
        const QString head = m_repo->state(pull)["head"].toString();
        QCOMPARE(threadsOf(pull).size(), 5);
        for (const QJsonValue thread : threadsOf(pull)) {
            const QString point = thread["comments"][0]["body"].toString();
            QCOMPARE(thread["comments"].toArray().size(), 2);
            QCOMPARE(withoutAgentMark(thread["comments"][1]["body"].toString()),
                     "On " + point + '.' + (point == "Point 5" ? QString() : "\n\nFixed in " + head + '.'));
        }

        // The second round, on threads that the fix has outdated.
        for (const qint64 id : std::as_const(ids))
            QCOMPARE(m_repo->home
                         .cli({"comment", pull.link(), "--reply-to", QString::number(id), "--body",
                               QString("Sure about %1?").arg(id)})
                         .status,
                     0);
        const qsizetype jobsBefore = m_repo->jobs().size();
        const QString seed = said(watch(replying("Sure."))).section("## Why you were woken", -1);
        QCOMPARE(m_repo->jobs().mid(jobsBefore), QStringList{"follows-agent done"});
        QVERIFY2(seed.count("\nThread ") == 5 && seed.count("Sure about") == 5 && !seed.contains("Take care"),
                 qPrintable(seed));

        for (const qint64 id : std::as_const(ids))
            m_gitea.call("line_comment",
                         {{"repo", "alice/code"},
                          {"number", pull.ref.number},
                          {"user", "carol"},
                          {"body", "Thanks"},
                          {"reply_to", id},
                          {"pending", true}});
        m_gitea.call("web_review",
                     {{"repo", "alice/code"},
                      {"number", pull.ref.number},
                      {"user", "carol"},
                      {"verdict", "approve"},
                      {"body", "Good now."}});
        QVERIFY(watch({}).isNull());
        QCOMPARE(m_repo->jobs(),
                 (QStringList{"label done", "label done", "label done", "checks done", "follows-agent done",
                              "follows-agent done"}));
    }
};

PROOFDECK_TEST(TestStory)

#include "tst_story.moc"
