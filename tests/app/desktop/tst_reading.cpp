#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "views/widgets/picklist.h"

#include <QBuffer>
#include <QClipboard>
#include <QDesktopServices>
#include <QTextBrowser>

using namespace proofdeck;

/// The aids for reading a diff and for writing about it.
class TestReading : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    std::unique_ptr<AgentHome> m_home;
    QUrl m_browsed;

    static QJsonObject picture(const QColor &color)
    {
        QImage image(200, 100, QImage::Format_RGB32);
        image.fill(color);
        QBuffer buffer;
        image.save(&buffer, "PNG");
        return {{"base64", QString(buffer.data().toBase64())}};
    }

    static void submit(const Driver &app)
    {
        press("Ctrl+Shift+Return");
        app.settle();
        press("Ctrl+Return");
        app.settle();
    }

public slots:
    void browse(const QUrl &url) { m_browsed = url; }

private slots:
    void init() { m_home = std::make_unique<AgentHome>(m_gitea); }

    void searchesEveryFileAndGoesToOneByName()
    {
        const Driver app(
            m_home->services(),
            m_gitea
                .openPull(
                    {{"Cargo.lock", "Needle\n"}, {"src/deep/RowModel.cpp", "needle needle\n"}, {"z.txt", "n33dle\n"}})
                .link());
        QVERIFY(app.diff().model().isCollapsed(2) && !app.diff().model().isCollapsed(0));
        press("Ctrl+F");
        type("needle");
        EVENTUALLY(app.text().contains("1 of 3"));
        QCOMPARE(app.cursorText(), "+needle needle");
        QVERIFY(countPixels(app.diff(), Theme::current().match) > 100);
        press("Return Return");
        VERIFY_CONTAINS(app.text(), "3 of 3");
        QCOMPARE(app.cursorText(), "+Needle");
        press("Alt+C");
        EVENTUALLY(app.text().contains("1 of 2"));
        press("Alt+X Ctrl+A");
        type("n(\\d+");
        VERIFY_CONTAINS(app.text(), "Not a regular expression");
        type(")");
        EVENTUALLY(app.text().contains("1 of 1"));
        press("Return Escape");
        QCOMPARE(app.cursorText(), "+n33dle");
        QCOMPARE(countPixels(app.diff(), Theme::current().match), 0);

        press("Ctrl+P");
        type("drm");
        press("Return");
        QCOMPARE(app.cursorText(), "+needle needle");
        QVERIFY(app.diff().hasFocus());
    }

    void findsACommentByItsWords()
    {
        const TestPull pull = m_gitea.openPull();
        const qint64 onLine = m_gitea.webComment(pull, "carol", "new", 10, "A timeout is\nmissing");
        const QString wordy = m_gitea.comment(pull, "alice", QString("filler ").repeated(60) + "the TIMEOUT is fine");
        m_gitea.comment(pull, "carol", "Time is out, as these letters are only scattered");
        const Driver app(m_home->services(), pull.link());
        const auto listed = [&] {
            QStringList rows;
            const QAbstractItemModel *model = app.find<PickList>()->model();
            for (int row = 0; row < model->rowCount(); ++row)
                rows.append(model->index(row, 0).data().toString());
            return rows;
        };
        press("Ctrl+Shift+F");
        type("timeout");
        QCOMPARE(listed(),
                 (QStringList{"carol A timeout is missing", "alice …filler filler filler the TIMEOUT is fine"}));
        press("Down Return");
        QCOMPARE(app.find<ConversationView>()->pointedComment(), wordy.toLongLong());

        press("Ctrl+F");
        type("time is");
        QCOMPARE(listed().size(), 3);
        VERIFY_CONTAINS(listed().first(), "Time is out");
        press("Ctrl+A");
        type("missing carol");
        QCOMPARE(listed().size(), 1);
        press("Return");
        QCOMPARE(app.find<ConversationView>()->pointedComment(), onLine);
    }

    void hidesWhitespaceAndStillCommentsOnTheRightLine()
    {
        const TestPull pull = m_gitea.openPull(
            {{"a.txt",
              numberedLines(1, 60).replace("line 10\nline 11", "  line 10\neleven").replace("line 40", "\tline 40")},
             {"b.txt", numberedLines(101, 160).replace("\n", "\r\n")}});
        m_gitea.webComment(pull, "carol", "new", 40, "On a hidden line");
        const Driver app(m_home->services(), pull.link());
        press("Shift+W");
        QCOMPARE(app.changes(), (QStringList{"a.txt -line 11 +eleven", "b.txt"}));
        VERIFY_CONTAINS(app.text(), "Line 40");
        press("Home n k h c");
        type("Indented");
        press("Ctrl+Return");
        submit(app);
        QCOMPARE(m_gitea.reviews(pull), QStringList{"COMMENT | a.txt old 10: Indented"});
    }

    void aPatchLeavesTheWhitespaceChoiceAlone()
    {
        {
            const Driver app(m_home->services(), m_gitea.openPull().link());
            press("Shift+W");
        }
        writeFile(m_home->path("x.diff"), "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n");
        Driver app(m_home->services(), m_home->path("x.diff"));
        press("w");
        QCOMPARE(app.workspace().state().value("diff")["wrap"], !FilesPane::Options().wraps);
        QCOMPARE(app.workspace().state().value("diff")["hide_whitespace"], true);
    }

    void showsMovesAndHiddenCharacters()
    {
        const QString block = "int answer()\n{\n    return fortyTwo + nothingAtAll;\n}\n";
        m_gitea.pushToMain({{"from.cpp", numberedLines(1, 9) + block}});
        const Driver app(
            m_home->services(),
            m_gitea.openPull({{"from.cpp", numberedLines(1, 9)}, {"to.cpp", "/* \u202E */\n" + block}}).link());
        EVENTUALLY(app.text().contains("1 added line holds bidirectional or invisible characters"));
        QVERIFY(countPixels(app.diff(), Theme::current().mergedSoft) > 10'000);
        press("n j j m");
        QCOMPARE(app.cursorText(), "+    return fortyTwo + nothingAtAll;");
        press("k k");
        const int row = app.diff().selection().cursor.row;
        const auto [link, chip] = app.diff().scene().moveLink(row, app.diff().rowRect(row), Side::New);
        QCOMPARE(chip.text, "Moved from from.cpp:10");
        QTest::mouseClick(app.diff().viewport(), Qt::LeftButton, {}, link.center());
        QCOMPARE(app.cursorText(), "-int answer()");
        press("!");
        QCOMPARE(app.cursorText(), "+/* \u202E */");
    }

    void slidesOnePictureOverTheOther()
    {
        m_gitea.pushToMain({{"logo.png", picture(Qt::red)}});
        const Driver app(m_home->services(), m_gitea.openPull({{"logo.png", picture(Qt::blue)}}).link());
        const auto percent = [&](const QColor &color) { return qRound(countPixels(app.diff(), color) / 2000.0) * 10; };
        EVENTUALLY(percent(Qt::red) == 100 && percent(Qt::blue) == 100);
        press("i Left Left");
        QCOMPARE(std::pair(percent(Qt::red), percent(Qt::blue)), std::pair(40, 60));
        QTest::mouseClick(app.diff().viewport(), Qt::LeftButton, {}, app.diff().rowRect(1).center() + QPoint(60, 20));
        QCOMPARE(percent(Qt::red), 80);
    }

    void zoomsAndLinks()
    {
        const TestPull pull = m_gitea.openPull();
        m_gitea.webComment(pull, "carol", "new", 8, "Words");
        QDesktopServices::setUrlHandler("http", this, "browse");
        const auto sizes = [](const Driver &app) {
            return std::pair(app.diff().rowRect(app.diff().selection().cursor.row).height(),
                             app.find<QTextBrowser>()->font().pointSizeF());
        };
        std::pair<int, qreal> usual;
        {
            const Driver app(m_home->services(), pull.link());
            press("n j Shift+J y o");
            const QString path = "/alice/code/src/commit/" + pull.head + "/a.txt";
            QCOMPARE(QGuiApplication::clipboard()->text(), m_gitea.server().toString() + path + "#L10-L11");
            QCOMPARE(m_browsed.toString(), QGuiApplication::clipboard()->text());
            VERIFY_CONTAINS(m_gitea.call("web_page", {{"user", "bob"}, {"path", path}})["html"].toString(),
                            "ten and a half");
            press("Ctrl+B");
            QCOMPARE(m_browsed.toString(), pull.ref.key());
            usual = sizes(app);
            press("Ctrl+= Ctrl+= Ctrl+= Ctrl+-");
            QVERIFY(sizes(app).first > usual.first && sizes(app).second > usual.second);
        }
        const Driver app(m_home->services(), pull.link());
        press("n");
        QVERIFY(sizes(app).first > usual.first);
        press("Ctrl+0");
        QCOMPARE(sizes(app), usual);
    }

    void suggestsFromTheSelectionAndShowsASmallDiff()
    {
        const TestPull pull = m_gitea.openPull();
        const Driver app(m_home->services(), pull.link());
        press("n s");
        VERIFY_CONTAINS(app.text(), "A suggestion replaces lines of the new version");
        press("j Shift+J s");
        type("!");
        QVERIFY(!app.find<Toast>());
        press("Ctrl+End");
        type("Louder.");
        press("Ctrl+Return");
        const QRegularExpression smallDiff(R"(Suggested change\s+ten\s+− ten and a half\s+\+ ten and a half!)");
        VERIFY_CONTAINS(app.text(), smallDiff);
        submit(app);
        QCOMPARE(m_gitea.reviews(pull),
                 QStringList{
                     "COMMENT | a.txt new 11: _On lines 10–11:_\n\n```suggestion\nten\nten and a half!\n```\nLouder."});
        QVERIFY(app.draft().comments.isEmpty());
        VERIFY_CONTAINS(app.text(), smallDiff);
    }

    void quotesAndCompletes()
    {
        const TestPull issue = m_gitea.openIssue("Flux capacitor leaks");
        const TestPull pull = m_gitea.openPull();
        m_gitea.webComment(pull, "carol", "new", 10, "Why\nten?");
        const Driver app(m_home->services(), pull.link());
        press("} q");
        type("See @cl");
        press("Tab");
        type("and @bt");
        EVENTUALLY(app.find<PickList>());
        press("Return");
        type("in #flux");
        EVENTUALLY(app.find<PickList>());
        press("Return");
        type("a@c @c");
        press("Escape");
        QVERIFY(!app.find<PickList>());
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(pull),
                 QStringList{QString("COMMENT | a.txt new 10: > Why\n> ten?\n\nSee @carol and @bot in #%1 a@c @c")
                                 .arg(issue.ref.number)});
    }

    void reactsAndTakesItBack()
    {
        const TestPull pull = m_gitea.openPull();
        const QString route = QString("/repos/alice/code/issues/comments/%1/reactions")
                                  .arg(m_gitea.webComment(pull, "carol", "new", 10, "Ten"));
        m_gitea.api("alice", "POST", route, QJsonObject{{"content", "rocket"}});
        const auto stored = [&] { return m_gitea.api("alice", "GET", route).toArray().size(); };
        const Driver app(m_home->services(), pull.link());
        EVENTUALLY(app.text().contains("🚀 1"));
        press("} +");
        type("rock");
        press("Return");
        EVENTUALLY(stored() == 2);
        app.click("🚀 2");
        EVENTUALLY(stored() == 1);
        m_gitea.fault("POST", "/reactions$", "answer", {{"status", 403}});
        app.click("🚀 1");
        EVENTUALLY(app.find<Banner>() && app.text().contains("🚀 1"));
    }

    void undoBringsADeletedDraftCommentBack()
    {
        const TestPull pull = m_gitea.openPull();
        const Driver app(m_home->services(), pull.link());
        press("n c");
        type("Worth keeping");
        press("Ctrl+Return Del");
        QVERIFY(app.draft().comments.isEmpty());
        VERIFY_CONTAINS(app.text(), "The draft comment is deleted");
        press("Ctrl+Z");
        VERIFY_CONTAINS(app.text(), "Worth keeping");
        submit(app);
        QCOMPARE(m_gitea.reviews(pull), QStringList{"COMMENT | a.txt old 10: Worth keeping"});
    }
};

PROOFDECK_TEST(TestReading)
#include "tst_reading.moc"
