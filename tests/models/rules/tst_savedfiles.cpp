#include "app/review/inputfile.h"
#include "models/diff/patchfile.h"
#include "models/rules/reviewinput.h"
#include "models/rules/settings.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QStringEncoder>

using namespace proofdeck;

/// Settings, reviews and patches, as editors save them and as people type them.
class TestSavedFiles : public QObject
{
    Q_OBJECT

    static QByteArrayList waysToSave(const QString &clean)
    {
        const QString windows = QString(clean).replace("\n", "\r\n");
        QByteArrayList saved{clean.toUtf8(), windows.toUtf8(), "\n\n" + clean.toUtf8() + "\n\n"};
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE})
            saved.append(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(windows));
        return saved;
    }

    static RepoRef parser() { return {QUrl("https://git.example.org"), "acme", "parser"}; }

private slots:
    void settingsReadLikeCleanOnes()
    {
        const QString clean = "agent_login: zoë\nrun:\n  timeout: 2m\nrepositories:\n"
                              "  - url: https://git.example.org/acme/parser\n    watch: true\n    memory: thread\n";
        const QString untidy = "agent_login :  ' @zoë '  \nrun:  \n  timeout: 2 Min \nrepositories:\n"
                               "  - url: HTTPS://Git.Example.org/Acme/Parser/ \n    watch: TRUE\n    memory: Thread\n";
        for (const QByteArray &saved : waysToSave(clean) + waysToSave(untidy)) {
            const auto settings = readSettings(saved, parser());
            VERIFY_OK(settings);
            QCOMPARE(settings->agent, "zoë");
            QCOMPARE(settings->turnLimit.count(), 120);
            QVERIFY(settings->isWatched && settings->hasMemoryPerThread);
        }
    }

    void aKeyInAnotherCaseIsNamedWithItsLine()
    {
        VERIFY_CONTAINS(errorText(readSettings("# mine\nAgent_Login: bot\n", parser())),
                        "Line 2: write Agent_Login as agent_login");
        VERIFY_CONTAINS(errorText(readSettings("watch:\n  jobs: 1\n  retry-delay: 5s\n", parser())),
                        "Line 3: write retry-delay as retry_delay");
        VERIFY_OK(readSettings("My-Notes: kept\nagents:\n  Mine:\n    acp: x\n    env: {URL: a}\n", parser()));
    }

    void reviewsReadLikeCleanOnes()
    {
        const QString clean =
            "{\"event\": \"REQUEST_CHANGES\",\n\"body\": \"Zoë\",\n"
            "\"comments\": [{\"path\": \"A.txt\", \"line\": 3, \"side\": \"old\", \"body\": \"Why?\"}]}";
        const QString untidy =
            "{\"Event\": \" request changes\",\n\"BODY \": \"Zoë\",\n"
            "\"Comments\": [{\"Path\": \"A.txt\", \"Line\": 3, \"side\": \" Old\", \"body\": \"Why?\"}]}";
        for (const QByteArray &saved : waysToSave(clean) + waysToSave(untidy)) {
            const auto review = parseReviewInput(saved);
            VERIFY_OK(review);
            QCOMPARE(review->verdict, Verdict::RequestChanges);
            QCOMPARE(review->summary, "Zoë");
            QCOMPARE(review->comments.size(), 1);
            QVERIFY((review->comments.first().range == LineRange{"A.txt", Side::Old, 3, 3}));
        }
        VERIFY_CONTAINS(errorText(parseReviewInput(R"({"body": "a", "Body": "b"})")), "“body” twice");
        VERIFY_CONTAINS(errorText(parseReviewInput("{\r\n\"body\": \"a\",\r\n}")), "line 3");
    }

    void patchesReadLikeCleanOnes()
    {
        const QString clean = "diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+zoë\n";
        for (const QByteArray &saved : waysToSave(clean) + waysToSave(QString(clean).replace("@@\n", "@@  \n"))) {
            const auto diff = parsePatch(saved);
            VERIFY_OK(diff);
            QCOMPARE(changedLines(*diff->files().first()), "a.txt -one +zoë");
        }
        QCOMPARE(changedLines(*must(parsePatch(clean.toUtf8().replace('\n', '\r'))).files().first()),
                 "a.txt -one +zoë");
        VERIFY_CONTAINS(errorText(parsePatch((clean + "@@ -1 +1 @@\n-one\n+two\n").toUtf8())), "line 7");
    }

    void whatIsTooLargeOrTooDeepIsRefused()
    {
        VERIFY_CONTAINS(errorText(readInputFile("/dev/zero")), "larger than 64 MiB");
        VERIFY_CONTAINS(errorText(parseReviewInput("{\"body\":" + QByteArray(100'000, '['))), "nested");
        VERIFY_CONTAINS(errorText(readSettings(QByteArray(100, '[') + QByteArray(100, ']'), parser())), "nested");
        VERIFY_CONTAINS(errorText(readSettings(QByteArray(70'000, '#'), parser())), "64 KiB");
    }
};

PROOFDECK_TEST(TestSavedFiles)
#include "tst_savedfiles.moc"
