#include "models/domain/transcript.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestSecrets : public QObject
{
    Q_OBJECT

private slots:
    void tellsKeysFromSettings_data()
    {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("secret");
        QTest::newRow("by name") << "MY_API_KEY" << "hunter2hunter2" << "hunter2hunter2";
        QTest::newRow("by look") << "MY_THING" << "x-9fKq2Lm8Zp4Rt7Vw1Ab3" << "x-9fKq2Lm8Zp4Rt7Vw1Ab3";
        QTest::newRow("JSON") << "CONFIG" << R"({"model": "big-2026-01", "apiKey": "sk-12345678"})" << "sk-12345678";
        QTest::newRow("YAML") << "CONFIG" << "a:\r\n  refresh_token: r-12345678\r\n" << "r-12345678";
        QTest::newRow("header") << "CONFIG" << "Authorization = 'Bearer t-12345678'" << "t-12345678";
        QTest::newRow("address") << "MY_URL" << "https://me:p4ssw0rd99@host/" << "p4ssw0rd99";
        QTest::newRow("model") << "ANTHROPIC_MODEL" << "claude-sonnet-4-5-20250929" << "";
        QTest::newRow("placeholder") << "OPENAI_API_KEY" << "sk-no-key-required" << "";
        QTest::newRow("file name") << "MY_KEY_FILE" << "settings.json" << "";
        QTest::newRow("path") << "MY_CREDENTIALS" << "/home/me/key.json" << "";
        QTest::newRow("references") << "CONFIG" << "apiKey: OPENAI_API_KEY\nkey: {env:KEY_2}\ntoken: gemini-api-key"
                                    << "";
        QTest::newRow("time") << "CONFIG" << R"({"last_refresh": "2026-01-01T10:00:00Z"})" << "";
    }

    void tellsKeysFromSettings()
    {
        QFETCH(QString, variable);
        QFETCH(QString, value);
        QFETCH(QString, secret);
        Secrets secrets;
        secrets.addVariable(variable, value);
        QCOMPARE(secrets.masked(value), secret.isEmpty() ? value : QString(value).replace(secret, "[secret]"));
    }

    void findsEachEncodingAtEachOffset()
    {
        for (const QByteArray &key : {"sk-12345678"_ba, "sk-123456789"_ba, "sk-1234567890"_ba}) {
            Secrets secrets;
            secrets.add("key", key);
            for (const char *before : {"", "a", "ab"}) {
                const QByteArray text = before + key + "tail";
                QCOMPARE(secrets.foundIn(QString(text.toBase64())), QStringList{"key"});
                QCOMPARE(secrets.foundIn(QString(text.toHex())), QStringList{"key"});
            }
            QCOMPARE(secrets.foundIn(QString(key.chopped(1))), QStringList());
        }
    }

    void transcriptMasksOneThatArrivesInParts()
    {
        Secrets secrets;
        secrets.add("key", "sk-12345678");
        Transcript transcript;
        for (const char *part : {"It is sk-12", "345678."})
            transcript.add({TranscriptEntry::Kind::Message, part}, secrets);
        QCOMPARE(transcript.entries().first().text, "It is [secret].");
    }
};

PROOFDECK_TEST(TestSecrets)
#include "tst_secrets.moc"
