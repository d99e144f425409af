#include "models/diff/context.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestContext : public QObject
{
    Q_OBJECT

    const QString m_before = numberedLines(1, 120);
    const QString m_after = numberedLines(1, 120).replace("line 30\n", "a\nb\nc\n").remove("line 90\n");
    const FilePtr m_file = diffBetween({{"f", m_before}}, {{"f", m_after}}).files().first();

private slots:
    void aStepShowsTwentyLinesThatTakeNoComment()
    {
        QCOMPARE(hiddenLines(*m_file, 1), 53);
        const FilePtr file = must(expandContext(*m_file, m_after.toUtf8(), {{1, 0, Expansion::step}}));
        QCOMPARE(hiddenLines(*file, 1), 33);
        const int index = file->indexOf(Side::New, 70);
        QCOMPARE(file->text(index), "line 68");
        QCOMPARE(file->lines[index].oldNumber, 68);
        QVERIFY(!file->takesComment(Side::New, 70, 70));
        QVERIFY(file->takesComment(Side::New, 89, 92));
    }

    void everythingGivesBothFilesWhole()
    {
        const int all = Expansion::everything;
        const FilePtr file =
            must(expandContext(*m_file, m_after.toUtf8(), {{0, all, all}, {1, all, all}, {2, all, all}}));
        QCOMPARE(file->hunks.size(), 1);
        QCOMPARE(hiddenLines(*file, 1), 0);
        for (const auto &[side, whole] : {std::pair{Side::Old, m_before}, {Side::New, m_after}}) {
            QString shown;
            for (int number = 1; file->indexOf(side, number) >= 0; ++number)
                shown += file->text(file->indexOf(side, number)) + '\n';
            QCOMPARE(shown, whole);
        }
        QVERIFY(!file->takesComment(Side::New, 30, 90));
    }

    void anotherVersionOfTheFileIsRefused()
    {
        VERIFY_CONTAINS(errorText(expandContext(*m_file, m_before.toUtf8(), {{0, 0, 5}})), "not the version shown");
        VERIFY_CONTAINS(errorText(expandContext(*m_file, {}, {{0, 0, 5}})), "not the version shown");
    }
};

PROOFDECK_TEST(TestContext)
#include "tst_context.moc"
