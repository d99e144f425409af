// Usage: bench_window LINK|inbox [stalls] [scroll] [read] [navigate] [follow] [log] [linger]
// The real window, as `main` makes it, put through those steps once its pull request is ready. Prints figures as JSON.

#include "app/desktop/code/codepart.h"
#include "app/desktop/shell/mainwindow.h"
#include "views/checks/checkspane.h"

#include <QApplication>
#include <QJsonDocument>
#include <QScrollBar>
#include <QtTest>

using namespace proofdeck;
using namespace std::chrono_literals;

namespace {

constexpr QSize windowSize(1600, 1000);

/// In milliseconds, on the clock of Python's `time.monotonic`.
double now()
{
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void pass(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Handles the events that are due, and waits until the X server has the pixels.
void finishFrame()
{
    QApplication::processEvents();
    QApplication::sendPostedEvents();
    std::ignore = QCursor::pos();
}

/// The longest time for which the event loop did not come round while `action` ran.
double longestStall(const std::function<void()> &action)
{
    double last = now();
    double longest = 0;
    const auto beat = [&] { longest = std::max(longest, now() - std::exchange(last, now())); };
    QTimer heart;
    heart.setTimerType(Qt::PreciseTimer);
    heart.callOnTimeout(beat);
    heart.start(2ms);
    action();
    beat();
    return longest;
}

void waitUntil(const std::function<bool()> &isDone)
{
    for (const QDeadlineTimer deadline(5min); !isDone(); pass(2ms)) {
        if (deadline.hasExpired())
            qFatal("The window does not come to an end.");
    }
}

/// Opens the inbox's first entry once it has been fetched ahead. The time of the key is printed just before it.
void openFromInbox(MainWindow &window)
{
    const auto &home = *qobject_cast<HomePage *>(window.currentPage());
    window.activateWindow();
    waitUntil([&] { return !home.isLoading() && !home.isFetchingAhead(); });
    pass(1s);
    QTest::keyClick(window.windowHandle(), Qt::Key_Down);
    pass(200ms);
    QTextStream(stdout) << QString::number(now(), 'f') << '\n';
    QTest::keyClick(window.windowHandle(), Qt::Key_Return);
}

class Probe
{
public:
    explicit Probe(MainWindow &window) : m_window(window), m_page(*qobject_cast<ReviewPage *>(window.currentPage())) {}

    [[nodiscard]] const QJsonObject &figures() const { return m_figures; }

    void load()
    {
        waitUntil([this] {
            const ReviewDocument &document = m_page.document();
            return document.snapshot
                && (document.snapshot->local
                    || (!m_page.loader().isLoading() && !document.discussion.forecasts().agent.isEmpty()));
        });
        finishFrame();
        m_figures["ready"] = now();
    }

    void measureStalls()
    {
        // From the window's first frame on. What comes before counts in the time to the first line.
        std::ignore = QTest::qWaitForWindowExposed(&m_window);
        finishFrame();
        m_figures["loading"] = longestStall([this] {
            load();
            pass(500ms);
        });
        enlarge();
        m_figures["typing"] = longestStall([this] {
            press({Qt::Key_N, Qt::Key_C});
            type("@agent this is a comment of some length,\n> with a quote\nand `code` in it.");
            press({Qt::Key_Escape});
        });
        if (m_page.document().editor.draft().writtenComments().isEmpty())
            qFatal("The keys wrote no comment.");
        m_figures["searching"] = longestStall([this] {
            press({Qt::Key_Slash});
            type("self_v2");
            press({Qt::Key_Return, Qt::Key_Return, Qt::Key_Return, Qt::Key_Escape, Qt::Key_BraceRight});
        });
        m_figures["resizing"] = longestStall([this] {
            for (int step = -10; step <= 10; ++step) {
                m_window.resize(windowSize - QSize(60 * (10 - std::abs(step)), 0));
                pass(40ms);
            }
        });
        m_figures["splitting"] = longestStall([this] { press({Qt::Key_U, Qt::Key_U}); });
    }

    /// As many as the checks can show, spread over the added lines.
    void addFindings()
    {
        constexpr qsizetype count = 200;
        QList<Finding> all;
        for (const FilePtr &file : m_page.document().wholeDiff().files()) {
            for (const DiffLine &line : file->lines) {
                if (line.kind == LineKind::Added)
                    all.append(
                        {Finding::Severity::Error, file->path, line.newNumber, "undefined name 'value'", "lint"});
            }
        }
        QList<Finding> findings;
        for (qsizetype at = 0; at < count; ++at)
            findings.append(all[at * all.size() / count]);
        m_page.document().cards.findings().setFindings(findings);
    }

    /// A hundred pixels a frame at 60 frames a second, from four places.
    void measureFrames(bool isSplit)
    {
        if (view().model().isSplit() != isSplit)
            press({Qt::Key_U});
        QScrollBar *bar = view().verticalScrollBar();
        std::vector<double> times;
        int coloured = 0;
        for (int place = 0; place < 4; ++place) {
            bar->setValue(bar->maximum() / 8 * (2 * place + (isSplit ? 1 : 0)));
            pass(200ms);
            for (int frame = 0; frame < 150; ++frame) {
                const double start = now();
                bar->setValue(bar->value() + 100);
                finishFrame();
                times.push_back(now() - start);
                coloured += isColoured() ? 1 : 0;
                const double due = start + 1000.0 / 60;
                pass(std::chrono::milliseconds(std::max(0, static_cast<int>(due - now()))));
                // Work between two frames counts where it makes the next one late.
                times.back() = std::max(times.back(), now() - due);
            }
        }
        std::ranges::sort(times);
        const QString layout = isSplit ? "split " : "unified ";
        m_figures[layout + "p50"] = times[times.size() / 2];
        m_figures[layout + "p99"] = times[times.size() * 99 / 100];
        m_figures[layout + "coloured"] = 100.0 * coloured / static_cast<double>(times.size());
    }

    /// The change must add `names.py`, with one name on each line.
    void measureNavigation()
    {
        CodePart &code = *m_page.part<CodePart>();
        measure("fetching", [&] { waitUntil([&] { return code.clone().isReady(); }); });
        enlarge();
        waitUntil([this] { return !m_page.isLoading(); });
        const auto ask = [&](const QString &step, int line, QKeyCombination key) {
            view().showLine(view().model().diff().indexOf("names.py", Side::New), Side::New, line);
            measure(step, [&] {
                QTest::keyClick(m_window.windowHandle(), key.key(), key.keyboardModifiers());
                waitUntil([this] { return !m_page.isLoading(); });
                finishFrame();
            });
            const CodeResults &results = code.browser().pane().results();
            if (results.rows.isEmpty())
                qFatal("Nothing was found for %s.", qPrintable(step));
            if (step.startsWith("uses"))
                m_figures[step + " found"] = results.note.section(' ', 0, 0).toInt();
            press({Qt::Key_Escape});
        };
        ask("definition of rare_name", 1, Qt::Key_G);
        int line = 0;
        for (const QString name : {"rare_name", "range", "self"})
            ask("uses of " + name, ++line, Qt::SHIFT | Qt::Key_G);
        ask("outline", 1, Qt::SHIFT | Qt::Key_O);
        measure("going to a file", [&] {
            QTest::keyClick(m_window.windowHandle(), Qt::Key_P, Qt::ControlModifier);
            type("file4711\n");
            waitUntil([this] { return !m_page.isLoading(); });
        });
    }

    /// For a checkout: adds a line to its first changed file.
    void measureFollowing()
    {
        pass(3s);
        const ReviewDocument &document = m_page.document();
        const QString head = document.revision.head;
        QFile file(document.id.checkout()->folder + '/' + document.wholeDiff().files().first()->path);
        measure("following", [&] {
            if (!file.open(QIODevice::Append) || file.write("saved = True\n") < 0)
                qFatal("%s", qPrintable(file.errorString()));
            file.close();
            waitUntil([&] { return document.revision.head != head; });
            finishFrame();
        });
    }

    /// For a pull request with one failed job, whose log has the word “needle” once, before its first error.
    void measureLog()
    {
        enlarge();
        noteMemory();
        m_figures["pss before"] = m_figures["pss"].toDouble();
        const auto &pane = *qobject_cast<ChecksPane *>(m_page.sectionView(ReviewPage::Checks));
        measure("opening", [&] {
            QTest::keyClick(m_window.windowHandle(), Qt::Key_5, Qt::ControlModifier);
            waitUntil([&] { return pane.logView().isVisible(); });
            finishFrame();
        });
        QScrollBar *bar = pane.logView().verticalScrollBar();
        const int error = pane.logView().cursorLine();
        std::vector<double> times(600);
        for (int frame = 0; double &time : times) {
            const double start = now();
            bar->setValue(frame % 10 == 0 ? bar->maximum() / 600 * frame : bar->value() + 6);
            finishFrame();
            time = now() - start;
            ++frame;
        }
        std::ranges::sort(times);
        m_figures["p99"] = times[times.size() * 99 / 100];
        press({Qt::Key_Slash});
        measure("searching", [&] {
            QTest::keyClicks(m_window.focusWidget(), "needle");
            waitUntil([&] { return !pane.isSearching(); });
        });
        if (pane.logView().cursorLine() >= error)
            qFatal("The search found nothing.");
    }

    /// Page by page to the end, each with its colours, and then a rest.
    void readAll()
    {
        for (QScrollBar *bar = view().verticalScrollBar(); bar->value() < bar->maximum();) {
            bar->triggerAction(QScrollBar::SliderPageStepAdd);
            for (finishFrame(); !isColoured();)
                pass(1ms);
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
        pass(2s);
    }

    void enlarge()
    {
        m_window.setGeometry({QPoint(), windowSize});
        m_window.activateWindow();
        pass(300ms);
    }

    void noteMemory()
    {
        QFile rollup("/proc/self/smaps_rollup");
        if (rollup.open(QIODevice::ReadOnly))
            m_figures["pss"] =
                QRegularExpression(R"(Pss:\s+(\d+))").match(QString(rollup.readAll())).captured(1).toDouble() / 1024;
    }

private:
    void measure(const QString &step, const std::function<void()> &action)
    {
        const double start = now();
        m_figures[step + " stall"] = longestStall(action);
        m_figures[step] = now() - start;
    }

    [[nodiscard]] DiffView &view() const
    {
        const auto views = m_page.findChildren<DiffView *>();
        return **std::ranges::find_if(views, &QWidget::isVisible);
    }

    void press(std::initializer_list<Qt::Key> keys) const
    {
        for (const Qt::Key key : keys) {
            QTest::keyClick(m_window.windowHandle(), key);
            pass(150ms);
        }
    }

    void type(const QString &text) const
    {
        for (const QChar character : text) {
            QTest::keyClick(m_window.focusWidget(), character == '\n' ? '\r' : character.toLatin1());
            pass(30ms);
        }
    }

    [[nodiscard]] bool isColoured() const
    {
        DiffView &diff = view();
        return std::ranges::all_of(diff.visibleRows(), [&](const RowScroller::VisibleRow &visible) {
            const DiffRow &row = diff.model().row(visible.row);
            return row.kind != DiffRow::Kind::Line
                || diff.scene().layout(visible.row, visible.rect, row.sideNearest(Side::New)).isColored();
        });
    }

    MainWindow &m_window;
    ReviewPage &m_page;
    QJsonObject m_figures;
};

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const auto services = Services::ofUser();
    if (!services)
        qFatal("%s", qPrintable(services.error().text()));
    Workspace workspace(*services);
    MainWindow window(workspace);
    if (arguments.value(1) == "inbox") {
        window.show();
        openFromInbox(window);
        return QApplication::exec();
    }
    window.open(arguments.value(1));
    window.show();

    Probe probe(window);
    arguments.contains("stalls") ? probe.measureStalls() : probe.load();
    if (arguments.contains("navigate"))
        probe.measureNavigation();
    if (arguments.contains("follow"))
        probe.measureFollowing();
    if (arguments.contains("log"))
        probe.measureLog();
    if (arguments.size() > 2)
        probe.enlarge();
    if (arguments.contains("scroll")) {
        probe.addFindings();
        probe.measureFrames(false);
        probe.measureFrames(true);
    }
    if (arguments.contains("read"))
        probe.readAll();
    probe.noteMemory();
    QTextStream(stdout) << QJsonDocument(probe.figures()).toJson();
    return 0;
}
