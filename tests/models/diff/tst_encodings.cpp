#include "models/diff/context.h"
#include "models/diff/diffsearch.h"
#include "models/diff/difftext.h"
#include "models/diff/filenotice.h"
#include "models/diff/filetraits.h"
#include "models/diff/patchfile.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

using namespace proofdeck;

/// Source files that are not UTF-8, as `iconv` writes them.
class TestEncodings : public QObject
{
    Q_OBJECT

    GitRepo m_scratch;

    [[nodiscard]] QByteArray encoded(const QString &text, const QString &encoding) const
    {
        m_scratch.write("text", text.toUtf8());
        return m_scratch.run("iconv", {"-f", "UTF-8", "-t", encoding, "text"});
    }

    [[nodiscard]] QByteArray patchOf(const QByteArray &before, const QByteArray &after) const
    {
        m_scratch.write("a/f", before);
        m_scratch.write("b/f", after);
        return m_scratch.git({"diff", "--no-index", "--no-prefix", "a/f", "b/f"});
    }

    [[nodiscard]] FilePtr changed(const QByteArray &before, const QByteArray &after) const
    {
        return must(parsePatch(patchOf(before, after))).files().first();
    }

private slots:
    void everyReaderOfAFileAgrees_data()
    {
        QTest::addColumn<QString>("savedAs");
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("text");
        const auto row = [](const char *savedAs, const char *label, const char *text) {
            QTest::newRow(text) << savedAs << label << text;
        };
        row("CP1252", "Windows-1252", "Die „nächste“ Größe kostet 5 € – ohne Gewähr");
        for (const char *word : {"naïve", "señor", "don’t", "µs", "è già così"})
            row("CP1252", "Windows-1252", word);
        row("CP1250", "Windows-1250", "Nie można otworzyć pliku ustawień, więc użyto domyślnych wartości");
        row("CP1251", "Windows-1251", "Не удалось открыть файл настроек");
        row("KOI8-R", "KOI8-R", "Не удалось сохранить файл настроек");
        row("CP932", "Shift JIS", "①ソースの表示に失敗しました\\n");
        row("EUC-JP", "EUC-JP", "ファイルを保存できませんでした");
        row("GBK", "GB18030", "保存文件的时候发生了一个错误");
        row("BIG5", "Big5", "儲存檔案的時候發生了一個錯誤");
        row("CP949", "Windows-949", "설정 파일을 읽을 수 없습니다");
    }

    void everyReaderOfAFileAgrees()
    {
        QFETCH(QString, savedAs);
        QFETCH(QString, text);
        const QString above = "top " + text + '\n' + numberedLines(1, 9).replace("line", " line");
        const QByteArray after = encoded(above + text + " 2\n", savedAs);
        const QByteArray patch = patchOf(encoded(above + text + " 1\n", savedAs), after);
        const FilePtr file = must(parsePatch(patch)).files().first();

        QCOMPARE(changedLines(*file), QString("f -%1 1 +%1 2").arg(text));
        QTEST(encodingLabel(*file), "label");
        QCOMPARE(linesWithHiddenCharacters(*file), QList<int>());
        VERIFY_CONTAINS(unifiedText(*file, 1000), text);
        QCOMPARE(patchText(patch).count(text), 2);
        const FilePtr whole = must(expandContext(*file, after, {{0, 0, Expansion::everything}}));
        QCOMPARE(searchDiff({whole}, must(SearchQuery{text}.expression()), [] { return false; }).matches.size(), 3U);

        const QByteArray bytes = encoded(text, savedAs);
        QVERIFY(isSameSourceLine(QString::fromLatin1(bytes), text));
        QVERIFY(isSameSourceLine(QString::fromUtf8(bytes), text));
        QVERIFY(!isSameSourceLine(QString::fromLatin1(bytes), text + " 2"));
    }

    void otherWordsAreNotTheSameLine()
    {
        QVERIFY(!isSameSourceLine(u"// 保存文件", u"// 打开文件"));
        QVERIFY(!isSameSourceLine(u"// Größe", u"// Grüße"));
        QVERIFY(!isSameSourceLine(u"// да", u"// не"));
    }

    void aLineThatPassesForUtf8IsReadWithItsFile()
    {
        const QString comment = "// 保存文件的时候发生了一个错误\n";
        QVERIFY(encoded("目录", "GBK").isValidUtf8());
        const FilePtr file = changed(encoded(comment, "GBK"), encoded(comment + "目录\n", "GBK"));
        QCOMPARE(changedLines(*file), "f +目录");
    }

    void theWholeFileCorrectsWhatAFewBytesSuggested()
    {
        const QString above = "// 保存文件的时候发生了一个错误，请检查目录是否存在\n" + numberedLines(1, 9);
        const QByteArray after = encoded(above + "// 中文\n", "GBK");
        const FilePtr file = changed(encoded(above, "GBK"), after);
        const FilePtr wider = must(expandContext(*file, after, {{0, 0, 1}}));
        QCOMPARE(changedLines(*wider), "f +// 中文");
        QVERIFY(isSameSourceLine(file->text(3), wider->text(4)));
    }

    void oneLegacyByteGarblesNothingElse()
    {
        const QByteArray mixed = patchOf("x\n", "caf\xE9\n") + patchOf("x\n", QString("größer\n").toUtf8());
        const QString text = patchText(mixed + patchOf("x\n", QString("日本語\n").toUtf8())
                                       + patchOf("x\n", encoded("Не удалось открыть файл настроек\n", "CP1251")));
        for (const char *line : {"+café\n", "+größer\n", "+日本語\n", "+Не удалось"})
            VERIFY_CONTAINS(text, line);
    }

    void aStrayByteInUtf8IsShownAsOne()
    {
        const FilePtr file = changed("x\n", QString("// Größe → 日本語\n").toUtf8() + "caf\xE9\n");
        QCOMPARE(changedLines(*file), "f -x +// Größe → 日本語 +caf\uFFFD");
    }

    void aHeadingIsDecodedToo()
    {
        const QByteArray above = encoded("Größe()\n", "CP1252") + QByteArray(" x\n").repeated(5);
        m_scratch.write("before", above);
        m_scratch.write("after", above + " y\n");
        const Diff diff = must(parsePatch(m_scratch.run("diff", {"-up", "before", "after"})));
        QCOMPARE(diff.files().first()->hunks.front().section, "Größe()");
    }

    void aConversionIsNamed()
    {
        const QString text = "保存文件的时候发生了一个错误\n";
        const FilePtr file = changed(encoded(text, "GBK"), text.toUtf8());
        QCOMPARE(file->text(0), file->text(1));
        QCOMPARE(encodingLabel(*file), "GB18030 → UTF-8");
        QCOMPARE(encodingLabel(*changed("x\n", text.toUtf8())), "");
    }
};

PROOFDECK_TEST(TestEncodings)
#include "tst_encodings.moc"
