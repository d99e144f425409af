#include "models/diff/placement.h"
#include "models/diff/versions.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace proofdeck;

class TestPlacement : public QObject
{
    Q_OBJECT

    /// Files are written with `|` between lines. 0 means lost.
    static int follow(const QString &then, const QString &now, int first, int last, bool commitIsGone = false)
    {
        const QStringList lines = then.split('|');
        const LineAnchor anchor{"commit", {"f", Side::New, first, last}, lines.first(last).mid(std::max(0, first - 4))};
        const QByteArray before = lines.join('\n').toUtf8();
        return LineTracker(commitIsGone ? std::nullopt : std::optional(before),
                           QString(now).replace('|', '\n').toUtf8())
            .follow(anchor)
            .value_or(0);
    }

private slots:
    void linesAreFollowedOrLost_data()
    {
        QTest::addColumn<QString>("then");
        QTest::addColumn<QString>("now");
        QTest::addColumn<int>("first");
        QTest::addColumn<int>("last");
        QTest::addColumn<int>("expected");
        QTest::newRow("pushed down") << "a|b|c" << "x|y|a|b|c" << 2 << 2 << 4;
        QTest::newRow("neighbours changed") << "a|b|c" << "x|y|b|z" << 2 << 2 << 3;
        QTest::newRow("edited") << "a|b|c" << "a|B|c" << 2 << 2 << 0;
        QTest::newRow("range moved") << "a|b|c|d" << "x|a|b|c|d" << 2 << 3 << 4;
        QTest::newRow("range split") << "a|b|c|d" << "a|b|x|c|d" << 2 << 3 << 0;
        QTest::newRow("line ends converted") << "a|b|c" << "x\r|a\r|b\r|c\r" << 2 << 2 << 3;
        QTest::newRow("block moved") << "a|b|c|d|1|2|3|4|5" << "1|2|3|4|5|a|b|c|d" << 4 << 4 << 9;
        QTest::newRow("bracket of a replaced function")
            << "top|f() {|one|}|end" << "top|g() {|two|}|end" << 4 << 4 << 0;
        QTest::newRow("twin in another function") << "f|return 1|g|return 1|h" << "x|return 1|y" << 2 << 2 << 0;
        QTest::newRow("first of two equal blocks deleted")
            << "p|a|b|c|d|q|r|a|b|c|d|s" << "p|q|r|a|b|c|d|s" << 5 << 5 << 0;
        QTest::newRow("same ending of another function")
            << "f {|return 0|}|load {|a|return 0|}" << "f {|return 0|}|save {|b|return 0|}" << 6 << 6 << 0;
        QTest::newRow("copied above") << "f|check(x)|g" << "e|check(x)|f|check(x)|g" << 2 << 2 << 4;
        QTest::newRow("file emptied") << "a|b" << "" << 2 << 2 << 0;
    }

    void linesAreFollowedOrLost()
    {
        QFETCH(QString, then);
        QFETCH(QString, now);
        QFETCH(int, first);
        QFETCH(int, last);
        QTEST(follow(then, now, first, last), "expected");
    }

    void withoutTheOldCommitOnlyAUniqueExcerptCounts()
    {
        QCOMPARE(follow("a|b|c", "x|a|b|c", 3, 3, true), 4);
        QCOMPARE(follow("a|b|c", "a|b|c|a|b|c", 3, 3, true), 0);
        QCOMPARE(follow("}|}", "x|}|}", 2, 2, true), 0);
    }

    void aNumberAloneProvesNothing()
    {
        QVERIFY(!LineTracker(std::nullopt, "a\nb\n").follow({{}, {"f", Side::Old, 2, 2}, {}}));
    }

    void aNewThreadOnAMovedLineIsNotHiddenInAResolvedOne()
    {
        const auto writtenAt = [](int line, const char *resolver) {
            return InlineComment{.anchor = {.range = {"f", Side::New, line, line}}, .resolver = resolver};
        };
        const Placement now{{"f", Side::New, 12, 12}, Placement::Fit::InHunk};
        QVERIFY(groupThreads({writtenAt(10, "ann"), writtenAt(10, "")}, {now, now}).first().isResolved());
        QVERIFY(!groupThreads({writtenAt(10, "ann"), writtenAt(12, "")}, {now, now}).first().isResolved());
    }

    void aForcePushFollowsTheVersionThatItReplaced()
    {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(1'000'000);
        ReviewSnapshot snapshot;
        snapshot.topic.pull = Topic::Pull{{"base", "three"}};
        snapshot.discussion.events = {
            {.kind = TopicEvent::Kind::Pushed, .created = time, .commits = {"two"}},
            {.kind = TopicEvent::Kind::ForcePushed, .created = time.addSecs(1), .commits = {"one", "two"}}};
        QStringList heads;
        for (const Version &version : knownVersions(snapshot, {}))
            heads.append(version.head);
        QCOMPARE(heads, (QStringList{"one", "two", "three"}));
    }

    void aVersionThatTheServerForgotPrecedesThePushesOfItsSecond()
    {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(1'000'000);
        ReviewSnapshot snapshot;
        snapshot.topic.pull = Topic::Pull{{"base", "four"}};
        snapshot.discussion.events = {
            {.kind = TopicEvent::Kind::ForcePushed, .created = time, .commits = {"two", "three"}}};
        QStringList heads;
        for (const Version &version : knownVersions(snapshot, {{"one", time.addMSecs(200)}}))
            heads.append(version.head);
        QCOMPARE(heads, (QStringList{"one", "two", "three", "four"}));
    }

    void randomEditsNeverMoveACommentToOtherCode()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 200; ++round) {
            const QStringList then = numberedLines(1, 30).trimmed().split('\n');
            QStringList now = then;
            for (int edit = 0; edit < 8; ++edit) {
                const qsizetype at = random.bounded(now.size());
                if (random.bounded(2) == 0)
                    now.removeAt(at);
                else
                    now.insert(at, QString("new %1").arg(edit));
            }
            const int line = random.bounded(1, 31);
            QCOMPARE(follow(then.join('|'), now.join('|'), line, line), now.indexOf(then[line - 1]) + 1);
        }
    }
};

PROOFDECK_TEST(TestPlacement)
#include "tst_placement.moc"
