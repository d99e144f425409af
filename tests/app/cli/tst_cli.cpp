#include "tests/support/clirun.h"
#include "tests/support/gitea.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QJsonDocument>

using namespace proofdeck;

class TestCli : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<QTemporaryDir> m_home;
    QProcessEnvironment m_environment;

    CliRun cli(const QStringList &arguments, const QByteArray &input = {}) const
    {
        return runCli(m_environment, arguments, input);
    }

private slots:
    void init()
    {
        m_home = std::make_unique<QTemporaryDir>();
        m_environment = QProcessEnvironment::systemEnvironment();
        m_environment.insert("XDG_DATA_HOME", m_home->filePath("data"));
        m_environment.insert("XDG_CACHE_HOME", m_home->filePath("cache"));
        m_environment.insert("XDG_CONFIG_HOME", m_home->filePath("config"));
        m_environment.insert("PROOFDECK_SERVER", m_gitea.server().toString());
        m_environment.insert("PROOFDECK_TOKEN", m_gitea.token("bob"));
    }

    void helpAndWrongUsage()
    {
        for (const char *command : {"auth", "show", "draft", "review", "comment", "triggers", "labels", "seed"}) {
            VERIFY_CONTAINS(cli({command, "--help"}).out, "Examples:");
            QCOMPARE(cli({command}).status, 2);
        }
        for (const char *words : {"", "nonsense", "show a b", "show a --nope", "review a --event maybe",
                                  "comment a --edit 1 --reply-to 1 --body x", "draft add a --path p --line 0 --body x",
                                  "draft add a --path p --line 1 --start-line 2 --body x", "draft discard a --line 3"})
            QCOMPARE(cli(QString(words).split(' ', Qt::SkipEmptyParts)).status, 2);
        QCOMPARE(cli({"show", "nonsense"}).status, 1);
    }

    void showGivesTheContractsKeys()
    {
        const TestPull pull = m_gitea.openPull();
        const qint64 id = m_gitea.webComment(pull, "carol", "old", 10, "red \x1B[31m\u009B\u202E\U000E0041");
        const CliRun run = cli({"show", QString("alice/code#%1").arg(pull.ref.number), "--json"});
        const QJsonDocument json = run.json();
        QCOMPARE(json["head"], pull.head);
        QCOMPARE(json["author"], "alice");
        QCOMPARE(json["state"], "open");
        QCOMPARE(json["files"][0]["status"], "modified");
        QCOMPARE(json["files"][0]["additions"], 2);
        QCOMPARE(json["files"][0]["hunks"][0]["lines"][3],
                 QJsonObject({{"kind", "removed"}, {"old", 10}, {"new", QJsonValue()}, {"text", "line 10"}}));
        QCOMPARE(json["reviews"][0]["verdict"], "COMMENT");
        QCOMPARE(json["threads"][0]["side"], "old");
        QCOMPARE(json["threads"][0]["line"], 10);
        QCOMPARE(json["threads"][0]["comments"][0],
                 QJsonObject({{"id", id}, {"author", "carol"}, {"body", "red \x1B[31m\u009B\u202E\U000E0041"}}));
        QVERIFY(!run.out.contains(QChar(0x9B)));
        VERIFY_CONTAINS(cli({"show", pull.link()}).out, "red <ESC>[31m<U+009B><U+202E><U+E0041>");
    }

    void showReadsAPatch()
    {
        writeFile(m_home->filePath("x.diff"), "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n");
        QCOMPARE(cli({"show", m_home->filePath("x.diff"), "--json"}).json()["files"][0]["path"], "f");
        VERIFY_CONTAINS(cli({"show", m_home->filePath("y.diff")}).error, "No such file");
    }

    void draftAndInputGoAsOneReview()
    {
        TestPull pull = m_gitea.openPull();
        QCOMPARE(cli({"draft", "add", pull.link(), "--path", "a.txt", "--line", "11", "--body", "drafted"}).status, 0);
        VERIFY_CONTAINS(cli({"draft", "add", pull.link(), "--path", "a.txt", "--line", "99", "--body", "x"}).error,
                        "7–14, 38–43");
        m_gitea.push(pull, {{"a.txt", "top\n" + Gitea::sampleChange()}});
        const QJsonValue listed = cli({"draft", "list", pull.link(), "--json"}).json()["comments"];
        QCOMPARE(listed.toArray().size(), 1);
        QCOMPARE(listed[0]["line"], 12);
        QCOMPARE(listed[0]["outdated"], false);

        const QByteArray input =
            "\xEF\xBB\xBF"
            R"({"body": "No.", "comments": [{"path": "a.txt", "line": 40, "side": "OLD", "body": "given"}]})";
        const QStringList review{"review", pull.link(), "--event", "request-changes", "--input", "-", "--json"};
        QCOMPARE(cli(review + QStringList{"--dry-run"}, input).json()["comments"].toArray().size(), 2);
        QVERIFY(m_gitea.reviews(pull).isEmpty());
        QCOMPARE(cli(review, input).json()["verdict"], "REQUEST_CHANGES");
        QCOMPARE(m_gitea.reviews(pull),
                 QStringList{"REQUEST_CHANGES No. | a.txt new 12: drafted | a.txt old 40: given"});
        QVERIFY(cli({"draft", "list", pull.link(), "--json"}).json()["comments"].toArray().isEmpty());
    }

    void aRefusedReviewPostsNothingAndNamesTheWayOn()
    {
        const TestPull pull = m_gitea.openPull();
        const auto refusal = [&](const QByteArray &input) {
            const CliRun run = cli({"review", pull.link(), "--input", "-"}, input);
            return run.status == 1 && run.out.isEmpty() ? run.error : QString();
        };
        VERIFY_CONTAINS(refusal(R"({"comments": [{"path": "a.txt", "line": 25, "body": "x"}]})"),
                        "--misfits-to-summary");
        VERIFY_CONTAINS(refusal(R"({"comments": [{"path": "nope", "line": 1, "body": "x"}]})"),
                        "There is no file nope");
        VERIFY_CONTAINS(refusal(R"({"comments": [{"path": "a.txt", "lines": 10, "body": "x"}]})"),
                        "unknown key “lines”");
        VERIFY_CONTAINS(refusal("{\n\n,"), "line 3");
        VERIFY_CONTAINS(refusal(R"({"event": "REQUEST_CHANGES"})"), "needs a summary");
        m_gitea.webComment(pull, "bob", "new", 10, "pending", true);
        VERIFY_CONTAINS(refusal(R"({"body": "x"})"), "--publish-pending");
        QCOMPARE(m_gitea.reviews(pull), QStringList{"PENDING | a.txt new 10: pending"});
    }

    void aReviewKilledInFlightIsNotSentAgain()
    {
        const TestPull pull = m_gitea.openPull();
        const QStringList review{"review", pull.link(), "--event", "approve", "--body", "Good."};
        cli({"draft", "add", pull.link(), "--path", "a.txt", "--line", "10", "--body", "note"});
        m_gitea.call("requests");
        m_gitea.fault("POST", "/reviews$", "hold");
        QProcess doomed;
        startCli(doomed, m_environment, review);
        QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("POST", "/reviews") > 0; }, 60'000));
        doomed.kill();
        doomed.waitForFinished();
        m_gitea.call("release");
        const QStringList once{"APPROVED Good. | a.txt new 10: note"};
        QTRY_COMPARE_WITH_TIMEOUT(m_gitea.reviews(pull), once, 60'000);

        const CliRun again = cli(review);
        QCOMPARE(again.status, 0);
        VERIFY_CONTAINS(again.error, "not sent again");
        QCOMPARE(m_gitea.reviews(pull), once);
    }

    void commentPostsRepliesEditsAndDeletes()
    {
        const TestPull pull = m_gitea.openPull();
        const QString carols = QString::number(m_gitea.webComment(pull, "carol", "new", 10, "question"));
        const auto comment = [&](const QStringList &options) {
            return QString::number(
                cli(QStringList{"comment", pull.link(), "--json"} + options).json()["id"].toInteger());
        };
        const QString posted = comment({"--body", "one"});
        const QString reply = comment({"--reply-to", carols, "--body", "answer"});
        comment({"--edit", posted, "--body", "two"});
        comment({"--edit", reply, "--body", "better"});
        QCOMPARE(m_gitea.comments(pull), QStringList{"two"});
        QCOMPARE(m_gitea.reviews(pull), QStringList{"COMMENT | a.txt new 10: better"});
        VERIFY_CONTAINS(cli({"comment", pull.link(), "--edit", carols, "--body", "x"}).error, "only your own");
        comment({"--delete", posted});
        QVERIFY(m_gitea.comments(pull).isEmpty());
    }

    void withoutAKeychainTheTokenGoesToAFileOnRequest()
    {
        m_environment.remove("PROOFDECK_SERVER");
        m_environment.remove("PROOFDECK_TOKEN");
        const QByteArray token = m_gitea.token("bob").toUtf8() + "\r\n";
        const QStringList login{"auth", "login", m_gitea.server().toString()};
        const QDir tokens(m_home->filePath("data/proofdeck/tokens"));
        VERIFY_CONTAINS(cli(login, "wrong\n").error, "does not accept the token");
        VERIFY_CONTAINS(cli(login, token).error, "--store-in-file");
        QVERIFY(tokens.isEmpty());
        QCOMPARE(cli({"auth", "status"}).status, 1);

        QCOMPARE(cli(login + QStringList{"--store-in-file"}, token).status, 0);
        QCOMPARE(tokens.entryInfoList(QDir::Files).first().permissions() & 0x0177, QFile::Permissions());
        QCOMPARE(cli({"auth", "status", "--json"}).json()[0]["login"], "bob");
        QCOMPARE(cli({"auth", "logout"}).status, 0);
        QVERIFY(tokens.isEmpty());
    }
};

PROOFDECK_TEST(TestCli)
#include "tst_cli.moc"
