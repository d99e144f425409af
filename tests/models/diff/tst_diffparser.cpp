#include "models/diff/context.h"
#include "models/diff/diffparser.h"
#include "models/diff/filenotice.h"
#include "models/diff/patchfile.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QStringEncoder>

using namespace proofdeck;

class TestDiffParser : public QObject
{
    Q_OBJECT

    /// As `git diff --numstat -z` writes it.
    static QByteArray numstat(const Diff &diff)
    {
        QString text;
        for (const FilePtr &file : diff.files()) {
            text += file->isBinary ? "-\t-\t" : QString("%1\t%2\t").arg(file->additions).arg(file->deletions);
            if (file->oldPath != file->path)
                text += QChar(0) + file->oldPath + QChar(0);
            text += file->path + QChar(0);
        }
        return text.toUtf8();
    }

    static QStringList linesOf(const FileDiff &file)
    {
        QStringList lines;
        for (int index = 0; index < std::ssize(file.lines); ++index) {
            const DiffLine &line = file.lines[index];
            lines.append(QString("%1,%2 ").arg(line.oldNumber).arg(line.newNumber) + signOf(line.kind)
                         + file.text(index) + (line.lacksNewline ? "\\" : ""));
        }
        return lines;
    }

    static FilePtr changed(const QByteArray &before, const QByteArray &after, const QStringList &options = {})
    {
        const GitRepo repo;
        repo.write("f", before);
        repo.commit();
        repo.write("f", after);
        return must(parsePatch(repo.commitDiff(options))).files().first();
    }

private slots:
    void oddPathsAreTrue_data()
    {
        QTest::addColumn<QString>("quotePath");
        QTest::newRow("quoted") << "true";
        QTest::newRow("unquoted, as Gitea gives them") << "false";
    }

    void oddPathsAreTrue()
    {
        QFETCH(QString, quotePath);
        const QStringList names{"grüße/日本.txt", "with space.txt", "a b/c b/d", "x b/x", "tab\there",
                                "quo\"te",        "back\\slash",    "new\nline", "b/a",   "end "};
        const GitRepo repo;
        repo.git({"config", "core.quotePath", quotePath});
        for (const QString &name : names) {
            repo.write(name, "one\n");
            repo.write("mode/" + name, "same\n");
        }
        repo.write("plain", numberedLines(1, 20).toUtf8());
        repo.write("ü\"ber", numberedLines(30, 50).toUtf8());
        repo.write("from b/here", numberedLines(60, 80).toUtf8());
        repo.commit();
        for (const QString &name : names) {
            repo.write(name, "two\n");
            repo.write("added/" + name, name.toUtf8());
            repo.run("chmod", {"+x", "mode/" + name});
        }
        repo.git({"mv", "plain", "nö\"w quoted"});
        repo.git({"mv", "ü\"ber", "now plain"});
        repo.git({"mv", "from b/here", "x b/there too"});
        repo.write("x b/there too", numberedLines(60, 81).toUtf8());

        const Diff diff = must(parsePatch(repo.commitDiff()));
        QCOMPARE(diff.files().size(), 3 * names.size() + 3);
        QCOMPARE(numstat(diff), repo.git({"diff", "--find-renames", "--numstat", "-z", "HEAD~", "HEAD"}));
    }

    void aHunkEndsByItsCounts()
    {
        const FilePtr file = changed("-- a/x\nkeep\ndiff --git a/y b/y\n", "++ b/x\nkeep\n@@ -1 +1 @@\n");
        QCOMPARE(
            linesOf(*file),
            QStringList({"1,0 --- a/x", "0,1 +++ b/x", "2,2  keep", "3,0 -diff --git a/y b/y", "0,3 +@@ -1 +1 @@"}));
    }

    void theNoNewlineMarkerFlagsTheLineBefore()
    {
        QCOMPARE(linesOf(*changed("a\nb", "a\nb\nc")), QStringList({"1,1  a", "2,0 -b\\", "0,2 +b", "0,3 +c\\"}));
    }

    void linesSplitOnLineFeedOnly()
    {
        const FilePtr file = changed("x\r\n", "a\fb\r\nc\xE2\x80\xA8g\re\x1B[0m\r\n");
        QCOMPARE(linesOf(*file), QStringList({"1,0 -x\r", "0,1 +a\fb\r", "0,2 +c\u2028g\re\x1B[0m\r"}));
    }

    void countsMayBeMissingOrZero()
    {
        const FilePtr file = changed(numberedLines(1, 20).toUtf8(),
                                     numberedLines(1, 20).replace("line 13\n", "new\nline 13\n").toUtf8(), {"-U0"});
        QCOMPARE(file->hunks.front().header(), "@@ -12,0 +13,1 @@");
        QCOMPARE(linesOf(*file), QStringList{"0,13 +new"});
        QCOMPARE(file->indexOf(Side::New, 13), 0);
        QCOMPARE(file->indexOf(Side::Old, 12), -1);
    }

    void changesWithoutHunksGetASentence()
    {
        const GitRepo repo;
        repo.write("script", "run\n");
        repo.write("gone-empty", "");
        repo.write("before", "the same text\n");
        repo.write("picture.png", QByteArray("\0a", 2));
        repo.write("becomes-link", "file\n");
        repo.run("ln", {"-s", "one", "link"});
        repo.commit();
        repo.run("chmod", {"+x", "script"});
        repo.git({"rm", "gone-empty", "becomes-link"});
        repo.git({"mv", "before", "after"});
        repo.write("picture.png", QByteArray("\0b", 2));
        repo.run("ln", {"-sf", "two", "link"});
        repo.run("ln", {"-s", "three", "becomes-link"});
        repo.commit();
        repo.write("new-empty", "");
        repo.git({"add", "new-empty"});
        repo.git({"update-index", "--add", "--cacheinfo", "160000," + QString(40, 'a') + ",module"});

        const QByteArray patch = repo.git({"diff", "--binary", "HEAD~", "HEAD"}) + repo.git({"diff", "--cached"});
        const Diff diff = must(parsePatch(patch));
        QStringList listed;
        for (const FilePtr &file : diff.files())
            listed.append(file->path + ' ' + statusName(file->status) + ": "
                          + (showsHunks(*file) ? "hunks" : fileNotice(*file)));
        QCOMPARE(listed,
                 QStringList({
                     "after renamed: Renamed from before, with the same content.",
                     "becomes-link deleted: hunks",
                     "becomes-link added: Symbolic link to three added.",
                     "gone-empty deleted: Empty file deleted.",
                     "link modified: Symbolic link changed from one to two.",
                     "picture.png modified: Binary file changed.",
                     "script modified: Now executable (mode 100644 to 100755). The content is unchanged.",
                     "module added: Submodule added at aaaaaaaa.",
                     "new-empty added: Empty file added.",
                 }));
        QCOMPARE(diff.indexOf("becomes-link", Side::Old), 1);
        QCOMPARE(diff.indexOf("becomes-link", Side::New), 2);
    }

    void bytesAreKeptWhateverTheirEncoding()
    {
        const FilePtr file = changed("caf\xE9\n",
                                     "\xEF\xBB\xBF"
                                     "caf\xC3\xA9\n");
        QCOMPARE(file->bytes(0).toByteArray(), QByteArray("caf\xE9"));
        QCOMPARE(linesOf(*file), QStringList({"1,0 -café", "0,1 +\uFEFFcafé"}));
    }

    void piecesOfAnySizeGiveTheSameFiles()
    {
        const GitRepo repo;
        repo.write("a", numberedLines(1, 50).toUtf8());
        repo.commit();
        const QByteArray after = numberedLines(1, 50).replace("line 7", "zeile sieben ü").remove("line 33\n").toUtf8();
        repo.write("a", after);
        repo.write("b", "new");
        const QByteArray patch = repo.commitDiff();

        DiffParser parser;
        QList<FilePtr> files;
        for (const char byte : patch) {
            parser.feed({&byte, 1});
            files += parser.takeFiles();
        }
        QCOMPARE(files.size(), 1);
        must(parser.finish());
        QCOMPARE(linesOf(*parser.takeFiles().first()), QStringList{"0,1 +new\\"});
        QCOMPARE(linesOf(*files[0]), linesOf(*must(parsePatch(patch)).files()[0]));
        for (int index = 0; index < std::ssize(files[0]->lines); ++index) {
            if (const int number = files[0]->lines[index].newNumber; number > 0)
                QCOMPARE(files[0]->bytes(index), splitLines(after)[number - 1]);
        }
    }

    void aSeriesFromFormatPatch()
    {
        const GitRepo repo;
        repo.write("f", "1\n");
        repo.commit();
        repo.write("f", "2\n");
        repo.commit("Größer, and with a subject that is long enough for git to fold it over two lines\n\n--- "
                    "a/not\n+++ b/a-file\n@@ -1 +1 @@");
        repo.write("f", "3\n");
        repo.commit("Second");
        const Diff diff = must(parsePatch(repo.git({"format-patch", "--stdout", "HEAD~2"})));
        QCOMPARE(diff.files().size(), 2);
        QCOMPARE(diff.files()[0]->subject,
                 "[PATCH 1/2] Größer, and with a subject that is long enough for git to fold it over two lines");
        QCOMPARE(linesOf(*diff.files()[1]), QStringList({"1,0 -2", "0,1 +3"}));
    }

    void plainDiffOutput()
    {
        const GitRepo repo;
        repo.write("old/src/my file.c", "1\n");
        repo.write("new/src/my file.c", "2\n");
        repo.write("new/added", "x\n");
        repo.write("old/bin", QByteArray("\0a", 2));
        repo.write("new/bin", QByteArray("\0b", 2));
        repo.write("old/removed", "y\n");
        const Diff diff = must(parsePatch(repo.run("diff", {"-ruN", "old", "new"})));
        QStringList listed;
        for (const FilePtr &file : diff.files())
            listed.append(file->path + ' ' + statusName(file->status));
        QCOMPARE(listed, QStringList({"added added", "bin modified", "removed deleted", "src/my file.c modified"}));
        QCOMPARE(must(parsePatch(repo.run("diff", {"-u", "old/removed", "new/added"}))).files()[0]->path, "new/added");
    }

    void patchesAsEditorsSaveThem()
    {
        const GitRepo repo;
        repo.write("f", "a\n\nb\n");
        repo.commit();
        repo.write("f", "a\n\nü\n");
        const QByteArray patch = repo.commitDiff();
        const QByteArray windows = QByteArray(patch).replace("\n", "\r\n");
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        for (const QByteArray &saved :
             {QByteArray("\xEF\xBB\xBF" + patch), windows, QByteArray(utf16(QString::fromUtf8(windows))),
              QByteArray(patch).replace("\n \n", "\n\n"), patch.chopped(1)}) {
            const FilePtr file = must(parsePatch(saved)).files().first();
            QCOMPARE(file->path, "f");
            QCOMPARE(linesOf(*file), QStringList({"1,1  a", "2,2  ", "3,0 -b", "0,3 +ü"}));
        }
    }

    void brokenPatchesNameTheCause()
    {
        const QByteArray start = "--- a/f\n+++ b/f\n";
        VERIFY_CONTAINS(errorText(parsePatch("just some text\n")), "no changes");
        VERIFY_CONTAINS(errorText(parsePatch(start + "@@ -1,2 +1,2 @@\n-a\n")), "middle of a hunk of f");
        VERIFY_CONTAINS(errorText(parsePatch(start + "@@ -1 +1 @@\n-a\n-b\n")), "line 5");
        VERIFY_CONTAINS(errorText(parsePatch(start + "@@ -x +1 @@\n")), "malformed");
        VERIFY_CONTAINS(errorText(parsePatch("diff --cc f\n")), "combined");
    }
};

PROOFDECK_TEST(TestDiffParser)
#include "tst_diffparser.moc"
