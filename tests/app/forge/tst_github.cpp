#include "app/forge/github/githubdialect.h"
#include "app/review/account/accounts.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/snapshotload.h"
#include "app/review/place.h"
#include "app/review/send/submit.h"
#include "tests/support/agenthome.h"

#include <QSignalSpy>

using namespace proofdeck;

/// What only GitHub has, against the stand-in.
class TestGitHub : public QObject
{
    Q_OBJECT

    Gitea m_hub{{{"forge", "github"}}};
    std::unique_ptr<AgentHome> m_home;

    [[nodiscard]] ForgePtr forgeOf(const Services &services) const
    {
        return must(await(connectTo(services, m_hub.server())));
    }

    /// Each file as `show` prints it with an empty cache, and what it warns of.
    std::pair<QJsonArray, QString> files(const TestPull &pull)
    {
        QDir(m_home->path("cache")).removeRecursively();
        const CliRun run = m_home->cli({"show", pull.link(), "--json"});
        return {run.json()["files"].toArray(), run.error};
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>(m_hub);
        m_hub.call("limits");
        m_hub.call("rate_limit", {{"remaining", 5000}});
    }

    void cleanup() { VERIFY_NONE(m_hub.call("violations").toVariant().toStringList()); }

    void readsItsLinks()
    {
        for (const char *link : {"https://github.com/a/b/pull/7/files#r1", "www.github.com/a/b/pull/7",
                                 "https://api.github.com/repos/a/b/pulls/7"})
            QCOMPARE(std::get<TopicRef>(must(parseTarget(link, {}))).key(), "https://github.com/a/b/issues/7");
        QCOMPARE(std::get<TopicRef>(must(parseTarget("https://h/api/v3/repos/a/b/pulls/7", {}))).key(),
                 "https://h/a/b/issues/7");
        QCOMPARE(github::apiRoot(QUrl("https://github.com")), QUrl("https://api.github.com"));
        QCOMPARE(github::apiRoot(QUrl("https://h")), QUrl("https://h/api/v3"));
        QCOMPARE(commentFragment("https://github.com/a/b/pull/7/files#r12"), "discussion_r12");
        QCOMPARE(forgeOf(m_home->services())
                     ->capabilities()
                     .permalink({QUrl("https://h"), "a", "b"}, "c0", {"x y.md", Side::New, 2, 3})
                     .toEncoded(),
                 "https://h/a/b/blob/c0/x%20y.md?plain=1#L2-L3");
    }

    void fourHundredFilesOpenWholeFromTheList()
    {
        QJsonObject many{{"a.txt", Gitea::sampleChange().chopped(1)},
                         {"b.txt", QJsonValue()},
                         {"old.txt", QJsonValue()},
                         {"re \"named\" ü", numberedLines(201, 260)}};
        for (int at = 0; at < 397; ++at)
            many.insert(QString("dir/f%1.txt").arg(at), QString("file %1\n-- \n").arg(at));
        TestPull pull = m_hub.openPull(many);
        const QDir clone(m_hub.call("clone", {{"repo", "alice/code"}})["path"].toString());
        for (const char *name : {"a.txt", "dir/f0.txt"})
            QVERIFY(
                QFile::setPermissions(clone.filePath(name), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
        m_hub.push(pull, {});
        std::ignore = m_hub.countRequests({}, {});
        const auto [listed, warnings] = files(pull);
        QCOMPARE(warnings, "");
        QCOMPARE(listed.size(), 400);
        QCOMPARE(m_hub.countRequests("POST", "git-upload-pack"), 0);
        const Services services = m_home->services();
        const Diff diff = must(await(loadSnapshot(forgeOf(services), pull.ref)))->diff;
        for (const char *name : {"a.txt", "dir/f0.txt"})
            QCOMPARE(diff.find(name, Side::New)->newMode, 0100755);
        m_hub.call("limits", {{"diff_files", 1000}});
        QCOMPARE(listed, files(pull).first);
    }

    void gapsInTheListAreFilledByGitOrNamed()
    {
        const TestPull pull = m_hub.openPull({{"big.txt", numberedLines(1, 4000)}, {"c.txt", "c\n"}, {"d.txt", "d\n"}});
        const QJsonArray whole = files(pull).first;
        m_hub.call("limits", {{"diff_files", 1}, {"listed_files", 2}});
        m_hub.fault("GET", "/info/refs", "answer", {{"status", 503}});
        const auto [partial, warnings] = files(pull);
        QCOMPARE(partial.size(), 2);
        VERIFY_CONTAINS(warnings, "Missing: big.txt, 1 file that is not listed.");
        QCOMPARE(files(pull), std::pair(whole, QString()));
        m_hub.fault("GET", "/files", "answer",
                    {{"status", 422}, {"body", json("{'errors': [{'code': 'not_available'}]}")}});
        QCOMPARE(files(pull), std::pair(whole, QString()));
    }

    void partsThatAreRefusedAreNamed()
    {
        const TestPull pull = m_hub.openPull();
        m_hub.call("line_comment",
                   {{"repo", "alice/code"},
                    {"number", pull.ref.number},
                    {"user", "carol"},
                    {"body", "x"},
                    {"path", "a.txt"},
                    {"line", 10}});
        m_hub.call("status", {{"repo", "alice/code"}, {"sha", pull.head}, {"name", "ci"}, {"state", "failure"}});
        m_hub.fault("GET", "/check-runs", "answer", {{"status", 403}});
        m_hub.fault("POST", "/graphql", "answer",
                    {{"status", 200},
                     {"body", json("{'errors': [{'type': 'RATE_LIMIT'}]}")},
                     {"headers", json("{'Retry-After': 900}")}});
        const CliRun run = m_home->cli({"show", pull.link()});
        VERIFY_CONTAINS(run.out, "1 of 2 checks failed");
        VERIFY_CONTAINS(run.error, "Resolved threads show as open. The rate limit");
        m_home->environment.remove("PROOFDECK_TOKEN");
        VERIFY_CONTAINS(m_home->cli({"show", pull.link()}).error, "only to people who are signed in");
    }

    void singleSignOnIsNamed()
    {
        const TestPull issue = m_hub.openIssue("Closed to us");
        const QString page = m_hub.server().toString() + "/orgs/alice/sso?authorization_request=A1";
        m_hub.fault(
            "GET", "/repos/alice/", "answer",
            {{"status", 403}, {"count", 100}, {"headers", QJsonObject{{"X-GitHub-SSO", "required; url=" + page}}}});
        const QString error = m_home->cli({"show", issue.link()}).error;
        m_hub.call("heal");
        VERIFY_CONTAINS(error, "Authorise it at " + page);

        m_hub.fault("GET", "/search/", "answer",
                    {{"status", 200},
                     {"body", json("{'items': []}")},
                     {"headers", json("{'X-GitHub-SSO': 'partial-results; organizations=1,2'}")}});
        VERIFY_CONTAINS(m_home->cli({"inbox"}).error, "left out organisations that use single sign-on");
    }

    void textThatIsTooLongIsRefusedBeforeItLeaves()
    {
        const TestPull pull = m_hub.openPull();
        const QString longest = QString(65535, 'x') + QString::fromUtf8("😀");
        const auto draft = [&](const QString &body) {
            return m_home->cli({"draft", "add", pull.link(), "--path", "a.txt", "--line", "10", "--body", body}).status;
        };
        QCOMPARE(m_home->cli({"comment", pull.link(), "--body", longest}).error, "");
        std::ignore = m_hub.countRequests({}, {});
        VERIFY_CONTAINS(m_home->cli({"comment", pull.link(), "--body", longest + 'x'}).error,
                        "has 65537 characters, and the server takes at most 65536");
        VERIFY_CONTAINS(m_home->cli({"review", pull.link(), "--body", longest + 'x'}).error, "The summary has 65537");
        QCOMPARE(draft(longest + 'x'), 0);
        VERIFY_CONTAINS(m_home->cli({"review", pull.link()}).error, "The comment on a.txt");
        QCOMPARE(m_hub.countRequests("POST", ""), 0);
    }

    void commentOnAFileTooLargeForItGoesIntoTheSummary()
    {
        const TestPull pull =
            m_hub.openPull({{"big.txt", numberedLines(1, 20'001)}, {"mid.txt", numberedLines(1, 4000)}});
        for (const char *path : {"big.txt", "mid.txt"})
            QCOMPARE(m_home->cli({"draft", "add", pull.link(), "--path", path, "--line", "7", "--body", "Why?"}).error,
                     "");
        m_hub.fault("POST", "/reviews$", "answer",
                    {{"status", 422}, {"body", json("{'errors': ['Path diff too large']}")}});
        VERIFY_CONTAINS(m_home->cli({"review", pull.link()}).error, "too large for it: mid.txt.");

        QCOMPARE(m_home->cli({"review", pull.link()}).status, 0);
        const QJsonValue state = m_hub.call("state", {{"repo", "alice/code"}, {"number", pull.ref.number}});
        VERIFY_CONTAINS(state["reviews"][0]["body"].toString(),
                        pull.head + "/big.txt#L7>):\n\n> ```\n> line 7\n> ```\n\nWhy?");
        QCOMPARE(state["line_comments"].toArray().size(), 1);
        QCOMPARE(m_home->cli({"draft", "list", pull.link(), "--json"}).json()["comments"], QJsonArray());
    }

    void commentOnAWholeFileIsPartOfTheReview_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("fault");
        QTest::newRow("no fault") << "" << "";
        QTest::newRow("the pending review's reply is lost") << "/reviews" << "lose_reply";
        QTest::newRow("the comment is lost") << "/graphql" << "lose_request";
        QTest::newRow("the verdict is lost") << "/events" << "lose_request";
        QTest::newRow("the verdict's reply is lost") << "/events" << "lose_reply";
    }

    void commentOnAWholeFileIsPartOfTheReview()
    {
        QFETCH(QString, path);
        QFETCH(QString, fault);
        const TestPull pull = m_hub.openPull();
        const Services services = m_home->services();
        const SnapshotPtr snapshot = must(await(loadSnapshot(forgeOf(services), pull.ref)));
        ReviewPlan plan{.verdict = Verdict::RequestChanges, .summary = "Summary"};
        for (const LineRange &range : {LineRange{"a.txt"}, {"a.txt", Side::New, 10, 10}, {"b.txt"}})
            plan.comments.append(
                must(await(commentOnLines(forgeFiles(forgeOf(services), pull.ref.repo), snapshot, range, "Why?"))));
        if (!fault.isEmpty())
            m_hub.fault("POST", path, fault);
        auto sent = await(submitReview(services, snapshot, plan));
        if (!sent && !fault.isEmpty())
            sent = await(submitReview(services, snapshot, plan));
        VERIFY_OK(sent);

        const SnapshotPtr after = must(await(loadSnapshot(forgeOf(services), pull.ref)));
        QCOMPARE(after->discussion.reviews.size(), 1);
        QVERIFY(!after->discussion.pending);
        QStringList places;
        for (const Thread &thread : after->threads)
            places.append(thread.placement.range.text() + (thread.isNote() ? " in the summary" : ""));
        places.sort();
        QCOMPARE(places, (QStringList{"a.txt, line 10", "a.txt, whole file", "b.txt, whole file in the summary"}));
    }

    void privateAttachmentIsFetchedByItsSignedAddress()
    {
        const Services services = m_home->services();
        const QUrl url(m_hub.server().toString() + "/user-attachments/assets/ab-12");
        QCOMPARE(must(await(forgeOf(services)->files().image({m_hub.server(), "alice", "code"}, url))), "ab-12");
    }

    void moreCommitsThanItListsComeWhole()
    {
        const TestPull pull = m_hub.openPull();
        const QJsonValue pushed = m_hub.call(
            "push", {{"repo", "alice/code"}, {"branch", pull.branch}, {"files", QJsonObject()}, {"commits", 250}});
        const Services services = m_home->services();
        const QList<Commit> commits = must(await(forgeOf(services)->pulls().commits(pull.ref)));
        QCOMPARE(commits.size(), 251);
        QCOMPARE(commits.last().id, pushed["sha"].toString());
    }

    void pagesAndAsksOnlyWhatChanged()
    {
        const TestPull pull = m_hub.openPull();
        m_hub.call("check_run",
                   {{"repo", "alice/code"}, {"sha", pull.head}, {"name", "build"}, {"conclusion", "timed_out"}});
        for (int at = 0; at < 100; ++at)
            m_hub.comment(pull, "carol", QString::number(at));
        const Services services = m_home->services();
        const SnapshotPtr first = must(await(loadSnapshot(forgeOf(services), pull.ref)));
        QCOMPARE(first->checks.value(0).state, Check::State::Failed);

        // One request more than this would be refused.
        m_hub.call("rate_limit", {{"remaining", 1}, {"reset_in", 3000}});
        QCOMPARE(must(await(loadSnapshot(forgeOf(services), pull.ref, first)))->discussion.comments.size(), 100);
        m_hub.call("rate_limit", {{"remaining", 5000}});
        m_hub.comment(pull, "carol", "on the next page");
        QCOMPARE(must(await(loadSnapshot(forgeOf(services), pull.ref, first)))->discussion.comments.size(), 101);
    }

    void shortLimitIsWaitedOutAndALongOneNamed()
    {
        const TestPull pull = m_hub.openPull();
        const Services services = m_home->services();
        const ForgePtr forge = forgeOf(services);
        const QSignalSpy heldUp(services.network.get(), &Network::waitingForRateLimit);
        m_hub.call("rate_limit", {{"secondary", 1}, {"retry_after", 1}});
        VERIFY_OK(await(forge->comments().postComment(pull.ref, "once")));
        QCOMPARE(m_hub.comments(pull), QStringList{"once"});
        VERIFY_CONTAINS(heldUp.value(0).value(1).toString(), "Waiting until");

        m_hub.call("rate_limit", {{"remaining", 0}, {"reset_in", 3000}});
        VERIFY_CONTAINS(errorText(await(forge->accounts().viewer())), "is used up until");
        std::ignore = m_hub.countRequests({}, {});
        QCOMPARE(await(forge->accounts().viewer()).error().kind, Error::Kind::RateLimited);
        QCOMPARE(m_hub.countRequests("GET", ""), 0);
    }

    void backgroundWorkYields()
    {
        const TestPull pull = m_hub.openPull();
        const Services services = m_home->services();
        Services quiet = services;
        quiet.isBackground = true;
        const ForgePtr front = forgeOf(services);
        const ForgePtr behind = forgeOf(quiet);
        m_hub.fault("GET", "/user$", "hold");
        m_hub.call("requests");
        auto held = front->accounts().viewer();
        auto waiting = behind->labels().list(pull.ref.repo);
        VERIFY_OK(await(front->pulls().commits(pull.ref)));
        QCOMPARE(m_hub.countRequests("GET", "labels?per_page=100&page=1"), 0);
        m_hub.call("release");
        VERIFY_OK(await(std::move(held)));
        VERIFY_OK(await(std::move(waiting)));

        m_hub.call("rate_limit", {{"remaining", 400}, {"reset_in", 3000}});
        VERIFY_OK(await(front->accounts().viewer()));
        VERIFY_CONTAINS(errorText(await(behind->accounts().viewer())), "kept for you");
        VERIFY_OK(await(front->accounts().viewer()));
    }

    void appTokenThatExpiresMidRunIsRenewed()
    {
        const QJsonValue app = m_hub.call("app", {{"name", "deck"}});
        m_home->environment.remove("PROOFDECK_AGENT_TOKEN");
        const QStringList login{"auth",
                                "login",
                                m_hub.server().toString(),
                                "--agent",
                                "--store-in-file",
                                "--app-id",
                                QString::number(app["id"].toInt())};
        VERIFY_CONTAINS(m_home->cli(login, "no key").error, "not an RSA private key");
        VERIFY_CONTAINS(m_home->cli(login, app["key"].toString().replace("\n", "\r\n").toUtf8()).out, "as deck[bot]");

        const TestPull pull = m_hub.openPull();
        m_home->script("[[{'write': 'fix.txt', 'content': 'x'}, {'wait_for': '" + m_home->path("agent/go") + "'},"
                       + replying("Fixed.") + "]]");
        QProcess process;
        startCli(process, m_home->environment, {"run", pull.link(), "--comment", "0", "--yes"});
        EVENTUALLY(!m_home->events("hanging").isEmpty());
        QCOMPARE(m_hub.countRequests("POST", "/access_tokens"), 1);
        m_hub.call("expire_tokens");
        writeFile(m_home->path("agent/go"), {});
        QVERIFY(process.waitForFinished(120'000));
        QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
        QCOMPARE(m_hub.countRequests("POST", "/access_tokens"), 1);
        const QJsonValue state = m_hub.call("state", {{"repo", "alice/code"}, {"number", pull.ref.number}});
        QCOMPARE(state["comments"][0]["author"], "deck[bot]");
        QCOMPARE(state["commits"][1]["author"], "deck[bot]");
        QVERIFY(!readFile(m_home->path("agent/script.json.log")).contains("ghs_"));
    }

    void appTokenIsRenewedBeforeItExpires()
    {
        const QJsonValue app = m_hub.call("app", {{"name", "early"}});
        const Services services = m_home->services();
        const ForgePtr forge = must(
            await(connectWith(services, m_hub.server(),
                              must(appSecret(QString::number(app["id"].toInt()), app["key"].toString().toUtf8())))));
        const auto token = [&] {
            return must(await(forge->repositories().gitRemote({m_hub.server(), "alice", "code"}))).token;
        };
        m_hub.call("token_lifetime", {{"seconds", 300}});
        const QString brief = token();
        m_hub.call("token_lifetime", {{"seconds", 3600}});
        const QString lasting = token();
        QVERIFY(lasting != brief);
        QCOMPARE(token(), lasting);
        // As a workflow's token, which `/user` refuses.
        QCOMPARE(must(await(must(await(connectWith(services, m_hub.server(), lasting)))->accounts().viewer())).login,
                 "early[bot]");
    }

    void signsInWithTheLoginsOfOtherPrograms()
    {
        const QString server = m_hub.server().toString();
        for (const char *variable : {"PROOFDECK_SERVER", "PROOFDECK_TOKEN", "PROOFDECK_AGENT_TOKEN"})
            m_home->environment.remove(variable);
        m_home->environment.insert("PATH", m_home->path("bin"));
        VERIFY_CONTAINS(m_home->cli({"auth", "login", server, "--from", "gh"}).error, "“gh” was not found");
        const auto switchGhTo = [&](const QString &user) {
            const QString script =
                "#!/bin/sh\ncase $* in\n'auth token --hostname %1') echo %2;;\n*--user=bob) echo %3;;\nesac\n";
            writeFile(m_home->path("bin/gh"),
                      script.arg(m_hub.server().authority(), m_hub.token(user), m_hub.token("bob")).toUtf8());
            QFile::setPermissions(m_home->path("bin/gh"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        };
        switchGhTo("bob");
        QCOMPARE(m_home->cli({"auth", "login", server, "--from", "gh", "--json"}).json()["token"], "gh");
        switchGhTo("carol");
        QCOMPARE(m_home->cli({"auth", "status", "--json"}).json()[0]["login"], "bob");
        QVERIFY(!QFileInfo::exists(m_home->path("data/tokens")));

        writeFile(m_home->path(".config/tea/config.yml"),
                  QString("logins:\n- {name: x, url: \"%1/\", token: %2, user: alice}\n")
                      .arg(server, m_hub.token("alice"))
                      .toUtf8());
        QCOMPARE(m_home->cli({"auth", "login", server, "--from", "tea", "--store-in-file", "--json"}).json()["login"],
                 "alice");
        const QString narrow =
            m_hub.call("token", {{"user", "bob"}, {"scopes", QJsonArray{"repo:status"}}})["token"].toString();
        VERIFY_CONTAINS(m_home->cli({"auth", "login", server, "--store-in-file"}, narrow.toUtf8()).error,
                        "lacks the scope repo");
    }
};

PROOFDECK_TEST(TestGitHub)
#include "tst_github.moc"
