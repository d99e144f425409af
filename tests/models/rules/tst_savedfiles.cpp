#include "app/review/inputfile.h"
#include "models/diff/patchfile.h"
#include "models/rules/repoconfig.h"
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
        QByteArrayList saved{clean.toUtf8(), windows.toUtf8(), windows.toLatin1(), "\n\n" + clean.toUtf8() + "\n\n"};
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE,
                                    QStringEncoder::Utf32LE, QStringEncoder::Utf32BE})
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
        VERIFY_OK(readSettings("agents:\n  Mine:\n    acp: x\n    env: {URL: a}\n", parser()));
    }

    void mistypedSettingsAreRefused_data()
    {
        QTest::addColumn<QString>("saved");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QString &saved, const char *message) {
            QTest::newRow(name) << saved << message;
        };
        const QString listed = "repositories:\n  - url: https://git.example.org/acme/other\n";
        row("in a repository", listed + "    unatended: true\n",
            "Line 3: there is no setting repositories.unatended; the nearest is repositories.unattended.");
        row("in a section", "run:\n  timout: 5m\n",
            "Line 2: there is no setting run.timout; the nearest is run.timeout.");
        row("at the top", "\nagent_logn: bot\n", "Line 2: there is no setting agent_logn; the nearest is agent_login.");
        row("a key that is needed", "agents:\n  mine:\n    comand: x\n", "the nearest is agents.mine.command.");
        row("merged in", "usual: &usual\n  wach: true\n" + listed + "    <<: *usual\n",
            "Line 2: there is no setting repositories.wach");
        row("with an alias for its value", "agent_login: &name bot\ndefault_agnt: *name\n",
            "the nearest is default_agent.");
        row("twice", "run: {}\nwatch: {}\nrun: {timeout: 5m}\n", "Line 3: run is set a second time.");
        row("a second document", "run: {}\n---\nagent_login: bot\n", "Line 3: it follows a “---” line");
        row("pasted from Markdown", "```yaml\nrun: {}\n```\n", "inside Markdown");
        row("tab before a key", "run:\n\ttimeout: 5m\n", "Line 2: it is indented with a tab");
        row("tab below a value", "watch:\n  jobs: 1\n\tretries: 2\n", "Line 3: it is indented with a tab");
        row("tab before an item", "repositories:\n\t- url: x\n", "Line 2: it is indented with a tab");
        row("no-break indent", "run:\n\u00A0\u00A0timeout: 5m\n",
            "Line 2: it has a no-break or other special space (U+00A0)");
        row("no-break after a colon", "agent_login:\u00A0bot\nrun: {}\n", "Line 1: it has a no-break");
        row("no-break before a colon", "agent_login\u202F: bot\n", "Line 1: it has a no-break");
        row("no-break after a dash", "repositories:\n  -\u00A0url: x\n", "Line 2: it has a no-break");
        row("no-break before a comment", "agent_login: bot\u00A0# mine\n", "Line 1: it has a no-break");
    }

    void mistypedSettingsAreRefused()
    {
        QFETCH(QString, saved);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorText(readSettings(saved.toUtf8(), parser())), message);
    }

    void whatOnlyLooksMistypedIsRead()
    {
        const QString merged = "---\nusual: &usual\n  watch: true\nrepositories:\n"
                               "  - url: https://git.example.org/acme/parser\n    <<: *usual\n---\n";
        QVERIFY(must(readSettings(merged.toUtf8(), parser())).isWatched);
        QCOMPARE(must(readSettings("{\n\t\"agent_login\": \"bot\"\n}\n", parser())).agent, "bot");
        const QString prompt = "Note\u00A0: one\n\u00A0two\n\tthree";
        const QString config =
            "unknown: 1\nissue_handler:\n  prompt: |\n    " + QString(prompt).replace("\n", "\n    ");
        QCOMPARE(readRepoConfig(config.toUtf8()).triagePrompt, prompt);
        VERIFY_CONTAINS(readRepoConfig(QString(config + "\nreview:\n\u00A0label: x\n").toUtf8()).problem,
                        "Line 8: it has a no-break");
    }

    void reviewsReadLikeCleanOnes()
    {
        const QString clean =
            "{\"event\": \"REQUEST_CHANGES\",\n\"body\": \"Zoë\",\n"
            "\"comments\": [{\"path\": \"A.txt\", \"line\": 3, \"side\": \"old\", \"body\": \"Why?\"}]}";
        const QString untidy =
            "{\"Event\": \" request changes\",\n\"BODY \": \"Zoë\",\n"
            "\"Comments\": [{\"Path\": \"A.txt\", \"Line\": \"3\", \"side\": \" Old\", \"body\": \"Why?\"}]}";
        for (const QByteArray &saved : waysToSave(clean) + waysToSave(untidy)) {
            const auto review = parseReviewInput(saved);
            VERIFY_OK(review);
            QCOMPARE(review->verdict, Verdict::RequestChanges);
            QCOMPARE(review->summary, "Zoë");
            QCOMPARE(review->comments.size(), 1);
            QVERIFY((review->comments.first().range == LineRange{"A.txt", Side::Old, 3, 3}));
        }
        for (const QByteArray &line : QByteArrayList{"\"3a\"", "\"3.5\"", "\"\"", "\"-3\""})
            VERIFY_CONTAINS(
                errorText(parseReviewInput(R"({"comments": [{"path": "a", "body": "b", "line": )" + line + "}]}")),
                "needs a line");
        VERIFY_CONTAINS(errorText(parseReviewInput(R"({"body": "a", "Body": "b"})")), "“body” twice");
        VERIFY_CONTAINS(errorText(parseReviewInput("```json\n{}\n```\n")), "inside Markdown");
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
