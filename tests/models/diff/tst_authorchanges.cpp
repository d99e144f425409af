#include "models/diff/checklist.h"
#include "models/diff/suggestions.h"
#include "tests/support/testing.h"

#include <random>

using namespace proofdeck;

class TestAuthorChanges : public QObject
{
    Q_OBJECT

    /// One line for each word.
    static QByteArray fileOf(const QByteArray &words) { return QByteArray(words).replace(' ', '\n') + '\n'; }

    static QString textOf(const QList<AuthorChange::Line> &lines)
    {
        QStringList words;
        for (const AuthorChange::Line &line : lines)
            words.append(QString(signOf(line.kind) + line.text).remove(' '));
        return words.join(' ');
    }

    static AuthorChange changeAt(const FileHistory &history, int first, int last, const QString &body = {},
                                 Side side = Side::New)
    {
        const LineRange range{"a", side, first, last};
        const Thread thread{.anchor = {"then", range}, .placement = {range}, .comments = {{.id = 1, .body = body}}};
        return AuthorChanges(history).at(thread, range, {"now", {"a"}});
    }

    static Result<QByteArray> applied(const QByteArray &content, int first, int last, const QStringList &lines)
    {
        return withSuggestions(content, {{.range = {"a", Side::New, first, last}, .lines = lines}});
    }

private slots:
    void tellsTheAuthorFromTheBase_data()
    {
        QTest::addColumn<QByteArray>("baseNow");
        QTest::addColumn<QByteArray>("now");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("expected");
        // The base was "a b c d e", and the pull request "a b X c d e".
        const auto row = [](const char *name, const char *baseNow, const char *now, int line, const char *expected) {
            QTest::newRow(name) << fileOf(baseNow) << fileOf(now) << line << expected;
        };
        row("rewritten", "a b c d e", "a b Y c d e", 3, "changed: a b -X +Y c d");
        row("removed", "a b c d e", "a b c d e", 3, "removed: a b -X c d");
        row("added beside", "a b c d e", "a b X Y c d e", 3, "unchanged: a b X +Y c d");
        row("only rebased", "n A b c D e", "n A b X c D e", 3, "unchanged: A b X c D");
        row("rebased and fixed", "n A b c D e", "n A b Y c D e", 3, "changed: A b -X +Y c D");
        row("the base changed the line", "a b C d e", "a b X C d e", 4, "unchanged by base: b X C d e");
        row("the base removed the line", "a b c e", "a b X c e", 5, "unchanged by base: X c e");
        row("both changed it", "a b c D e", "a b X c Z e", 5, "changed by base: X c -D +Z e");
    }

    void tellsTheAuthorFromTheBase()
    {
        QFETCH(QByteArray, baseNow);
        QFETCH(QByteArray, now);
        QFETCH(int, line);
        QFETCH(QString, expected);
        const AuthorChange change = changeAt({fileOf("a b X c d e"), fileOf("a b c d e"), now, baseNow}, line, line);
        QCOMPARE(QString(nameIn(codeStateNames, change.code) + (change.isChangedByBase ? " by base: " : ": ")
                         + textOf(change.place)),
                 expected);
    }

    void aCleanRebaseLeavesNothingOfTheAuthors()
    {
        std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed): a failure must repeat.
        for (int round = 0; round < 300; ++round) {
            QStringList base, own, newBase, rebased;
            // One side at a time changes a line, and an unchanged line follows it.
            for (int at = 0; at < 12; ++at) {
                const QString line = QString::number(at);
                const QStringList edited =
                    QList<QStringList>{{}, {line + "x"}, {line, line + "+"}, {line}}[random() % 4];
                const bool isOwn = random() % 2 == 0;
                const QString kept = "kept " + line;
                base << line << kept;
                own << (isOwn ? edited : QStringList{line}) << kept;
                newBase << (isOwn ? QStringList{line} : edited) << kept;
                rebased << edited << kept;
            }
            QCOMPARE(carryOver(own, base, newBase).lines, rebased);
        }
    }

    void convertedLineEndsAreNoChange()
    {
        QCOMPARE(changeAt({.then = "a\nb\n", .now = "a\r\nb\r\n"}, 2, 2).code, AuthorChange::Code::Unchanged);
    }

    void followsAnOldLineToWhatReplacedIt()
    {
        const auto codeWith = [](const char *now) {
            return changeAt({fileOf("a c d"), fileOf("a b c d"), fileOf(now), fileOf("a b c d")}, 2, 2, {}, Side::Old)
                .code;
        };
        QCOMPARE(codeWith("a c D"), AuthorChange::Code::Unchanged);
        QCOMPARE(codeWith("a b c d"), AuthorChange::Code::Changed);
        QCOMPARE(changeAt({fileOf("A c"), fileOf("a b c"), fileOf("A b c"), fileOf("a b c")}, 2, 2, {}, Side::Old).code,
                 AuthorChange::Code::Changed);
    }

    void showsTheRestOfTheFunctionAndNoOther_data()
    {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QString>("function");
        QTest::newRow("python") << QByteArray("class A(B):\n  def f(x):\n") << "def f(x):";
        QTest::newRow("brace below") << QByteArray("int f(int x)\n{\n") << "int f(int x)";
    }

    void showsTheRestOfTheFunctionAndNoOther()
    {
        QFETCH(QByteArray, start);
        QFETCH(QString, function);
        const QByteArray then = start + "    if (x)\n      one\n    a\n    b\n    c\n    two\n}\ng()\n    three\n";
        const AuthorChange change =
            changeAt({.then = then, .now = QByteArray(then).replace("two", "2").replace("three", "3")}, 4, 4);
        QCOMPARE(change.code, AuthorChange::Code::Unchanged);
        QCOMPARE(change.function, function);
        QCOMPARE(textOf(change.elsewhere), "-two +2");
    }

    void knowsWhetherASuggestionWasTaken()
    {
        const auto isTaken = [](const char *suggested, const char *now) {
            const QByteArray lines = *suggested ? fileOf(suggested) : QByteArray();
            return changeAt({.then = fileOf("a b c d"), .now = fileOf(now)}, 2, 3, "```suggestion\n" + lines + "```")
                .isSuggestionTaken;
        };
        QCOMPARE(isTaken("X", "a X d"), true);
        QCOMPARE(isTaken("X", "A X d"), true);
        QCOMPARE(isTaken("X", "a Y d"), false);
        QCOMPARE(isTaken("b c X", "a b c X d"), true);
        QCOMPARE(isTaken("b c X", "a b c d"), false);
        QCOMPARE(isTaken("b", "a b c d"), false);
        QCOMPARE(isTaken("b", "a Y c d"), false);
        QCOMPARE(isTaken("b", "a b Y d"), false);
        QCOMPARE(isTaken("b", "a b d"), true);
        QCOMPARE(isTaken("", "a d"), true);
        QCOMPARE(isTaken("", "a b c d"), false);
        QVERIFY(!changeAt({.then = "a\n", .now = "b\n"}, 1, 1, "> ```suggestion\n> b\n> ```").isSuggestionTaken);
    }

    void whatNobodyActedOnComesFirstAndAnAnswerClearsAMark()
    {
        const User bob{"bob"};
        QList<Thread> threads;
        for (const qint64 id : {1, 2, 3, 4})
            threads.append({.comments = {{.id = id, .author = bob}}});
        threads[2].comments.append({.id = 9, .author = {"alice"}});
        const QHash<qint64, AuthorChange> changes{{1, {}}, {2, {AuthorChange::Code::Changed}}, {3, {}}, {4, {}}};
        const DoneMarks marks{{1, answersOf(threads[0], bob)}};
        QList<qint64> order;
        for (const ChecklistItem &item : checklistOf(threads, changes, marks, bob))
            order.append(item.threadId);
        QCOMPARE(order, QList<qint64>({4, 3, 2, 1}));

        threads[0].comments.append({.id = 10, .author = bob});
        QVERIFY(isDone(threads[0], marks, bob));
        threads[0].comments.append({.id = 11, .author = {"alice"}});
        QVERIFY(!isDone(threads[0], marks, bob));
    }

    void aSuggestionChangesNoOtherByte()
    {
        QCOMPARE(must(applied("a\r\nb\r\nc\n", 2, 2, {"x", "y"})), "a\r\nx\r\ny\r\nc\n");
        QCOMPARE(must(applied("a\r\nb", 2, 2, {"x", "y"})), "a\r\nx\r\ny");
        QCOMPARE(must(applied("\xEF\xBB\xBF"
                              "a\nb\n",
                              1, 1, {"é"})),
                 "\xEF\xBB\xBF\xC3\xA9\nb\n");
        QCOMPARE(must(applied("a\nb\nc\n", 1, 2, {})), "c\n");
        const QByteArray latin = "// Gr\xF6\xDF"
                                 "e der \xC4nderung f\xFCr die \xDC"
                                 "bersicht\n";
        QCOMPARE(must(applied(latin + "b\n", 2, 2, {"ä"})), QByteArray(latin + "\xE4\n"));
        VERIFY_CONTAINS(errorText(applied(latin + "b\n", 2, 2, {"日本"})), "encoding");
        VERIFY_CONTAINS(errorText(applied("a\n", 2, 2, {"x"})), "has changed");
    }

    void severalSuggestionsKeepTheirLinesUnlessTheyOverlap()
    {
        const Suggestion upper{.range = {"a", Side::New, 1, 2}, .lines = {"x"}};
        QCOMPARE(must(withSuggestions("a\nb\nc\n", {upper, {.range = {"a", Side::New, 3, 3}, .lines = {"y", "z"}}})),
                 "x\ny\nz\n");
        VERIFY_CONTAINS(errorText(withSuggestions("a\nb\nc\n", {upper, {.range = {"a", Side::New, 2, 3}}})),
                        "Two of the");
    }
};

PROOFDECK_TEST(TestAuthorChanges)
#include "tst_authorchanges.moc"
