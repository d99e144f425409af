#include "app/sandbox/signin.h"
#include "tests/support/testing.h"

#include <QSqlDatabase>
#include <QSqlQuery>

using namespace proofdeck;

/// omp's sign-in, which is a database.
class TestSignIn : public QObject
{
    Q_OBJECT

    static void execute(const QString &file, const QStringList &statements)
    {
        {
            QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "sign-in");
            database.setDatabaseName(file);
            QVERIFY(database.open());
            for (const QString &statement : statements)
                QVERIFY(QSqlQuery(database).exec(statement));
        }
        QSqlDatabase::removeDatabase("sign-in");
    }

private slots:
    void onlyRenewedTokensGetBack()
    {
        const QTemporaryDir folder;
        const QString original = folder.filePath("agent.db");
        const QString copy = folder.filePath("copy.db");
        execute(
            original,
            {"PRAGMA journal_mode = WAL", "CREATE TABLE auth_credentials (id INTEGER PRIMARY KEY, data TEXT)",
             R"(INSERT INTO auth_credentials VALUES (1, '{"access":"a1","expires":1,"refresh":"r1","url":"ours"}'))"});
        const SignIn signIn = must(SignIn::copy(original, copy));
        execute(copy,
                {R"(UPDATE auth_credentials SET data = '{"access":"a2","expires":2,"refresh":"!run","url":"theirs"}')",
                 R"(INSERT INTO auth_credentials VALUES (2, '{"access":"theirs"}'))"});
        VERIFY_OK(signIn.keepRenewedTokens(true));
        QCOMPARE(must(SignIn::textOf(original)), R"({"access":"a2","expires":2,"refresh":"r1","url":"ours"})");
    }

    void copyThatBecameALinkIsNotRead()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("auth.json"), R"({"token": "ours"})");
        writeFile(folder.filePath("other.json"), R"({"token": "other"})");
        const SignIn signIn = must(SignIn::copy(folder.filePath("auth.json"), folder.filePath("copy.json")));
        QVERIFY(QFile::remove(folder.filePath("copy.json")));
        QVERIFY(QFile::link(folder.filePath("other.json"), folder.filePath("copy.json")));
        QCOMPARE(must(signIn.textNow()), "");
        VERIFY_OK(signIn.keepRenewedTokens(true));
        QCOMPARE(readFile(folder.filePath("auth.json")), R"({"token": "ours"})");
    }
};

PROOFDECK_TEST(TestSignIn)
#include "tst_signin.moc"
