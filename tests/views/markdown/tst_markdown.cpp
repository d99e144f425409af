#include "tests/support/driver.h"
#include "views/markdown/markdownresources.h"
#include "views/markdown/markdownview.h"
#include "views/markdown/rawhtml.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <QBuffer>
#include <QSignalSpy>
#include <QTextBlock>

#include <ctime>

using namespace proofdeck;

class TestMarkdown : public QObject
{
    Q_OBJECT

    Highlighter m_highlighter;
    std::unique_ptr<MarkdownResources> m_resources;
    std::unique_ptr<MarkdownView> m_view;

    QString shown(const QString &markdown)
    {
        m_view->showMarkdown(markdown);
        return m_view->toPlainText().remove(QChar::ObjectReplacementCharacter).simplified();
    }

    [[nodiscard]] QTextCharFormat formatOf(const QString &word) const
    {
        return m_view->document()->find(word).charFormat();
    }

    void click(const QString &word)
    {
        QTextCursor cursor = m_view->document()->find(word);
        cursor.setPosition(cursor.selectionStart() + 1);
        QTest::mouseClick(m_view->viewport(), Qt::LeftButton, {}, m_view->cursorRect(cursor).center());
    }

    [[nodiscard]] bool paintsRed() const { return countPixels(*m_view, Qt::red) > 100; }

    static QByteArray redPicture()
    {
        QImage image(40, 40, QImage::Format_RGB32);
        image.fill(Qt::red);
        QBuffer buffer;
        image.save(&buffer, "png");
        return buffer.data();
    }

private slots:
    void init()
    {
        m_resources = std::make_unique<MarkdownResources>(RepoRef{QUrl("https://forge.example/sub"), "acme", "parser"},
                                                          m_highlighter);
        m_view = std::make_unique<MarkdownView>(*m_resources);
        m_view->resize(600, 400);
        m_view->show();
    }

    void cleanup() { m_view.reset(); }

    void noTextDisappears_data()
    {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("text");
        for (const char *same :
             {"use vector<T> and map<K, V> here", "Box<a> or List<B> or a <b", "<script>alert(1)</script> after",
              "<T> alone", "an unclosed <details> here", "x <!-- never closed", "</b> stray",
              "<style>p{}</style> after", "a <img> tag", "<b onclick>x</b>",
              "<div>f(&param); &param; &#99999999999; <b or c> d</b>",
              "<div><svg><html><select><template><textarea> after", "<div><b-tree>x</b> <b x\"><svg>\">y</b>"})
            QTest::newRow(same) << same << same;
        QTest::newRow("br") << "one<br>two<br/>three" << "one two three";
        QTest::newRow("known tags") << "<b>a</b> <kbd>b</kbd> &amp;lt; <!-- hidden -->c" << "a b &lt; c";
        QTest::newRow("character references")
            << "<div>&copy; &#x3c;b&#62;x&lt;/b&gt; &amp;amp;</div>" << "© <b>x</b> &amp;";
        QTest::newRow("brackets in a value") << "<div><b title=\"a > <i>\" lang = en>x</b></div>" << "x";
        QTest::newRow("whole table")
            << "<table><thead><tr><th a=1>h</th></tr></thead><tbody><tr><td>c</td></tr></tbody></table>" << "h c";
        QTest::newRow("short table") << "|a|b|\n|-|-|\n|c|d|\n\nafter" << "a b c d after";
        QTest::newRow("tasks") << "- [x] done\n- [ ] open\n\nafter ~~gone~~" << "done open after gone";
        QTest::newRow("code") << "```\n<b>x</b> &amp;\n```\n`<i>`" << "<b>x</b> &amp; <i>";
        QTest::newRow("loose text in a table") << "<table>before<tr>row<td>cell</td></tr></table>" << "before row cell";
        QTest::newRow("cell without a table") << "<td>cell</td> <li>item</li>" << "cell item";
        QTest::newRow("shortcodes") << ":tada: a::x::b :unknown: `:x:`" << "🎉 a::x::b :unknown: :x:";
        QTest::newRow("rarer shortcodes") << ":crab: :de: :thumbsup: :-1: :laugh: :hooray:" << "🦀 🇩🇪 👍 👎 😄 🎉";
        QTest::newRow("alert") << "> [!WARNING]\n> careful" << "Warning careful";
        QTest::newRow("deep quotes") << QString(3000, '>') + " deep" << "deep";
        QTest::newRow("deep emphasis") << QString("**a ").repeated(300) + 'x' + QString(" a**").repeated(300)
                                       << QString("a ").repeated(300) + 'x' + QString(" a").repeated(300);
    }

    void noTextDisappears()
    {
        QFETCH(QString, markdown);
        QTEST(shown(markdown), "text");
    }

    void htmlCommentsTakeNoRoom()
    {
        shown("One\n\nTwo");
        const int height = m_view->heightForWidth(600);
        shown("<!-- a template's hint -->\n\nOne\n\n<!-- another -->\n\nTwo\n\n<!-- a mark -->\n");
        QCOMPARE(m_view->heightForWidth(600), height);
    }

    void whatIsTooLargeShowsAsSource()
    {
        const QString rows = "|a|b|\n|-|-|\n" + QString("|<b>|d|\n").repeated(2500);
        QCOMPARE(shown(rows), "This is too large to format. " + rows.simplified());
        VERIFY_CONTAINS(shown(QString("**word**\n").repeated(30'000)).left(200), "only its start is shown");
        const QString vast =
            QString("|a").repeated(500) + "|\n" + QString("|-").repeated(500) + QString("\nx").repeated(500);
        QCOMPARE(shown(vast), vast.simplified());
        VERIFY_CONTAINS(shown(QString(70'000, 'x')).left(200), "only its start is shown");
        VERIFY_CONTAINS(shown(QString("- ").repeated(103) + "deep"), "- - - deep");
    }

    void detailsFold()
    {
        QCOMPARE(shown("<details>\n<summary>More</summary>\n\n**inside**\n\n</details>\n\nafter"), "More after");
        click("More");
        QCOMPARE(m_view->toPlainText().remove(QChar::ObjectReplacementCharacter).simplified(), "More inside after");
        QCOMPARE(shown("<details open>inside</details>"), "Details inside");
    }

    void detailsSpanBlocksAndNest()
    {
        QCOMPARE(shown("<details open=\"\">\n\n- one\n\n<details title=\"not open\"><summary>Inner</summary>\n\n"
                       "```\ntwo\n```\n\n</details>\n\nvector<T>\n\n</details>"),
                 "Details one Inner vector<T>");
        click("Inner");
        QCOMPARE(m_view->toPlainText().remove(QChar::ObjectReplacementCharacter).simplified(),
                 "Details one Inner two vector<T>");
    }

    void attributesAreReadAsABrowserWould()
    {
        shown("<a title='href=\"https://wrong.example\"' HREF=\"https://a.example/?b=1&#38;copy=2\">web</a> "
              "<a href=\"&#102;ile:///etc/passwd\">disguised</a>");
        QCOMPARE(formatOf("web").anchorHref(), "https://a.example/?b=1&copy=2");
        QCOMPARE(formatOf("disguised").anchorHref(), "");
    }

    void hostileHtmlTakesLinearTime_data()
    {
        QTest::addColumn<QString>("unit");
        for (const char *unit : {"<div>", "<b><i><p>", "<table><td>", "<b>x</b>", "</b>", "<a ", "<a x=\"", "<a x='\"",
                                 "<!--", "&amp;", "&", "\n "})
            QTest::newRow(QByteArray(unit).toPercentEncoding("<>/ =\"'!&;").constData()) << unit;
        QString attributes;
        for (int number = 0; number < 500; ++number)
            attributes += " a" + QString::number(number, 36) + "=1";
        QTest::newRow("attributes") << "<b" + attributes + '>';
    }

    void hostileHtmlTakesLinearTime()
    {
        QFETCH(QString, unit);
        // Processor time, which a busy machine does not stretch.
        const auto costOf = [&](qsizetype size) {
            const QString raw = unit.repeated(size / unit.size());
            const std::clock_t start = std::clock();
            QList<HtmlPiece> pieces = splitRawHtml(raw);
            pairTags(pieces);
            return std::clock() - start;
        };
        const std::clock_t ofSmall = costOf(16'000);
        const std::clock_t ofLarge = costOf(256'000);
        // Linear time gives a factor of 16, and quadratic time one of 256.
        QVERIFY2(ofLarge < 64 * ofSmall + CLOCKS_PER_SEC / 20,
                 qPrintable(QString("%1, then %2").arg(ofSmall).arg(ofLarge)));
    }

    void deepNestingKeepsItsText()
    {
        const QString text = shown(QString("<div> ").repeated(5000) + "deep" + QString(" </div>").repeated(5000));
        VERIFY_CONTAINS(text, "<div> deep");
    }

    void onlyWebAndMailLinksAreLinks()
    {
        shown("[web](https://a.example/x) [file](file:///etc/passwd) <a href=\"javascript:x\">script</a> "
              "[fake](details:0) #7 [doc](docs/a.md)");
        QCOMPARE(formatOf("#7").anchorHref(), "https://forge.example/sub/acme/parser/issues/7");
        QCOMPARE(formatOf("doc").anchorHref(), "https://forge.example/sub/acme/parser/docs/a.md");
        for (const char *word : {"file", "script", "fake"})
            QCOMPARE(formatOf(word).anchorHref(), "");
        const QSignalSpy links(m_resources.get(), &MarkdownResources::linkActivated);
        click("web");
        QCOMPARE(links.value(0).value(0), QUrl("https://a.example/x"));
    }

    void nothingLocalIsLoaded()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("red.png");
        writeFile(path, redPicture());
        const QSignalSpy wanted(&m_resources->images(), &ImageCache::wanted);
        shown(QString("![a](file://%1) <img src=\"file://%1\"> ![b](qrc:/icons/key.svg) ![c](picture:0) <p "
                      "style=\"background-image:url(%1)\">x</p> ![d](%1)")
                  .arg(path));
        QTRY_COMPARE(wanted.count(), 1);
        QCOMPARE(wanted[0][0], QUrl("https://forge.example" + path));
        QVERIFY(!paintsRed());
        QVERIFY(decodeImage("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>").isNull());
    }

    void otherHostsAreAskedOnlyOnRequest()
    {
        const QSignalSpy wanted(&m_resources->images(), &ImageCache::wanted);
        QCOMPARE(shown("![cat](https://other.example/cat.png) ![ours](/attachments/1)"),
                 "[cat: load from other.example] [ours]");
        QTRY_COMPARE(wanted.count(), 1);
        QCOMPARE(wanted[0][0], QUrl("https://forge.example/sub/acme/parser/attachments/1"));
        click("load from");
        QTRY_COMPARE(wanted.count(), 2);
        m_resources->images().provide(wanted[1][0].toUrl(), redPicture());
        QTRY_VERIFY(paintsRed());
    }

    void ourPictureThatDidNotArriveIsAskedForAfterTheNextLoad()
    {
        const QSignalSpy wanted(&m_resources->images(), &ImageCache::wanted);
        shown("![cat](https://other.example/cat.png) ![ours](/attachments/1)");
        click("load from");
        QTRY_COMPARE(wanted.count(), 2);
        for (const QVariantList &asked : wanted)
            m_resources->images().provide(asked[0].toUrl(), {});
        m_resources->images().retry();
        QCOMPARE(wanted.count(), 3);
        QCOMPARE(wanted[2][0].toUrl().host(), "forge.example");
        m_resources->images().provide(wanted[2][0].toUrl(), redPicture());
        QTRY_VERIFY(paintsRed());
    }

    void fencedCodeIsColoured()
    {
        QVERIFY(KSyntaxHighlighting::Repository().definitions().size() > 300);
        shown("```cpp\nreturn \"text\";\n```\n\n```nosuchlanguage\nplain\n```\n\n```python\nwhile x: pass\n```");
        QTRY_COMPARE_WITH_TIMEOUT(formatOf("return").foreground().color(), Theme::current().keyword, 60'000);
        QCOMPARE(formatOf("text").foreground().color(), Theme::current().string);
        EVENTUALLY(formatOf("while").foreground().color() == Theme::current().keyword);
        shown("```diff\n+more\n```");
        EVENTUALLY(formatOf("more").foreground().color() == Theme::current().success);
    }

    void bothThemesNameEveryColour()
    {
        QStringList light = Theme::of(false).byName.keys();
        QStringList dark = Theme::of(true).byName.keys();
        light.sort();
        dark.sort();
        QCOMPARE(light, dark);
        QVERIFY(Theme::of(true).directive.isValid());
    }
};

PROOFDECK_TEST(TestMarkdown)
#include "tst_markdown.moc"
