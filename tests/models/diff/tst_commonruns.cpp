#include "models/diff/commonruns.h"
#include "models/diff/worddiff.h"
#include "models/items/rowchanges.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace proofdeck;

class TestCommonRuns : public QObject
{
    Q_OBJECT

    static int longestCommonLength(const std::vector<int> &first, const std::vector<int> &second)
    {
        std::vector table(first.size() + 1, std::vector(second.size() + 1, 0));
        for (size_t i = 0; i < first.size(); ++i) {
            for (size_t j = 0; j < second.size(); ++j)
                table[i + 1][j + 1] =
                    first[i] == second[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
        }
        return table.back().back();
    }

    static QStringList marked(const QString &line, const QList<TextRange> &ranges)
    {
        QStringList words;
        for (const TextRange &range : ranges)
            words.append(line.mid(range.offset, range.length));
        return words;
    }

private slots:
    void runsAreALongestCommonSubsequence()
    {
        QRandomGenerator random(1);
        const auto sequence = [&](int alphabet) {
            std::vector<int> items(random.bounded(25));
            std::ranges::generate(items, [&] { return random.bounded(alphabet); });
            return items;
        };
        for (int round = 0; round < 3000; ++round) {
            const std::vector<int> before = sequence(2 + round % 9);
            const std::vector<int> after = sequence(2 + round % 9);
            CommonRun last;
            int length = 0;
            for (const CommonRun &run : commonRuns(before, after)) {
                QVERIFY(run.oldIndex >= last.oldIndex + last.length && run.newIndex >= last.newIndex + last.length);
                QVERIFY(std::ranges::equal(std::span(before).subspan(run.oldIndex, run.length),
                                           std::span(after).subspan(run.newIndex, run.length)));
                length += run.length;
                last = run;
            }
            QCOMPARE(length, longestCommonLength(before, after));
        }
    }

    void rowChangesTurnOneListIntoTheOtherAndKeepAllThatTheyCan()
    {
        QRandomGenerator random(2);
        const auto sequence = [&] {
            std::vector<int> items(random.bounded(8));
            std::ranges::generate(items, [&] { return random.bounded(3); });
            return items;
        };
        for (int round = 0; round < 3000; ++round) {
            const std::vector<int> before = sequence();
            const std::vector<int> after = sequence();
            const RowChanges changes = rowChanges(before, after);
            std::vector<int> rows = before;
            for (const auto [begin, end] : changes.removed)
                rows.erase(rows.begin() + begin, rows.begin() + end);
            QCOMPARE(std::ssize(rows), longestCommonLength(before, after));
            for (const auto [begin, end] : changes.inserted)
                rows.insert(rows.begin() + begin, after.begin() + begin, after.begin() + end);
            QCOMPARE(rows, after);
        }
    }

    void onlyTheChangedWordsAreMarked()
    {
        const QString before = "return parse(read(path), old name);";
        const QString after = "return parse(text, new 😀 title);";
        const WordDiff words = diffWords(before, after);
        QCOMPARE(marked(before, words.removed), QStringList({"read(path)", "old name"}));
        QCOMPARE(marked(after, words.added), QStringList({"text", "new 😀 title"}));
    }

    void unrelatedLinesGetNoMarks()
    {
        QVERIFY(diffWords(u"int count = items.size();", u"throw std::logic_error(message);").added.isEmpty());
    }
};

PROOFDECK_TEST(TestCommonRuns)
#include "tst_commonruns.moc"
