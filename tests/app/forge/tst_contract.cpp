#include "app/review/account/accounts.h"
#include "tests/support/agenthome.h"

using namespace proofdeck;

/// What must hold on every forge, through the command line: on the real server, and on the stand-ins, which also check
/// each request against the forge's published API.
class TestContract : public QObject
{
    Q_OBJECT

    std::map<QString, std::unique_ptr<Gitea>> m_forges;
    Gitea *m_forge = nullptr;
    std::unique_ptr<AgentHome> m_home;
    TestPull m_pull;

    QJsonValue act(const QString &operation, const QString &fields)
    {
        QJsonObject arguments = json('{' + fields + '}').toObject();
        arguments.insert("repo", "alice/code");
        if (operation != "label" && operation != "status" && operation != "issue")
            arguments.insert("number", m_pull.ref.number);
        return m_forge->call(operation, arguments);
    }

    QString onLine(const QString &user, const QString &place, const QString &body)
    {
        return QString::number(
            act("line_comment", QString("'user': '%1', 'body': '%2', %3").arg(user, body, place))["id"].toInteger());
    }

    /// Throws unless it succeeds.
    QJsonDocument cli(const QString &command, const QStringList &arguments = {})
    {
        const CliRun run = m_home->cli(command.split(' ') + QStringList{m_pull.link(), "--json"} + arguments);
        if (run.status != 0)
            throw std::runtime_error(run.error.toStdString());
        return run.json();
    }

    /// The threads as the forge holds them: “path side last: first text, reply, …”.
    QStringList stored()
    {
        QMap<qint64, QString> threads;
        for (const QJsonValue comment : act("state", "")["line_comments"].toArray()) {
            QString &thread = threads[comment["thread"].toInteger()];
            thread += thread.isEmpty() ? QString("%1 %2 %3: ")
                                             .arg(comment["path"].toString(), comment["side"].toString())
                                             .arg(comment["last"].toInt())
                                       : ", ";
            thread += comment["body"].toString().section("\n\n<!--", 0, 0).section("_\n\n", -1);
        }
        return sorted(threads.values());
    }

    /// The same as we show them.
    QStringList shown()
    {
        QStringList threads;
        for (const QJsonValue thread : cli("show")["threads"].toArray()) {
            QStringList bodies;
            for (const QJsonValue comment : thread["comments"].toArray())
                bodies.append(comment["body"].toString().section("\n\n<!--", 0, 0).section("_\n\n", -1));
            threads.append(QString("%1 %2 %3: ")
                               .arg(thread["path"].toString(), thread["side"].toString())
                               .arg(thread["line"].toInt())
                           + bodies.join(", ") + (thread["outdated"].toBool() ? " [outdated]" : "")
                           + (thread["resolved"].toBool() ? " [resolved]" : ""));
        }
        return sorted(threads);
    }

    static QStringList sorted(QStringList list)
    {
        list.sort();
        return list;
    }

    [[nodiscard]] Capabilities capabilities() const
    {
        const Services services = m_home->services();
        return must(await(connectTo(services, m_forge->server())))->capabilities();
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("gitea") << "{}";
        QTest::newRow("gitea-paging")
            << "{'paging': true, 'settings': {'api': {'MAX_RESPONSE_ITEMS': 2, 'DEFAULT_PAGING_NUM': 2}}}";
        QTest::newRow("forgejo15") << "{'forge': 'forgejo', 'version': '15'}";
        QTest::newRow("forgejo16") << "{'forge': 'forgejo', 'version': '16', 'resolve': true}";
        QTest::newRow("github") << "{'forge': 'github'}";
    }

    void init()
    {
        QFETCH_GLOBAL(QString, options);
        if (!m_forges[options])
            m_forges[options] = std::make_unique<Gitea>(json(options).toObject());
        m_forge = m_forges[options].get();
        m_home = std::make_unique<AgentHome>(*m_forge);
        m_pull = m_forge->openPull({{"a.txt", Gitea::sampleChange()},
                                    {"old.txt", QJsonValue()},
                                    {"new ü.txt", numberedLines(201, 260).remove("line 230\n")}});
    }

    void cleanup() { VERIFY_NONE(m_forge->call("violations").toVariant().toStringList()); }

    void knowsWhatTheServerCanDo()
    {
        QFETCH_GLOBAL(QString, options);
        const QString forge = m_home->cli({"auth", "status", "--json"}).json()[0]["forge"].toString();
        if (options.contains("'forge'"))
            QCOMPARE(forge.section(' ', 0, 0).toLower(), json(options)["forge"].toString());
        const Capabilities can = capabilities();
        QCOMPARE(can.repliesToThreads, !forge.startsWith("Gitea 1.25"));
        QCOMPARE(can.longestRange > 1, forge.startsWith("GitHub") || forge.startsWith("Forgejo 16"));
    }

    void opensOnePullRequestForAnIssue()
    {
        const TestPull issue = m_forge->openIssue("Make it");
        m_home->script("[[{'write': 'new.txt', 'content': 'made'}," + replying("It is new.") + "]]");
        m_forge->fault("POST", "/pulls$", "lose_reply");
        QVERIFY(m_home->cli({"run", issue.link(), "--implement", "--yes"}).status != 0);
        const CliRun run = m_home->cli({"run", "--resume", "1", "--yes", "--json"});
        QVERIFY2(run.status == 0, qPrintable(run.error));
        QCOMPARE(m_forge->countRequests("POST", "/pulls"), 1);
        m_pull.ref.number = issue.ref.number + 1;
        QCOMPARE(cli("show")["title"], "Make it");
        VERIFY_CONTAINS(m_forge->comments(issue).join('\n'), run.json()["proposals"][1]["url"].toString());
        m_forge->api("alice", "PATCH", m_pull.route(), json("{'state': 'closed'}"));
    }

    void listsTheInboxAndTheChangesSinceAReview()
    {
        const auto sections = [&] {
            QStringList found;
            for (const QJsonValue entry : m_home->cli({"inbox", "--json"}).json().array()) {
                if (entry["number"] == m_pull.ref.number && entry["repository"] == "alice/code")
                    found.append(QString(entry["section"].toString() + ' ' + entry["note"].toString()).trimmed());
            }
            return found;
        };
        act("request_review", "'user': 'alice', 'reviewer': 'bob'");
        QCOMPARE(sections(), QStringList{"review"});
        cli("review", {"--event", "approve"});
        QCOMPARE(sections(), QStringList{"agent"});
        m_forge->push(m_pull, {{"b.txt", "rewritten\n"}}, true);
        QCOMPARE(sections(), QStringList{"review Pushed since your review"});
        const QJsonArray files = cli("show", {"--since-review"})["files"].toArray();
        QCOMPARE(files.size(), 1);
        QCOMPARE(files[0].toObject()["path"], "b.txt");
    }

    void reactsAndNamesCollaborators()
    {
        onLine("carol", "'path': 'a.txt', 'line': 11", "Half?");
        const Services services = m_home->services();
        const ForgePtr forge = must(await(connectTo(services, m_forge->server())));
        const Comment comment =
            must(await(forge->comments().discussion(must(await(forge->topics().topic(m_pull.ref))), {})))
                .inlineComments.first()
                .comment;
        must(await(forge->reactions().setReaction(m_pull.ref, comment, "heart", true)));
        const Reaction stored = must(await(forge->reactions().list(m_pull.ref, comment))).value(0);
        QCOMPARE(stored.content + stored.user.login, "heartbob");
        must(await(forge->reactions().setReaction(m_pull.ref, comment, "heart", false)));
        QVERIFY(must(await(forge->reactions().list(m_pull.ref, comment))).isEmpty());
        QCOMPARE(sorted(must(await(forge->repositories().collaborators(m_pull.ref.repo)))),
                 (QStringList{"alice", "bob", "bot", "carol"}));
    }

    void opens()
    {
        act("comment", "'user': 'carol', 'body': 'Hello'");
        const QString first = onLine("carol", "'path': 'a.txt', 'line': 11", "Half?");
        onLine("alice", "'reply_to': " + first, "Yes.");
        onLine("carol", "'path': 'a.txt', 'side': 'old', 'line': 40", "Gone?");
        act("resolve", "'user': 'alice', 'comment': " + first);
        act("status", "'name': 'ci', 'state': 'failure', 'sha': '" + m_pull.head + "'");

        const QJsonDocument pull = cli("show");
        QCOMPARE(pull["head"], m_pull.head);
        QCOMPARE(pull["commits"].toArray().size(), 1);
        QCOMPARE(pull["files"][1]["old_path"], "old.txt");
        QCOMPARE(pull["files"][1]["path"], "new ü.txt");
        QCOMPARE(pull["conversation"][1]["body"], "Hello");
        QCOMPARE(shown(), (QStringList{"a.txt new 11: Half?, Yes. [resolved]", "a.txt old 40: Gone?"}));
        VERIFY_CONTAINS(m_home->cli({"show", m_pull.link()}).out, "1 check failed");

        QSet<qint64> ids;
        const QJsonArray entries = cli("triggers").array();
        for (const QJsonValue entry : entries)
            ids.insert(entry["id"].toInteger());
        QCOMPARE(ids.size(), 5);

        m_forge->push(m_pull, {{"a.txt", "first\n" + Gitea::sampleChange()}});
        QCOMPARE(shown(), (QStringList{"a.txt new 12: Half?, Yes. [resolved]", "a.txt old 40: Gone?"}));
        m_forge->push(m_pull, {{"a.txt", Gitea::sampleChange().replace("ten and a half", "10.5")}});
        QCOMPARE(shown().first(), "a.txt new 11: Half?, Yes. [outdated] [resolved]");
    }

    void reviewsOnceThoughTheAnswerIsLost()
    {
        cli("comment", {"--body", "On GitHub, this shares its number with the first comment on a line."});
        cli("draft add", {"--path", "a.txt", "--start-line", "9", "--line", "11", "--body", "Range"});
        cli("draft add", {"--path", "a.txt", "--side", "old", "--line", "40", "--body", "Old"});
        cli("draft add", {"--path", "new ü.txt", "--side", "old", "--line", "30", "--body", "Renamed"});
        m_forge->fault("POST", "/reviews$", "lose_reply");
        QCOMPARE(cli("review", {"--event", "approve", "--body", "Good"})["verdict"], "APPROVE");
        QCOMPARE(act("state", "")["reviews"], json("[{'author': 'bob', 'verdict': 'APPROVE', 'body': 'Good'}]"));
        QCOMPARE(shown(), (QStringList{"a.txt new 11: Range", "a.txt old 40: Old", "new ü.txt old 30: Renamed"}));
        QCOMPARE(act("state", "")["line_comments"][0]["first"], capabilities().longestRange > 1 ? 9 : 11);
        QCOMPARE(cli("draft list")["comments"].toArray().size(), 0);

        cli("comment",
            {"--edit", QString::number(cli("show")["reviews"][0]["comment_id"].toInteger()), "--body", "Very good"});
        QCOMPARE(cli("show")["reviews"][0]["body"], "Very good");
        QCOMPARE(cli("review", {"--event", "request-changes", "--body", "No"})["verdict"], "REQUEST_CHANGES");
    }

    void findsALostReviewOnLinesThatALaterCommitMoved()
    {
        m_forge->push(m_pull, {{"a.txt", "first\n" + Gitea::sampleChange()}});
        cli("draft add", {"--path", "a.txt", "--line", "12", "--body", "Half?"});
        m_forge->fault("POST", "/reviews$", "lose_reply");
        cli("review", {"--body", "Once"});
        QCOMPARE(act("state", "")["reviews"].toArray().size(), 1);
        QCOMPARE(shown(), QStringList{"a.txt new 12: Half?"});

        const Services services = m_home->services();
        const ForgePtr forge = must(await(connectTo(services, m_forge->server())));
        const Topic topic = must(await(forge->topics().topic(m_pull.ref)));
        QVERIFY(topic.repoId != 0);
        QCOMPARE(topic.currentRepo.key(), m_pull.ref.repo.key());
        if (!forge->capabilities().deletesReviews)
            return;
        const qint64 id = must(await(forge->comments().discussion(topic, {}))).reviews.first().id;
        m_forge->fault("DELETE", "/reviews/", "answer", {{"status", 204}});
        VERIFY_CONTAINS(errorText(await(forge->reviews().deleteReview(m_pull.ref, id))), "deleted nothing");
        m_forge->fault("DELETE", "/reviews/", "lose_reply");
        VERIFY_OK(await(forge->reviews().deleteReview(m_pull.ref, id)));
        VERIFY_OK(await(forge->reviews().deleteReview(m_pull.ref, id)));
        QCOMPARE(stored(), QStringList());
    }

    void publishesAPendingReviewOnlyWhenTold()
    {
        onLine("bob", "'path': 'a.txt', 'line': 10, 'pending': true", "Begun");
        VERIFY_CONTAINS(m_home->cli({"review", m_pull.link(), "--body", "Done"}).error, "--publish-pending");
        QCOMPARE(shown(), QStringList());
        cli("review", {"--body", "Done", "--publish-pending"});
        QCOMPARE(shown(), QStringList{"a.txt new 10: Begun"});
    }

    void repliesEditsDeletesAndResolves()
    {
        act("comment", "'user': 'bob', 'body': 'Mine'");
        const QString first = onLine("carol", "'path': 'a.txt', 'line': 11", "Half?");
        onLine("alice", "'reply_to': " + first, "Yes.");
        onLine("carol", "'path': 'a.txt', 'side': 'old', 'line': 40", "Gone?");
        const auto lastOf = [&](int thread) {
            return QString::number(cli("show")["threads"][thread]["comments"].toArray().last()["id"].toInteger());
        };
        m_forge->fault("POST", "/(reviews|replies|comments)$", "lose_reply");
        const QString reply =
            QString::number(cli("comment", {"--reply-to", lastOf(0), "--body", "Odd."})["id"].toInteger());
        cli("comment", {"--reply-to", lastOf(1), "--body", "It is."});
        cli("comment", {"--edit", reply, "--body", "Even."});
        QCOMPARE(stored(), (QStringList{"a.txt new 11: Half?, Yes., Even.", "a.txt old 40: Gone?, It is."}));
        QCOMPARE(shown(), stored());

        if (capabilities().resolvesThreads) {
            cli("comment", {"--resolve", reply});
            QCOMPARE(act("state", "")["line_comments"][0]["resolved"], true);
            VERIFY_CONTAINS(shown().first(), "[resolved]");
            cli("comment", {"--unresolve", reply});
            QCOMPARE(shown(), stored());
        } else {
            VERIFY_CONTAINS(m_home->cli({"comment", m_pull.link(), "--resolve", reply}).error,
                            "cannot resolve threads");
        }
        m_forge->fault("DELETE", "/comments/", "answer", {{"status", 204}});
        VERIFY_CONTAINS(m_home->cli({"comment", m_pull.link(), "--delete", reply}).error, "deleted nothing");
        cli("comment", {"--delete", reply});
        QCOMPARE(stored().first(), "a.txt new 11: Half?, Yes.");
        cli("comment",
            {"--edit", QString::number(cli("show")["conversation"][1]["id"].toInteger()), "--body", "Still mine"});
        QCOMPARE(act("state", "")["comments"][0]["body"], "Still mine");
    }

    void sameWordsElsewhereAreNotTakenForALostReply()
    {
        onLine("carol", "'path': 'a.txt', 'line': 10", "One");
        onLine("carol", "'path': 'a.txt', 'line': 11", "Two");
        const auto reply = [&](int thread) {
            const QString id = QString::number(cli("show")["threads"][thread]["comments"][0]["id"].toInteger());
            return m_home->cli({"comment", m_pull.link(), "--reply-to", id, "--body", "Done."}).status;
        };
        m_forge->fault("POST", "/(reviews|replies|comments)$", "answer", {{"status", 502}});
        QCOMPARE(reply(0), 1);
        QCOMPARE(reply(1), 0);
        QCOMPARE(reply(0), 0);
        QCOMPARE(stored(), (QStringList{"a.txt new 10: One, Done.", "a.txt new 11: Two, Done."}));
    }

    void relabels()
    {
        for (const char *name : {"kind/a bug", "agent/ready", "theirs"})
            act("label", QString("'name': '%1'").arg(name));
        act("set_label", "'user': 'alice', 'name': 'theirs', 'applied': true");
        cli("labels", {"--add", "Kind/A_Bug"});
        QCOMPARE(m_home->cli({"labels", m_pull.link(), "--add", "agent/ready"}).status, 1);
        QCOMPARE(m_home->cli({"labels", m_pull.link(), "--add", "unknown"}).status, 1);
        QCOMPARE(sorted(act("state", "")["labels"].toVariant().toStringList()), (QStringList{"kind/a bug", "theirs"}));
        QCOMPARE(cli("labels", {"--remove", "kind/a bug"}).array().size(), 3);
        QCOMPARE(act("state", "")["labels"], json("['theirs']"));
    }

    void agentFixesAndAnswersInTheThread()
    {
        onLine("carol", "'path': 'a.txt', 'line': 10", "@alice capitals");
        m_home->script("[[{'bash': 'sed -i s/^ten$/TEN/ a.txt'}," + replying("Done.") + "]]");
        cli("run", {"--comment", QString::number(cli("show")["threads"][0]["comments"][0]["id"].toInteger()), "--yes"});
        QCOMPARE(act("state", "")["commits"][1]["author"], "alice");
        QCOMPARE(stored(), QStringList{"a.txt new 10: @alice capitals, Done."});
        QCOMPARE(shown(), QStringList{"a.txt new 10: @alice capitals, Done. [outdated]"});
    }

    void agentReviewsAndTriages()
    {
        m_home->environment.insert("PROOFDECK_AGENT_TOKEN", m_forge->token("carol"));
        m_home->script("[[{'tool': 'submit_review', 'arguments': {'event': 'APPROVE', 'comments': [{'path': 'a.txt', "
                       "'line': 11, 'body': 'Fine'}]}}]]");
        cli("run", {"--review", "--yes"});
        QCOMPARE(act("state", "")["reviews"][0]["verdict"], "APPROVE");
        QCOMPARE(stored(), QStringList{"a.txt new 11: Fine"});

        act("label", "'name': 'triaged'");
        const int twin = act("issue", "'user': 'bob', 'title': 'A zebra crash'")["number"].toInt();
        m_pull.ref.number = act("issue", "'user': 'bob', 'title': 'Zebra again'")["number"].toInt();
        m_home->script("[[{'tool': 'search_issues', 'arguments': {'query': 'zebra'}}, {'tool': 'update_issue_labels', "
                       "'arguments': {'add': ['triaged']}},"
                       "{'tool': 'create_issue', 'arguments': {'title': 'Split off', 'labels': ['triaged']}},"
                       + replying("A twin.") + "]]");
        cli("run", {"--triage", "--yes"});
        VERIFY_CONTAINS(m_home->toolResults().first(), QString("#%1 `A zebra crash`").arg(twin));
        QCOMPARE(act("state", "")["labels"], json("['triaged']"));
        QCOMPARE(act("state", "")["comments"][0]["author"], "carol");
        ++m_pull.ref.number;
        QCOMPARE(act("state", "")["labels"], json("['triaged']"));
    }

    void watcherAnswersCommentsEditsAndRequests()
    {
        m_home->environment.insert("PROOFDECK_AGENT_TOKEN", m_forge->token("bot"));
        m_home->configureRepository("watch: true, unattended: true, agent_login: bot");
        m_home->script("[[" + replying("Yes.") + "], [" + replying("Also.")
                       + "], [{'tool': 'submit_review', 'arguments': {'event': 'APPROVE'}}]]");
        const auto watch = [&] { return m_home->cli({"watch", "--once"}).error; };
        const QString first = onLine("carol", "'path': 'a.txt', 'line': 11", "Half?");
        const QString second = onLine("alice", "'reply_to': " + first, "Hm");
        onLine("carol", "'path': 'a.txt', 'line': 10", "@bot ten?");
        QCOMPARE(watch(), "");
        m_forge->call("edit",
                      {{"repo", "alice/code"},
                       {"user", "alice"},
                       {"comment", second.toLongLong()},
                       {"body", "@bot?"},
                       {"inline", true}});
        QCOMPARE(watch(), "");
        act("request_review", "'user': 'alice', 'reviewer': 'bot'");
        QCOMPARE(watch(), "");
        QCOMPARE(stored(), (QStringList{"a.txt new 10: @bot ten?, Yes.", "a.txt new 11: Half?, @bot?, Also."}));
        QCOMPARE(act("state", "")["reviews"].toArray().last().toObject()["verdict"], "APPROVE");
        QCOMPARE(act("state", "")["reactions"], QJsonArray());
        QCOMPARE(m_home->events("prompt").size(), 3);
    }

    void knowsWhoMayWrite()
    {
        std::ignore = m_forge->token("dave");
        const Services services = m_home->services();
        const ForgePtr forge = must(await(connectTo(services, m_forge->server())));
        for (const char *login : {"alice", "bob", "carol", "dave", "nobody"})
            QCOMPARE(must(await(forge->repositories().hasWriteAccess(m_pull.ref.repo, login))), login[0] <= 'c');
    }
};

PROOFDECK_TEST(TestContract)
#include "tst_contract.moc"
