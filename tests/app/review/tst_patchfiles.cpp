#include "app/review/inputfile.h"
#include "models/diff/filenotice.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

using namespace proofdeck;

/// Patches that come by mail, and those that name a file without giving its changes.
class TestPatchFiles : public QObject
{
    Q_OBJECT

    GitRepo m_saved;

    [[nodiscard]] Result<Diff> open(const QByteArray &patch) const
    {
        m_saved.write("saved.patch", patch);
        return openPatch({m_saved.path("saved.patch")});
    }

    /// "path status: notice" for each file.
    [[nodiscard]] QStringList listed(const QByteArray &patch) const
    {
        const Diff diff = must(open(patch));
        QStringList files;
        for (const FilePtr &file : diff.files())
            files.append(QString(file->path + ' ' + statusName(file->status) + ": " + fileNotice(*file)).trimmed());
        return files;
    }

    static void writeTrees(const GitRepo &repo, const QString &before, const QString &after)
    {
        repo.write(before + "/src/kept", "1\n");
        repo.write(after + "/src/kept", "2\n");
        repo.write(after + "/added: too", "x\n");
        repo.write(before + "/src/removed", "y\n");
    }

private slots:
    void mailIsDecoded_data()
    {
        QTest::addColumn<QString>("making");
        QTest::newRow("quoted-printable") << "mail.set_content(body, cte='quoted-printable')";
        QTest::newRow("base64") << "mail.set_content(body, cte='base64')";
        QTest::newRow("CRLF") << "mail.policy = email.policy.SMTP; mail.set_content(body, cte='quoted-printable')";
        QTest::newRow("base64 of CRLF") << "mail.policy = email.policy.SMTP; mail.set_content(body, cte='base64')";
        QTest::newRow("Latin-1") << "mail.set_content(body, charset='latin-1', cte='quoted-printable')";
        QTest::newRow("attached") << "mail.set_content('See the file.'); "
                                     "mail.add_attachment(body.encode(), 'text', 'x-patch', filename='a.patch')";
    }

    void mailIsDecoded()
    {
        QFETCH(QString, making);
        const QString line = "café = " + QString("a long line ").repeated(10) + "=3D";
        const GitRepo repo;
        repo.write("f", "limit = 1\n");
        repo.commit();
        repo.write("f", line.toUtf8() + '\n');
        repo.commit("Größer");
        repo.write("g", "second\n");
        repo.commit("Second");
        repo.git({"format-patch", "--numbered-files", "HEAD~2"});
        const QString script = R"(
import email.message, email.policy, sys
for name in sys.argv[2:]:
    written = email.message_from_bytes(open(name, 'rb').read(), policy=email.policy.default)
    body = written.get_payload(decode=True).decode()
    mail = email.message.EmailMessage()
    mail['Subject'] = str(written['Subject'])
    exec(sys.argv[1])
    sys.stdout.buffer.write(mail.as_bytes(unixfrom=len(sys.argv) > 3))
)";
        const Diff single = must(open(repo.run("python3", {"-c", script, making, "1"})));
        QCOMPARE(single.files().size(), 1);
        QCOMPARE(changedLines(*single.files()[0]), "f -limit = 1 +" + line);
        QCOMPARE(single.files()[0]->subject, "[PATCH 1/2] Größer");

        const Diff series = must(open(repo.run("python3", {"-c", script, making, "1", "2"})));
        QCOMPARE(series.files().size(), 2);
        QCOMPARE(changedLines(*series.files()[1]), "g +second");
        QCOMPARE(series.files()[1]->subject, "[PATCH 2/2] Second");
    }

    void gitsOwnAttachmentKeepsCarriageReturns()
    {
        const GitRepo repo;
        repo.write("f", "1\r\n");
        repo.commit();
        repo.write("f", "2\r\n");
        repo.commit();
        const Diff diff = must(open(repo.git({"format-patch", "--attach", "--stdout", "-1"})));
        QCOMPARE(changedLines(*diff.files().first()), "f -1\r +2\r");
    }

    void filesOnOneSideAreListed()
    {
        const GitRepo repo;
        writeTrees(repo, "v1", "v2");
        const QString lacks = ": The patch lacks its content.";
        const QStringList expected{"added: too added" + lacks, "src/kept modified:", "src/removed deleted" + lacks};
        QCOMPARE(listed(repo.run("diff", {"-ru", "v1", "v2"})), expected);
        QCOMPARE(listed(repo.run("diff", {"-ru", "v1/", "v2/"}).replace("\n", " \r\n")), expected);
        VERIFY_CONTAINS(errorText(open(repo.run("diff", {"-ru", "--color=always", "v1", "v2"}))), "colour codes");
        QCOMPARE(listed(repo.run("diff", {"-ru", repo.path("v1"), repo.path("v2")})).last(),
                 repo.path("v1/src/removed") + " deleted" + lacks);

        // Without a compared file, only the folders' names can tell the sides apart.
        QCOMPARE(listed("Only in b: x\nOnly in a/src: y\n"), QStringList({"x added" + lacks, "src/y deleted" + lacks}));
        VERIFY_CONTAINS(listed("Only in v2: x\n").first(), "v2/x modified: It was added or deleted");
    }

    void whateverElseDiffSaysOfAFileIsQuoted()
    {
        const GitRepo repo;
        writeTrees(repo, "a", "b");
        repo.write("a/kind", "file\n");
        repo.write("b/kind/x", "folder\n");
        repo.write("a/this and that", QByteArray("\0a", 2));
        repo.write("b/this and that", QByteArray("\0b", 2));
        repo.run("ln", {"-s", "one", "a/link"});
        repo.run("ln", {"-s", "two", "b/link"});
        const QStringList files = listed(repo.run("diff", {"-u", "--no-dereference", "a", "b"}));
        const QString says = " modified: The patch says only: “";
        QCOMPARE(files.mid(1),
                 QStringList({"kind" + says + "File a/kind is a regular file while file b/kind is a directory”",
                              "link" + says + "Symbolic links a/link and b/link differ”",
                              "src" + says + "Common subdirectories: a/src and b/src”",
                              "this and that modified: Binary file changed."}));
        QVERIFY(listed(repo.run("diff", {"-rq", "a/src", "b/src"})).first().startsWith("src/kept" + says));
        const QByteArray german = repo.run("diff", {"-ru", "a/src", "b/src"}).replace("Only in", "Nur in");
        QCOMPARE(listed(german).last(), "src/removed" + says + "Nur in a/src: removed”");
    }

    void submodulesAreListedInEveryFormat()
    {
        const GitRepo repo;
        const auto point = [&](const QString &path, QChar digit) {
            repo.git({"update-index", "--add", "--cacheinfo", "160000," + QString(40, digit) + ',' + path});
        };
        point("gone", '1');
        point("lib/the zip", '2');
        repo.git({"commit", "-m", "First"});
        repo.git({"update-index", "--force-remove", "gone"});
        point("lib/the zip", '3');
        point("new", '4');
        for (const char *format : {"--submodule=log", "--submodule=diff"}) {
            QCOMPARE(listed(repo.git({"diff", "--cached", format})),
                     QStringList({"gone deleted: Submodule at 1111111 deleted.",
                                  "lib/the zip modified: Submodule moved from 2222222 to 3333333.",
                                  "new added: Submodule added at 4444444."}));
        }
        QCOMPARE(listed("Submodule zip contains modified content\nSubmodule zip 1111111..2222222:\n  > Subject\n"),
                 QStringList{"zip modified: Submodule moved from 1111111 to 2222222. The patch says only: “Submodule "
                             "zip contains modified content”"});
    }

    void otherProgramsNameFilesInTheirOwnWays()
    {
        const auto index = [](const QByteArray &path) {
            return QByteArray("Index: " + path + '\n' + QByteArray(67, '=') + '\n');
        };
        const QByteArray binary = "Cannot display: file marked as a binary type.\nsvn:mime-type = image/png\n";
        const auto properties = [](const QByteArray &path) {
            return QByteArray(
                "\nProperty changes on: " + path
                + "\n_____\nAdded: svn:executable\n## -0,0 +1 ##\n+*\n\\ No newline at end of property\n");
        };
        const QByteArray subversion = index("a.png") + binary + index("b.png") + binary + index("b.png")
            + "--- b.png\t(revision 2)\n+++ b.png\t(working copy)\n" + properties("b.png") + index("empty")
            + index("gone (deleted)") + index("new")
            + "--- new\t(nonexistent)\n+++ new\t(working copy)\n@@ -0,0 +1 @@\n+x\n" + properties("new");
        const QString changed = "Its Subversion properties changed, which is not shown.";
        QCOMPARE(listed(subversion),
                 QStringList({"a.png modified: Binary file changed.", "b.png modified: Binary file changed. " + changed,
                              "empty modified: The patch lacks its content.",
                              "gone deleted: The patch lacks its content.", "new added: " + changed}));
        QVERIFY(!must(open(subversion)).files().last()->lines.back().lacksNewline);

        QCOMPARE(listed("diff -r 0123456789ab my logo\nBinary file my logo has changed\n"
                        "diff -r 0123456789ab f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-1\n+2\n* Unmerged path g\n"),
                 QStringList({"my logo modified: Binary file changed.",
                              "f modified:", "g modified: The patch says only: “* Unmerged path g”"}));
    }

    void aPatchThatIsCutOrMixedLosesNoFile()
    {
        const GitRepo repo;
        writeTrees(repo, "a", "b");
        const QByteArray plain = repo.run("diff", {"-ru", "a/src", "b/src"});
        const QByteArray ofGit = repo.git({"diff", "--no-index", "--no-prefix", "a/src/kept", "b/src/kept"});
        for (const QByteArray &patch : {plain, ofGit}) {
            for (const char *end : {"--- ", "+++ ", "@@ "})
                QCOMPARE(listed(patch.left(patch.indexOf(end))),
                         QStringList{"src/kept modified: The patch lacks its content."});
        }
        for (const char *format : {"-rc", "-r"})
            VERIFY_CONTAINS(errorText(open(ofGit + repo.run("diff", {format, "a", "b"}))), "are not in unified format");
        VERIFY_CONTAINS(errorText(open(ofGit + "+typed by hand\n")), "more lines than its header counts");
        VERIFY_CONTAINS(errorText(open(ofGit + "Index: other\n@@ -5 +5 @@\n-1\n+2\n")), "to name its file");
        QCOMPARE(listed("From 0 Mon Sep 17 00:00:00 2001\nSubject: x\n\nOnly in tests: this\n" + plain).size(), 2);
    }
};

PROOFDECK_TEST(TestPatchFiles)
#include "tst_patchfiles.moc"
