#include "models/diff/patchfile.h"
#include "tests/support/driver.h"
#include "tests/support/gitrepo.h"
#include "views/discussion/threadcard.h"

#include <QClipboard>
#include <QRandomGenerator>
#include <QScreen>
#include <QScrollBar>

using namespace proofdeck;

class TestDiffView : public QObject
{
    Q_OBJECT

    Appearance m_appearance{Appearance::Mode::Light};
    Highlighter m_highlighter;
    CardContext m_context{{}, m_highlighter};
    DiffRowModel m_rows;
    std::unique_ptr<FilesPane> m_pane;
    QStringList m_comments;

    [[nodiscard]] DiffView &view() const { return m_pane->view(); }
    [[nodiscard]] QString textAt(int row) const { return m_rows.index(row).data().toString(); }

    [[nodiscard]] int rowOf(const QString &text) const
    {
        return m_rows.match(m_rows.index(0), Qt::DisplayRole, text, 1, Qt::MatchContains).first().row();
    }

    [[nodiscard]] DiffMetrics::Pane paneOf(const QString &text, Side side = Side::New) const
    {
        return view().scene().pane(rowOf(text), view().rowRect(rowOf(text)), side);
    }

    [[nodiscard]] QPoint character(const QString &text, int column) const
    {
        return paneOf(text).text.topLeft() + QPoint(qRound(column * view().scene().metrics.characterWidth), 5);
    }

    void drag(QPoint from, QPoint to) const
    {
        QTest::mousePress(view().viewport(), Qt::LeftButton, {}, from);
        QTest::mouseMove(view().viewport(), to);
        QTest::mouseRelease(view().viewport(), Qt::LeftButton, {}, to);
    }

    [[nodiscard]] bool paints(const QColor &color, const QRect &area) const
    {
        return countPixels(*view().viewport(), color, area) > 0;
    }

private slots:
    void init()
    {
        m_rows.setDiff({}, true);
        m_pane = std::make_unique<FilesPane>(m_rows, m_context, FilesPane::Options(), true);
        m_rows.setDiff(diffBetween({{"a.cpp", numberedLines(1, 40) + "return before;\nkept\n"}},
                                   {{"a.cpp", numberedLines(1, 40) + "return after;\nsecond added\nkept\n"},
                                    {"b.txt", QString("wide ").repeated(90) + '\n' + numberedLines(101, 300)}}),
                       true);
        m_pane->resize(1100, 600);
        m_pane->show();
        m_pane->setFocus();
        m_comments.clear();
        connect(&view(), &DiffView::commentRequested, this, [this](const SelectedLines &lines) {
            m_comments.append(LineRange{lines.file->path, lines.side, lines.first, lines.last}.text());
        });
        QVERIFY(QTest::qWaitForWindowExposed(m_pane.get()));
    }

    void cleanup() { m_pane.reset(); }

    void changedLinesAndWordsAreTintedInBothThemes()
    {
        for (const auto mode : {Appearance::Mode::Dark, Appearance::Mode::Light}) {
            m_appearance.setMode(mode);
            const Theme &theme = Theme::of(mode == Appearance::Mode::Dark);
            const QRect added = paneOf("+return after").text;
            QVERIFY(paints(theme.addedLine, added.adjusted(added.width() - 5, 0, 0, 0)));
            QVERIFY(paints(theme.addedWord, added));
            QVERIFY(paints(theme.removedWord, paneOf("-return before").text));
            QVERIFY(!paints(theme.addedWord, paneOf("+second").text));
        }
        const FilePtr file = m_rows.diff().files().first();
        SyntaxColors colors(m_highlighter);
        EVENTUALLY(colors.spansOf(file, file->indexOf(Side::New, 41)));
        QVERIFY(colors.spansOf(file, file->indexOf(Side::New, 41))->first().color == &Theme::keyword);
    }

    void theMouseCommentsOnALineOrARangeOnEitherSide()
    {
        drag(paneOf("-return").sign.center(), paneOf("-return").sign.center());
        drag(paneOf("line 40").sign.center(), paneOf("+second").text.center());
        press("u");
        drag(paneOf("line 39", Side::Old).oldNumber.center(), paneOf("kept", Side::Old).text.center());
        QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, paneOf("line 40", Side::Old).sign.center());
        QCOMPARE(m_comments, QStringList({"a.cpp, old line 41", "a.cpp, lines 40–42", "a.cpp, old lines 39–42"}));
    }

    void textIsSelectedAndCopied()
    {
        drag(character("+return", 7), character("+second", 6));
        press("Ctrl+C");
        QCOMPARE(QGuiApplication::clipboard()->text(), "after;\nsecond");
        QTest::mouseDClick(view().viewport(), Qt::LeftButton, {}, character("+second", 9));
        press("Ctrl+C");
        QCOMPARE(QGuiApplication::clipboard()->text(), "added");
    }

    void longLinesWrapOrScroll()
    {
        const int line = view().scene().metrics.lineHeight;
        QVERIFY(view().rowRect(rowOf("+wide")).height() >= 3 * line);
        QCOMPARE(view().horizontalScrollBar()->maximum(), 0);
        press("w");
        QCOMPARE(view().rowRect(rowOf("+wide")).height(), line);
        QVERIFY(view().horizontalScrollBar()->maximum() > 1000);
    }

    void theHeaderSticksAndCollapsesItsFile()
    {
        view().scrollToRow(rowOf("line 200"));
        QCOMPARE(view().stickyHeader().top(), 0);
        QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, view().stickyHeader().center());
        QVERIFY(m_rows.isCollapsed(1));
        QVERIFY(view().rowRect(m_rows.headerRow(1)).isValid());
    }

    void aGapAsksForContext()
    {
        QList<Expansion> asked;
        connect(&view(), &DiffView::contextRequested, this,
                [&](const FilePtr &, const QList<Expansion> &expansions) { asked += expansions; });
        QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, paneOf("@@").oldNumber.center());
        QCOMPARE(asked.size(), 1);
        QCOMPARE(asked[0].fromBottom, Expansion::step);
    }

    void hiddenCharactersAreDrawnByName()
    {
        const QString wales = "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F";
        const QString ordinary = wales + wales + " ❤\uFE0F 1\uFE0F\u20E3 葛\U000E0100 👩\u200D🚀";
        QCOMPARE(VisibleText(ordinary).text(), ordinary);
        QCOMPARE(VisibleText(wales + "\U000E0041" + wales).text(), wales + "‹U+E0041›" + wales);
        QCOMPARE(VisibleText("🏴\U000E0041 a\uFE01 😀\U000E0101\U000E0102 \u3164").text(),
                 "🏴‹U+E0041› a‹U+FE01› 😀\U000E0101‹U+E0102› ‹U+3164›");

        const VisibleText visible("a\fb\u2028c\x1B\u202E\r");
        QCOMPARE(visible.text(), "a‹FF›b‹U+2028›c‹ESC›‹U+202E›‹CR›");
        for (int offset = 0; offset <= visible.sourceLength(); ++offset)
            QCOMPARE(visible.toSource(visible.toShown(offset)), offset);
        QVERIFY(VisibleText(QString(5'000'000, 'x')).text().size() < VisibleText::longestLine + 100);
    }

    /// Scrolling moves pixels and paints only the rest, and colours that arrive repaint only their lines.
    void whatScrollingLeavesOnScreenEqualsAFreshPaint()
    {
        FileContents files;
        for (int file = 0; file < 40; ++file)
            files.insert(QString("f%1.cpp").arg(file), QString("return \"text\"; // comment\n").repeated(1 + file % 9));
        m_rows.setDiff(diffBetween({}, files), true);
        const QList<Thread> threads{
            {{}, {{"f13.cpp", Side::New, 2, 2}, Placement::Fit::InHunk}, {{.id = 1, .body = "thread"}}, {}}};
        m_context.setContent({.threads = threads}, {}, {});
        m_pane->setPins(pinsOf(threads, {}, {}));
        QTest::mouseMove(view().viewport(), {400, 300});

        const auto isColoured = [this](const RowScroller::VisibleRow &visible) {
            return m_rows.row(visible.row).kind != DiffRow::Kind::Line
                || view().scene().layout(visible.row, visible.rect, Side::New).isColored();
        };
        const auto onScreen = [this] { return m_pane->screen()->grabWindow(m_pane->winId()).toImage(); };
        QRandomGenerator random(3);
        QScrollBar *bar = view().verticalScrollBar();
        while (bar->value() < bar->maximum()) {
            bar->setValue(bar->value() + random.bounded(-120, 400));
            QCoreApplication::processEvents();
            QVERIFY(QTest::qWaitFor([&] { return std::ranges::all_of(view().visibleRows(), isColoured); }, 60'000));
            QCoreApplication::processEvents();
            const QImage scrolled = onScreen();
            QVERIFY(!scrolled.isNull());
            m_pane->repaint();
            QCOMPARE(scrolled, onScreen());
        }
    }

    void aHugeDiffBuildsOnlyWhatIsInView()
    {
        constexpr int lines = 200'000;
        m_rows.setDiff(must(parsePatch(QString("--- /dev/null\n+++ b/f\n@@ -0,0 +1,%1 @@\n").arg(lines).toUtf8()
                                       + QByteArray("+text\n").repeated(lines))),
                       true);
        QList<Thread> threads;
        for (int line = lines; line > 0; line -= 100)
            threads.append(
                {{}, {{"f", Side::New, line, line}, Placement::Fit::InHunk}, {{.id = line, .body = "thread"}}, {}});
        m_context.setContent({.threads = threads}, {}, {});
        m_pane->setPins(pinsOf(threads, {}, {}));

        QScrollBar *bar = view().verticalScrollBar();
        bar->triggerAction(QScrollBar::SliderToMaximum);
        QCOMPARE(view().visibleRows().back().row, m_rows.rowCount() - 1);
        // Going up meets rows whose height was only guessed, and must still move by exactly the step.
        for (int step = 0; step < 30; ++step) {
            const RowScroller::VisibleRow top = view().visibleRows().front();
            bar->setValue(bar->value() - 200);
            QCOMPARE(view().rowRect(top.row).top(), top.rect.top() + 200);
        }
        QVERIFY(view().visibleRows().size() < 60);
        QVERIFY(view().findChildren<ThreadCard *>().size() < 10);
    }
};

PROOFDECK_TEST(TestDiffView)
#include "tst_diffview.moc"
