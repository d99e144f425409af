#include "models/checks/logfolds.h"
#include "models/checks/runnerpaths.h"
#include "tests/support/testing.h"

#include <random>

using namespace proofdeck;

class TestJobLogs : public QObject
{
    Q_OBJECT

    static JobLog logOf(const QByteArray &bytes)
    {
        return {[bytes](qint64 offset, qint64 size) { return bytes.mid(offset, size); }, bytes.size()};
    }

    static RunnerPaths pathsOf(const QString &files)
    {
        return {{QUrl("https://git.example.org"), "alice", "code"}, files.split(' ')};
    }

    static QStringList findingsIn(const QByteArray &log, const QString &files)
    {
        QStringList found;
        for (const Finding &finding : pathsOf(files).place(logOf(log).findings()))
            found.append(QString("%1:%2 %3 %4")
                             .arg(finding.path, QString::number(finding.line),
                                  finding.severity == Finding::Severity::Error ? "E" : "W",
                                  finding.message.left(20).trimmed()));
        return found;
    }

private slots:
    void findsWhatRealProgramsPrint_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QStringList>("expected");
        const QString cpp = "src/parser.cpp src/parser.h unique_ptr.h";
        QTest::newRow("gcc") << cpp
                             << QStringList{"src/parser.cpp:13 E too few arguments to",
                                            "src/parser.cpp:12 W unused variable ‘unu",
                                            "src/parser.cpp:18 E new initializer expr"};
        QTest::newRow("clang") << cpp
                               << QStringList{"src/parser.cpp:13 E no matching function",
                                              "src/parser.cpp:18 E no matching construc"};
        QTest::newRow("rustc") << "src/main.rs src/parser.rs"
                               << QStringList{"src/main.rs:1 W unused import: `std:",
                                              "src/parser.rs:2 E mismatched types"};
        QTest::newRow("cargo-test") << "src/lib.rs" << QStringList{"src/lib.rs:16 E assertion `left == r"};
        const QString go = "parser/parser.go parser/parser_test.go testing.go";
        QTest::newRow("go") << go
                            << QStringList{"parser/parser.go:3 E \"os\" imported and no",
                                           "parser/parser.go:6 E declared and not use",
                                           "parser/parser.go:7 E undefined: length"};
        QTest::newRow("go-test") << go
                                 << QStringList{"parser/parser_test.go:7 E Width() = 3, want 2",
                                                "parser/parser.go:8 E panic: runtime error"};
        const QStringList typescript{"web/src/main.ts:3 E TS2554: Expected 2 a",
                                     "web/src/parser.ts:2 E TS2322: Type 'string"};
        QTest::newRow("tsc") << "web/src/main.ts web/src/parser.ts" << typescript;
        QTest::newRow("tsc-pretty") << "web/src/main.ts web/src/parser.ts" << typescript;
        QTest::newRow("eslint") << "src/main.js src/parser.js"
                                << QStringList{"src/main.js:3 W 'answer' is never re",
                                               "src/main.js:4 E 'report' is not defi",
                                               "src/parser.js:2 W 'unused' is assigned",
                                               "src/parser.js:3 E Expected '===' and i",
                                               "src/parser.js:3 E 'fallback' is not de"};
        QTest::newRow("pytest") << "tests/test_config.py app/config.py"
                                << QStringList{"tests/test_config.py:9 E AssertionError: asse",
                                               "app/config.py:9 E KeyError: 'port'"};
        QTest::newRow("python") << "main.py app/config.py json/decoder.py __init__.py"
                                << QStringList{"app/config.py:5 E json.decoder.JSONDec"};
        const QString folder = "src/main/java/org/example/app/";
        const QString java = folder + "Main.java " + folder + "Parser.java other/Parser.java";
        QTest::newRow("javac") << java
                               << QStringList{folder + "Parser.java:5 W [rawtypes] found raw",
                                              folder + "Parser.java:6 E incompatible types:",
                                              folder + "Parser.java:7 E cannot find symbol"};
        QTest::newRow("java-trace") << java
                                    << QStringList{folder + "Main.java:8 E java.lang.IllegalSta",
                                                   folder + "Parser.java:5 E java.lang.NumberForm"};
    }

    void findsWhatRealProgramsPrint()
    {
        QFETCH(QString, files);
        QFETCH(QStringList, expected);
        const QByteArray log = readFile(QFINDTESTDATA(QString("logs/%1.log").arg(QTest::currentDataTag()))).toUtf8();
        QCOMPARE(findingsIn(log, files), expected);

        // As a forge gives it from a Windows runner.
        const QByteArray stamp = "2026-01-02T03:04:05.6789012Z ";
        QCOMPARE(findingsIn("\xEF\xBB\xBF" + stamp + QByteArray(log).replace("\n", "\r\n" + stamp), files), expected);
    }

    void readsWorkflowCommands()
    {
        QCOMPARE(findingsIn(
                     "::error file=a%2Cb.txt,line=3,col=1,title=x::One%0Atwo 100%25\n::warning file=c.txt::All of it\n"
                     "::error::Nowhere\n::notice file=c.txt,line=2::Fine\n##[error]c.txt:4:1: error: Marked\n",
                     "a,b.txt c.txt"),
                 QStringList({"a,b.txt:3 E One\ntwo 100%", "c.txt:1 W All of it", "c.txt:4 E Marked"}));
    }

    void whatAGoTestLogsIsAFindingOnlyIfItFails()
    {
        QCOMPARE(findingsIn("=== RUN   TestA\n    a_test.go:3: fine\n--- PASS: TestA\n=== RUN   TestB\n    "
                            "a_test.go:9: bad\n--- FAIL: TestB\n",
                            "a_test.go"),
                 QStringList{"a_test.go:9 E bad"});
    }

    void findsNoFileRatherThanAWrongOne()
    {
        const RunnerPaths paths =
            pathsOf("util.c src/util.c lib/x/y.c app/x/y.c stdio.h code/util.c a_test.go b/a_test.go");
        QCOMPARE(paths.find("/workspace/alice/code/code/util.c"), "code/util.c");
        QCOMPARE(paths.find("a_test.go"), "");
        QCOMPARE(paths.find("/home/runner/work/code/code/src/util.c"), "src/util.c");
        QCOMPARE(paths.find(R"(D:\a\code\code\src\util.c)"), "src/util.c");
        QCOMPARE(paths.find("/build/checkout/src/util.c"), "src/util.c");
        QCOMPARE(paths.find("./util.c"), "util.c");
        for (const char *path : {"/home/runner/work/code/code/build/_deps/util.c", "/usr/include/stdio.h", "x/y.c",
                                 "build/util.c", "/root/.venv/lib/python3.11/site-packages/util.c", ""})
            QCOMPARE(paths.find(path), "");
    }

    void keepsColoursAndDropsAllOtherCodes()
    {
        const LogLine line =
            readLogLine("10%\r\x1b]0;title\a\x1b[2K\x1b[1;31mred\x1b[0m \x1b[38;5;2mgreen\x1b[38;2;1;1;1m<b>\r");
        QCOMPARE(line.text, "red green<b>");
        QCOMPARE(line.styles,
                 QList<LogLine::Style>({{{0, 3}, LogLine::Color::Red, true}, {{4, 5}, LogLine::Color::Green, false}}));
    }

    void opensAtTheFirstError()
    {
        QCOMPARE(logOf("-Werror is on\nerror: retrying\na.c:1:1: warning: w\na.c:2:1: error: e\n##[error]exit 1\n")
                     .firstError(),
                 3);
        QCOMPARE(logOf("fine\nmake: *** [all] Error 2\n##[error]exit 1\n").firstError(), 1);
        QCOMPARE(logOf("fine\n##[error]exit 1\n").firstError(), 1);
        QVERIFY(!logOf("0 errors\n").firstError());
        QCOMPARE(logOf("").lineCount(), 0);
    }

    void readsEveryLineOfALogOfSeveralChunks()
    {
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): a failure must repeat.
        QStringList lines;
        for (int at = 0; at < 3000; ++at)
            lines.append(QString::number(at) + QString(random() % 700, u'€'));
        lines[1500] = QString(JobLog::longestLine, u'€');
        const JobLog log = logOf(lines.join('\n').toUtf8());

        QString read;
        for (int first = 0; first < log.lineCount(); first += 77) {
            for (const LogLine &line : log.lines(first, 77))
                read += line.text;
        }
        QVERIFY(read == lines.join(""));
        QCOMPARE(log.lineCount(), 3003);
        QCOMPARE(log.find("2999", 0, 1), 3002);
        QCOMPARE(log.find("1499", 1498, -1), 1499);
        QVERIFY(!log.find("absent", 5, 1));
    }

    void foldsGroups()
    {
        const JobLog log = logOf("a\n##[group]One\nb\n##[endgroup]\nc\n::group::Two\nd\n::group::Running\ne\n");
        LogFolds folds;
        folds.setLog(log);
        const auto shown = [&] {
            QString texts;
            for (int row = 0; row < folds.rowCount(); ++row)
                texts +=
                    log.lines(folds.lineAt(row), 1).first().text + (folds.rowOf(folds.lineAt(row)) == row ? "," : "!");
            return texts;
        };
        QCOMPARE(shown(), "a,One,c,Two,Running,e,");
        QCOMPARE(folds.rowOf(2), 1);
        folds.setFolded(2, false);
        QCOMPARE(shown(), "a,One,b,,c,Two,Running,e,");
    }
};

PROOFDECK_TEST(TestJobLogs)
#include "tst_joblogs.moc"
