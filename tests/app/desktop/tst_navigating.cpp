#include "app/desktop/code/codepart.h"
#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "views/diff/findbar.h"
#include "views/markdown/markdownview.h"
#include "views/review/descriptioncard.h"
#include "views/shell/readingform.h"

#include <QBuffer>
#include <QHelpEvent>
#include <QRandomGenerator>
#include <QToolTip>

using namespace proofdeck;

/// Reading beyond the hunks, and commenting there.
class TestNavigating : public QObject
{
    Q_OBJECT

    Gitea m_gitea{{{"settings", QJsonObject{{"server", QJsonObject{{"LFS_START_SERVER", true}}}}}}};
    std::unique_ptr<AgentHome> m_home;
    /// It changes `load` in `lib/store.py` and its caller in `app.py`, and forgets the one in `jobs/nightly.py`.
    TestPull m_pull;

    const QString m_store = "\"\"\"Stores.\n" + numberedLines(2, 20) + "\"\"\"\ndef load(path):\n    return path\n";

    TestPull openChange(const QString &description = {})
    {
        TestPull pull = m_gitea.openPull(
            {{"README.md", "Call check_path first.\n"},
             {"app.py", "load(check_path(1), 2)\n"},
             {"lib/store.py",
              QString(m_store).replace("(path)", "(path, mode)") + "def check_path(path):\n    pass\n"}});
        if (!description.isEmpty())
            m_gitea.api("alice", "PATCH", pull.issueRoute(), QJsonObject{{"body", description}});
        return pull;
    }

    static CodePart &code(const Driver &app) { return *app.page().part<CodePart>(); }
    static QStringList files(const Driver &app) { return pathsOf(app.page().document().rows.diff().files()); }

    static void awaitClone(const Driver &app)
    {
        EVENTUALLY(code(app).clone().isReady());
        app.settle();
    }

    static QStringList listed(const Driver &app)
    {
        app.settle();
        QStringList rows;
        const QAbstractItemModel *model = code(app).browser().pane().list().model();
        for (int row = 0; row < model->rowCount(); ++row)
            rows.append(model->index(row, 0).data().toString());
        return rows;
    }

    /// "path: text" at the cursor of the view that keys go to.
    static QString where(const Driver &app)
    {
        app.settle();
        const DiffView *view = code(app).browser().activeView();
        const int row = view ? view->selection().cursor.row : -1;
        return row < 0 ? QString()
                       : view->model().fileAt(row)->path + ": " + view->model().index(row).data().toString();
    }

    static void clickLink(const Driver &app, const QString &target)
    {
        for (auto *text : app.page().findChildren<MarkdownView *>()) {
            if (text->isVisible() && text->toHtml().contains("href=\"" + target + '"')) {
                emit text->anchorClicked(QUrl(target));
                return;
            }
        }
        QFAIL(qPrintable("no link to " + target));
    }

    /// The middle of the first character of the cursor's line.
    static QPoint startOfLine(DiffView &view)
    {
        const int row = view.selection().cursor.row;
        return view.scene().pane(row, view.rowRect(row), Side::New).text.topLeft() + QPoint(4, 8);
    }

    static void write(const QString &keys, const QString &text)
    {
        press(keys);
        type(text);
        press("Ctrl+Return");
    }

private slots:
    void initTestCase()
    {
        m_gitea.pushToMain({{"app.py", "load(1)\n"},
                            {"jobs/nightly.py", "import store\n\nload('night')\n"},
                            {"lib/store.py", m_store}});
        m_pull = openChange();
    }

    void init() { m_home = std::make_unique<AgentHome>(m_gitea); }
    void cleanup() { m_gitea.call("heal"); }

    void aPeekKeepsThePlaceAndBackUndoesTheJump()
    {
        const Driver app(m_home->services(), m_pull.link());
        QCOMPARE(files(app), (QStringList{"lib/store.py", "app.py", "README.md"}));
        press("] j");
        const QString call = "app.py: +load(check_path(1), 2)";
        QCOMPARE(where(app), call);
        press("g");
        type("load");
        press("Return");
        QCOMPARE(listed(app), (QStringList{"lib/store.py", "22: def load(path, mode)"}));
        QCOMPARE(where(app), "lib/store.py: +def load(path, mode):");
        VERIFY_CONTAINS(app.text(), "matched by name");
        press("Escape");
        QCOMPARE(where(app), call);
        QVERIFY(app.diff().hasFocus());

        press("Shift+G Return");
        QCOMPARE(listed(app),
                 (QStringList{"Not touched by this change: 1", "jobs/nightly.py", "3: load('night')",
                              "On lines that this change adds: 1", "app.py", "+1: load(check_path(1), 2)", "Defined at",
                              "lib/store.py", "22: def load(path, mode)"}));
        press("Return");
        QCOMPARE(where(app), "jobs/nightly.py:  load('night')");
        QVERIFY(!app.page().files().isVisible());
        press("Alt+Left");
        QCOMPARE(listed(app).size(), 9);
        press("Alt+Left");
        QCOMPARE(where(app), call);
        press("Alt+Right Alt+Right");
        QCOMPARE(where(app), "jobs/nightly.py:  load('night')");
        press("Alt+Right");
        VERIFY_CONTAINS(app.text(), "no later place");
    }

    void thePaneHidesNeitherTheLineAskedAboutNorTheBlamedOne()
    {
        const TestPull pull = m_gitea.openPull({{"long.txt", numberedLines(1, 200)}});
        const Driver app(m_home->services(), pull.link());
        const auto showsCursor = [](DiffView &view) {
            return view.viewport()->rect().contains(view.rowRect(view.selection().cursor.row).center());
        };
        app.diff().moveCursor(150);
        const QString line = where(app);
        press("b");
        QCOMPARE(where(app), line);
        CodePane &pane = code(app).browser().pane();
        QVERIFY(pane.isVisible());
        QVERIFY(showsCursor(app.diff()));
        QVERIFY(showsCursor(pane.view()));
        VERIFY_CONTAINS(pane.results().note, shortCommit(app.page().document().revision.head));

        press("Ctrl+F");
        const auto *find = pane.findChild<FindBar *>();
        QVERIFY(find->isVisible());
        press("Tab Shift+V");
        app.settle();
        QVERIFY(!find->isVisible());
    }

    void theMouseShowsASignatureAndFindsTheOldDefinition()
    {
        const Driver app(m_home->services(), m_pull.link());
        awaitClone(app);
        press("]");
        QCOMPARE(where(app), "app.py: -load(1)");
        QWidget *viewport = app.diff().viewport();
        const QPoint point = startOfLine(app.diff());
        app.diff().scene().mouse = point;
        QHelpEvent rest(QEvent::ToolTip, point, viewport->mapToGlobal(point));
        QApplication::sendEvent(viewport, &rest);
        EVENTUALLY(QToolTip::text().contains("def load(path)<"));
        QTest::mouseClick(viewport, Qt::LeftButton, Qt::ControlModifier, point);
        QCOMPARE(listed(app).last(), "22: def load(path)");
        QCOMPARE(where(app), "lib/store.py: -def load(path):");
    }

    void searchesOutlinesAndBlamesAlsoOffline()
    {
        {
            const Driver app(m_home->services(), m_pull.link());
            awaitClone(app);
            app.goToFile("nightly");
            press("j b");
            app.settle();
            VERIFY_CONTAINS(app.text(), "Change files");
            QCOMPARE(where(app), "jobs/nightly.py: +import store");
        }
        m_gitea.goOffline();
        const Driver app(m_home->services(), m_pull.link());
        press("Shift+F");
        type("NIGHT'");
        QCOMPARE(listed(app), (QStringList{"jobs/nightly.py", "3: load('night')"}));
        press("Escape Shift+O");
        QCOMPARE(listed(app), (QStringList{"lib/store.py", "~22: def load(path, mode)", "+24: def check_path(path)"}));
        press("Down Return");
        QCOMPARE(where(app), "lib/store.py: +def check_path(path):");
        QCOMPARE(code(app).browser().mode(), CodeBrowser::Mode::Closed);
    }

    void theFetchNeitherDelaysTheDiffNorHidesItsFailure()
    {
        m_gitea.fault("GET", "/info/refs", "answer", {{"status", 503}, {"count", 100}});
        const Driver app(m_home->services(), m_pull.link());
        QCOMPARE(files(app).size(), 3);
        EVENTUALLY(app.text().contains("Code not fetched"));
        press("Shift+O");
        app.settle();
        VERIFY_CONTAINS(app.text(), "HTTP 503");
        m_gitea.call("heal");
        app.click("Try again");
        QCOMPARE(listed(app).size(), 3);
        EVENTUALLY(!app.text().contains("Code not fetched"));
    }

    void aRepositoryLargerThanTheCacheSaysSo()
    {
        QByteArray noise(3 << 20, 0);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32 *>(noise.data()), noise.size() / 4);
        const TestPull pull = m_gitea.openPull({{"noise.bin", QJsonObject{{"base64", QString(noise.toBase64())}}}});
        m_home->addSettings("cache_megabytes: 1");
        VERIFY_CONTAINS(m_home->cli({"symbol", pull.link(), "load"}).error, "more than the cache's 1 MB");
    }

    void theCommandLineListsSymbolsAndTheOrder()
    {
        QCOMPARE(m_home->cli({"symbol", m_pull.link(), "load", "--json"}).json().object(),
                 json("{'definitions': [{'path': 'lib/store.py', 'line': 22, 'kind': 'function'}], 'references': ["
                      "{'path': 'app.py', 'line': 1, 'text': 'load(check_path(1), 2)', 'changed': true},"
                      "{'path': 'jobs/nightly.py', 'line': 3, 'text': 'load(\\u0027night\\u0027)', 'changed': false}]}")
                     .toObject());
        QCOMPARE(m_home->cli({"show", m_pull.link(), "--json"}).json()["reading_order"],
                 json("['lib/store.py', 'app.py', 'README.md']"));
    }

    void attributesDecideWhatIsGenerated()
    {
        const TestPull pull = m_gitea.openPull({{".gitattributes", "*.lock -linguist-generated\n"},
                                                {"a/.gitattributes", "*.js linguist-generated\n"},
                                                {"a/api.js", "x\n"},
                                                {"b.lock", "x\n"}});
        const QStringList order{".gitattributes", "a/.gitattributes", "b.lock", "a/api.js"};
        QCOMPARE(m_home->cli({"show", pull.link(), "--json"}).json()["reading_order"],
                 QJsonArray::fromStringList(order));
        const Driver app(m_home->services(), pull.link());
        awaitClone(app);
        QCOMPARE(files(app), order);
        QVERIFY(!app.text().contains("Sort now"));
        QVERIFY(!app.diff().model().isCollapsed(2) && app.diff().model().isCollapsed(3));
    }

    void theOrderWaitsForAReaderWhoHasBegun()
    {
        TestPull pull = openChange();
        const Driver app(m_home->services(), pull.link());
        press("n");
        m_gitea.push(pull, {{"zero.py", "def new_name():\n    pass\n"}, {"lib/store.py", "new_name()\n"}});
        press("F5");
        app.settle();
        QCOMPARE(files(app), (QStringList{"lib/store.py", "app.py", "README.md", "zero.py"}));
        app.click("Sort now");
        QCOMPARE(files(app), (QStringList{"app.py", "zero.py", "lib/store.py", "README.md"}));
        press("Shift+T");
        QCOMPARE(files(app), (QStringList{"README.md", "app.py", "lib/store.py", "zero.py"}));
    }

    void aFileThatIsOnlyReformattedSaysSoAndFolds()
    {
        const Driver app(m_home->services(),
                         m_gitea.openPull({{"app.py", "load(\n    1\n)\n"}, {"b.txt", "b\n"}}).link());
        awaitClone(app);
        press("Shift+X");
        VERIFY_CONTAINS(app.text(), "Collapsed 1 file that changes only in formatting.");
        QVERIFY(app.diff().model().isCollapsed(0) && !app.diff().model().isCollapsed(1));
    }

    void coloursAreCorrectedFromTheWholeFile()
    {
        const Driver app(m_home->services(), m_pull.link());
        const FilePtr file = app.diff().model().diff().files().first();
        const auto startsWith = [&](int number, ThemeColor color) {
            const auto spans = app.diff().scene().layouts.colors().spansOf(file, file->indexOf(Side::New, number));
            return spans && !spans->isEmpty() && spans->first().color == color;
        };
        EVENTUALLY(startsWith(22, &Theme::keyword));
        QVERIFY(startsWith(20, &Theme::comment));
    }

    void aFirstVisitShowsTheDescriptionWhoseLinksOpenHere()
    {
        const TestPull pull = openChange(QString("See `nightly.py:3`, app.py:1, gone.py:2, %1 and alice/code#%2.")
                                             .arg(m_pull.head.left(20))
                                             .arg(m_pull.ref.number));
        {
            const Driver app(m_home->services(), pull.link());
            awaitClone(app);
            QVERIFY(app.find<DescriptionCard>());
            clickLink(app, "line:nightly.py#L3");
            QCOMPARE(where(app), "jobs/nightly.py:  load('night')");
            press("Escape Home");
            clickLink(app, "line:gone.py#L2");
            VERIFY_CONTAINS(app.text(), "There is no file gone.py");
            clickLink(app, "commit:" + m_pull.head.left(20));
            app.settle();
            VERIFY_CONTAINS(app.text(), "Test change");
            press("Escape Home");
            clickLink(app, "line:app.py#L1");
            QCOMPARE(where(app), "app.py: +load(check_path(1), 2)");
        }
        const Driver again(m_home->services());
        QVERIFY(!again.find<DescriptionCard>());
        QCOMPARE(where(again), "app.py: +load(check_path(1), 2)");
    }

    void aSearchThatIsCancelledOrFindsNothingGoesBack()
    {
        const Driver app(m_home->services(), m_pull.link());
        press("n");
        const QString start = where(app);
        press("Ctrl+F");
        type("first");
        EVENTUALLY(app.cursorText() == "+Call check_path first.");
        type("x");
        EVENTUALLY(where(app) == start);
        press("Backspace");
        EVENTUALLY(where(app) != start);
        press("Escape");
        QCOMPARE(where(app), start);

        press("Ctrl+F");
        type("call");
        EVENTUALLY(where(app) != start);
        press("Tab Ctrl+1 Alt+Left");
        QCOMPARE(where(app), "README.md: +Call check_path first.");
        press("Alt+Left");
        QCOMPARE(where(app), start);
    }

    void goToFileWorksOnEveryTabAndTheFileIsThereAfterARestart()
    {
        {
            const Driver app(m_home->services(), m_pull.link());
            awaitClone(app);
            press("Ctrl+1");
            app.goToFile("readme");
            QCOMPARE(where(app), "README.md: +Call check_path first.");
            press("Ctrl+L Ctrl+P Return");
            type("nightly");
            press("Return");
            app.settle();
            press("End");
        }
        const Driver again(m_home->services());
        QCOMPARE(where(again), "jobs/nightly.py:  load('night')");
    }

    void commentsAnywhereGoOutUnaskedAndShowAtTheirLinesForOthers()
    {
        const TestPull pull = openChange();
        {
            const Driver app(m_home->services(), pull.link());
            awaitClone(app);
            app.goToFile("nightly");
            press("End");
            write("c", "Forgotten");
            app.goToFile("app.py");
            write("Shift+C", "Needs a test");
            press("Ctrl+Shift+Return");
            app.settle();
            press("Ctrl+Return");
            app.settle();
        }
        const QString sent = m_gitea.reviews(pull).value(0);
        VERIFY_CONTAINS(
            sent, "/src/commit/" + pull.head + "/jobs/nightly.py#L3>):\n\n> ```\n> load('night')\n> ```\n\nForgotten");

        AgentHome carol(m_gitea);
        const Driver app(servicesUnder(carol.path(), m_gitea.server(), m_gitea.token("carol")), pull.link());
        QCOMPARE(files(app).last(), "jobs/nightly.py");
        press("} }");
        const int card = app.diff().selection().cursor.row;
        QCOMPARE(app.diff().model().index(card - 1).data(), " load('night')");
        write("r", "True");
        app.settle();
        VERIFY_CONTAINS(m_gitea.comments(pull).value(0), "> Forgotten\n\nTrue");

        const QJsonDocument shown = m_home->cli({"show", pull.link(), "--json"}).json();
        QCOMPARE(shown["threads"][0]["line"], 3);
        QCOMPARE(shown["threads"][0]["comments"][1]["body"], "True");
        QVERIFY(shown["threads"][1]["line"].isNull());
        VERIFY_CONTAINS(shown["reviews"][0]["body"].toString(), "Forgotten");
    }

    void theCommandLineTakesAnyLineButAnInputStaysStrict()
    {
        const auto add = [&](const QStringList &place) {
            return m_home->cli(QStringList{"draft", "add", m_pull.link(), "--body", "x"} + place);
        };
        QCOMPARE(add({"--path", "b.txt", "--line", "60"}).status, 0);
        QCOMPARE(add({"--path", "old.txt"}).status, 0);
        VERIFY_CONTAINS(add({"--path", "b.txt", "--line", "61"}).error, "The file has 60 lines.");
        VERIFY_CONTAINS(add({"--path", "none.txt"}).error, "There is no file none.txt");
        VERIFY_CONTAINS(m_home->cli({"review", m_pull.link(), "--dry-run"}).out, "> line 160");
        QCOMPARE(m_home
                     ->cli({"review", m_pull.link(), "--dry-run", "--input", "-"},
                           R"({"comments": [{"path": "b.txt", "line": 1, "body": "x"}]})")
                     .status,
                 1);
    }

    void aDraftWhoseCodeChangedMovesToAnotherLine()
    {
        TestPull pull = openChange();
        const Driver app(m_home->services(), pull.link());
        press("] j");
        write("c", "Why two?");
        m_gitea.push(pull, {{"app.py", "first()\nsecond()\n"}});
        press("F5");
        app.settle();
        press("F5");
        app.settle();
        app.goToFile("app.py");
        app.click("Move to other lines…");
        press("j j Shift+M");
        press("Ctrl+Shift+Return");
        app.settle();
        press("Ctrl+Return");
        app.settle();
        QCOMPARE(m_gitea.reviews(pull), QStringList{"COMMENT | app.py new 2: Why two?"});
    }

    void aPictureInLfsShowsAsAPicture()
    {
        QImage image(200, 100, QImage::Format_RGB32);
        image.fill(Qt::magenta);
        QBuffer png;
        image.save(&png, "PNG");
        const TestPull pull = m_gitea.openPull({{".gitattributes", "*.png filter=lfs -text\n"}});
        m_gitea.api("alice", "POST", "/repos/alice/code/contents/logo.png",
                    QJsonObject{{"branch", pull.branch}, {"content", QString(png.data().toBase64())}});
        EVENTUALLY(m_home->cli({"show", pull.link()}).out.contains("oid sha256:"));
        const Driver app(m_home->services(), pull.link());
        EVENTUALLY(countPixels(app.diff(), Qt::magenta) > 10'000);
    }

    void codeGetsTheRoomOfASmallScreen()
    {
        Driver app(m_home->services(), m_gitea.openPull({{"new.txt", numberedLines(1, 90)}}).link());
        app.window().resize(1280, 720);
        app.page().banner().showMessage(Banner::Tone::Info, "There was a push.", "Look", [] {});
        press("u");
        QTRY_COMPARE(app.window().height(), 720);
        DiffView &view = app.diff();
        const auto isWholeLine = [&](const RowScroller::VisibleRow &at) {
            return view.model().row(at.row).kind == DiffRow::Kind::Line && view.viewport()->rect().contains(at.rect);
        };
        QVERIFY(std::ranges::count_if(view.visibleRows(), isWholeLine) >= 24);
        QVERIFY(view.scene().pane(1, view.rowRect(1), Side::New).all.width() > view.viewport()->width() * 9 / 10);
    }

    void wrappingCutsNoOperator()
    {
        const QString line = QString("pointer->member->").repeated(12) + "end";
        const Driver app(m_home->services(), m_gitea.openPull({{"a.cpp", line + '\n'}}).link());
        const FilePtr file = app.diff().model().diff().files().first();
        for (int width = 100; width < 400; width += 3) {
            const LineLayout &layout = app.diff().scene().layouts.of(file, 0, width);
            for (int at = line.indexOf("->"); at >= 0; at = line.indexOf("->", at + 1))
                QCOMPARE(layout.rectsOf({at, 2}).size(), 1);
        }
    }

    void preferencesChangeTheOpenDiffAndAreKept()
    {
        {
            const Driver app(m_home->services(), m_pull.link());
            press("Ctrl+,");
            for (QComboBox *box : app.find<ReadingForm>()->findChildren<QComboBox *>()) {
                if (box->accessibleName() == "Tab width" || box->accessibleName() == "Diff")
                    box->setCurrentIndex(box->count() - 1);
            }
            press("Escape");
            QVERIFY(app.diff().model().isSplit());
            QCOMPARE(app.diff().scene().metrics.tabColumns, 8);
        }
        Appearance::setCodeStyle({}, 0);
        const Driver again(m_home->services());
        QCOMPARE(again.diff().scene().metrics.tabColumns, 8);
    }

    void noKeySilentlyDoesNothing()
    {
        const Driver app(m_home->services(), m_pull.link());
        for (const QString &key :
             QString("[ p { } r s m i ! q g b Del Ctrl+Z Ctrl+4 Shift+X Shift+M Alt+Left").split(' ')) {
            app.page().toast().hide();
            press(key);
            QVERIFY2(app.page().toast().isVisible(), qPrintable(key));
        }
    }
};

PROOFDECK_TEST(TestNavigating)
#include "tst_navigating.moc"
