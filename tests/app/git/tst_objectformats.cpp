#include "app/git/worktree.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QTest>

using namespace proofdeck;

/// Against real git, since Gitea makes no SHA-256 repository with a git before 2.42.
class TestObjectFormats : public QObject
{
    Q_OBJECT

private slots:
    void cloneAndWorktreeTakeTheRemotesFormat_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<bool>("startsById");
        QTest::newRow("sha1") << "sha1" << false;
        QTest::newRow("sha256 by ref") << "sha256" << false;
        QTest::newRow("sha256 by id") << "sha256" << true;
    }

    void cloneAndWorktreeTakeTheRemotesFormat()
    {
        QFETCH(QString, format);
        QFETCH(bool, startsById);
        const GitRepo origin;
        QVERIFY(QDir(origin.path(".git")).removeRecursively());
        origin.git({"init", "--quiet", "--object-format=" + format});
        origin.git({"config", "user.name", "Test"});
        origin.git({"config", "user.email", "test@example.org"});
        origin.write("a.txt", "one\n");
        origin.commit();
        const QString head = origin.git({"rev-parse", "HEAD"}).trimmed();
        const GitRemote remote{QUrl::fromLocalFile(origin.path())};

        const QTemporaryDir data;
        const Clone clone = must(await(openClone(std::make_shared<Lifetime>(), data.path(), {{}, "a", "b"})));
        if (startsById)
            VERIFY_OK(await(fetchCommits(clone, remote, {head}, 0)));
        QCOMPARE(must(await(fetchRef(clone, remote, "refs/heads/gone"))), "");
        QCOMPARE(must(await(fetchRef(clone, remote, "HEAD"))), head);

        Worktree worktree{clone, data.filePath("work"), head};
        worktree.enclose = [&](const QStringList &command) { return Program{command, data.filePath("work")}; };
        VERIFY_OK(await(checkOut(worktree)));
        const Baseline baseline = must(await(recordBaseline(worktree)));
        writeFile(data.filePath("work/a.txt"), "two\n");
        CommitDraft draft = must(await(collectChanges(worktree, baseline))).commit;
        draft.message = "Two";
        draft.author = {.login = "bob", .email = "bob@example.test"};
        VERIFY_OK(await(pushCommit(clone, remote, must(await(makeCommit(clone, draft))), "fix")));
        QCOMPARE(origin.git({"show", "fix:a.txt"}), "two\n");
    }
};

PROOFDECK_TEST(TestObjectFormats)
#include "tst_objectformats.moc"
