#include "models/domain/discussion.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestTarget : public QObject
{
    Q_OBJECT

private slots:
    void linksAsPeopleCopyThem_data()
    {
        QTest::addColumn<QString>("link");
        QTest::addColumn<QString>("key");
        const QString plain = "https://git.example.org/acme/parser/issues/7";
        for (const char *link : {"https://git.example.org/acme/parser/pulls/7",
                                 "https://git.example.org/acme/parser/pulls/7/files?style=split#diff-1",
                                 " <https://GIT.example.org:443/Acme/Parser/pulls/7/>\n",
                                 "git.example.org/acme/parser/issues/7#issuecomment-3",
                                 "https://me:secret@git.example.org/acme/parser/pulls/7.diff",
                                 "https://git.example.org/api/v1/repos/acme/parser/pulls/7",
                                 "https://git.example.org/api/v1/api/v1/repos/acme/parser/pulls/7",
                                 "https://git.example.org/acme/parser/Pulls/7.DIFF",
                                 "https://git.example.org/acme/parser/pulls/7/commits/0123abc", "acme/parser#7"})
            QTest::newRow(link) << link << plain;
        QTest::newRow("sub-path") << "http://host:3000/tools/forge/acme/parser/pulls/7"
                                  << "http://host:3000/tools/forge/acme/parser/issues/7";
        QTest::newRow("loopback") << "localhost:3000/a/b/pulls/1" << "http://localhost:3000/a/b/issues/1";
        QTest::newRow("repository named pulls")
            << "https://h/issues/pulls/pulls/2" << "https://h/issues/pulls/issues/2";
        QTest::newRow("two readings") << "https://h/a/b/iSsues/4/issues/5" << "https://h/a/b/issues/4";
    }

    void linksAsPeopleCopyThem()
    {
        QFETCH(QString, link);
        QFETCH(QString, key);
        const auto target = parseTarget(link, {QUrl("https://git.example.org")});
        VERIFY_OK(target);
        QCOMPARE(std::get<TopicRef>(*target).key(), key);
        QCOMPARE(std::get<TopicRef>(must(parseTarget(key, {}))).key(), key);
    }

    void patchFilesAreRecognised()
    {
        QCOMPARE(std::get<PatchFile>(must(parseTarget("dir/my fix.PATCH", {}))).path, "dir/my fix.PATCH");
        QCOMPARE(std::get<PatchFile>(must(parseTarget("file:///tmp/a%20b.txt", {}))).path, "/tmp/a b.txt");
    }

    void aReviewsKeyLeadsBackToIt()
    {
        QSet<QString> keys;
        for (const char *target : {"https://h/Acme/parser/pulls/7", "https://h/acme/parser/pulls/8", "/a b/#7.diff"}) {
            const QString key = must(parseTarget(target, {})).key();
            QCOMPARE(must(parseTarget(key, {})).key(), key);
            keys.insert(key);
        }
        QCOMPARE(keys.size(), 3);
        QVERIFY(keys.contains(must(parseTarget("https://h/acme/PARSER/issues/7", {})).key()));
    }

    void wrongLinksSayWhatWouldDo()
    {
        for (const char *text :
             {"", "hello", "https://h/acme/parser", "https://h/acme/parser/pulls", "https://h/a/b/pulls/0",
              "https://h/a/b/pulls/99999999999", "ftp://h/a/b/pulls/1", "https://h/../b/pulls/1",
              "https://h/a/b%3Fc/pulls/1", "a/..#1", "https://h/../a/b/pulls/1"})
            VERIFY_CONTAINS(errorText(parseTarget(text, {})), "Use a link such as");
        QVERIFY(!errorText(parseTarget("https://me:secret@h/a/b", {})).contains("secret"));
        VERIFY_CONTAINS(errorText(parseTarget("a/b#1", {})), "not signed in");
        VERIFY_CONTAINS(errorText(parseTarget("a/b#1", {QUrl("https://x"), QUrl("https://y")})), "several");
    }

    void serversHaveOneSpelling()
    {
        for (const char *text : {"git.example.org/forge/", "https://git.example.org:443/forge/api/v1",
                                 "https://git.example.org/forge/a/b/pulls/3"})
            QCOMPARE(must(parseServer(text)), QUrl("https://git.example.org/forge"));
    }

    void theLatestVerdictStandsUnlessDismissed()
    {
        const auto by = [](const char *login, Verdict verdict, bool dismissed = false) {
            return Review{.verdict = verdict, .summary = {.author = {login, {}}}, .dismissed = dismissed};
        };
        const QList<Review> standing = standingVerdicts(
            {by("ann", Verdict::RequestChanges), by("ben", Verdict::Approve), by("Ann", Verdict::Approve),
             by("ann", Verdict::Comment), by("ben", Verdict::RequestChanges, true)});
        QCOMPARE(standing, QList{by("Ann", Verdict::Approve)});
    }
};

PROOFDECK_TEST(TestTarget)
#include "tst_target.moc"
