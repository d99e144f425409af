#include "models/diff/context.h"
#include "models/items/diffnavigation.h"
#include "models/items/diffselection.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace proofdeck;

class TestDiffRows : public QObject
{
    Q_OBJECT

    static QString outline(const DiffRowModel &model, int file = 0)
    {
        QStringList rows;
        for (int row = model.headerRow(file); row < model.headerRow(file + 1) - 1; ++row)
            rows.append(model.index(row).data().toString());
        return rows.join('|');
    }

    static Pin pin(EntryId::Kind kind, qint64 id, Side side, int line, Placement::Fit fit = Placement::Fit::InHunk)
    {
        return {{kind, id}, {{"a", side, line, line}, fit}};
    }

    const QString m_long = numberedLines(1, 40).replace("line 5\n", "five\n").replace("line 30\n", "thirty\n");
    const Diff m_diff = diffBetween({{"a", "top\nreturn f(x);\nend\n"}, {"b", numberedLines(1, 40)}},
                                    {{"a", "top\nauto y = 1;\nreturn f(y);\nend\n"}, {"b", m_long}});
    std::unique_ptr<DiffRowModel> m_model;

private slots:
    void init()
    {
        m_model = std::make_unique<DiffRowModel>();
        new QAbstractItemModelTester(m_model.get(), m_model.get());
        m_model->setDiff(m_diff, true);
    }

    void splitRowsPairLinesByLikeness()
    {
        QCOMPARE(outline(*m_model), "a| top|-return f(x);|+auto y = 1;|+return f(y);| end");
        m_model->setSplit(true);
        QCOMPARE(outline(*m_model), "a| top|\t+auto y = 1;|-return f(x);\t+return f(y);| end");
    }

    void cardsAppearUnderTheirLinesWithoutReset()
    {
        const QSignalSpy resets(m_model.get(), &QAbstractItemModel::modelReset);
        const QPersistentModelIndex last = m_model->index(5);
        m_model->setPins({pin(EntryId::Kind::Thread, 1, Side::Old, 2),
                          pin(EntryId::Kind::Thread, 2, Side::New, 2, Placement::Fit::Outdated),
                          pin(EntryId::Kind::Draft, 1, Side::New, 3)});
        QCOMPARE(outline(*m_model), "a|Thread| top|-return f(x);|Thread|+auto y = 1;|+return f(y);|Draft comment| end");
        m_model->setPins({pin(EntryId::Kind::Draft, 1, Side::New, 3)});
        QCOMPARE(outline(*m_model), "a| top|-return f(x);|+auto y = 1;|+return f(y);|Draft comment| end");
        QCOMPARE(last.data(), " end");
        QCOMPARE(resets.count(), 0);
    }

    void filesStreamInAndFindTheirPins()
    {
        m_model->setDiff({}, true);
        m_model->setPins({pin(EntryId::Kind::Thread, 1, Side::New, 1)});
        m_model->appendFiles({m_diff.files()[1]});
        m_model->appendFiles({m_diff.files()[0]});
        QVERIFY(outline(*m_model, 1).startsWith("a| top|Thread|"));
    }

    void expandingKeepsTheRowsThatWereThere()
    {
        const QPersistentModelIndex change = m_model->index(stepChange(*m_model, m_model->rowCount() - 1, -1));
        const int rows = m_model->rowCount();
        m_model->replaceFile(1,
                             must(expandContext(*m_diff.files()[1], m_long.toUtf8(), {{1, Expansion::everything, 0}})));
        QCOMPARE(change.data(), "-line 30");
        QCOMPARE(m_model->rowCount(), rows + 18 - 1);
    }

    void aPlaceSurvivesAChangeOfLayout()
    {
        const RowPlace place = m_model->placeOf(4);
        m_model->setSplit(true);
        QCOMPARE(m_model->index(m_model->rowNearest(place)).data(), "-return f(x);\t+return f(y);");
    }

    void navigationReachesChangesFilesAndHiddenThreads()
    {
        const auto text = [&](int row) { return m_model->index(row).data().toString(); };
        m_model->setPins({pin(EntryId::Kind::Thread, 7, Side::Old, 2)});
        const int first = stepChange(*m_model, 0, 1);
        QCOMPARE(text(first), "-return f(x);");
        QCOMPARE(text(stepLine(*m_model, first, 1)), "+auto y = 1;");
        QCOMPARE(text(stepChange(*m_model, first, 1)), "-line 5");
        QCOMPARE(text(stepFile(*m_model, first, 1)), "-line 5");
        QCOMPARE(stepChange(*m_model, first, -1), -1);
        m_model->setCollapsed(0, true);
        QCOMPARE(outline(*m_model), "a");
        QCOMPARE(stepCard(*m_model, m_model->rowCount() - 1, -1)->id, 7);
    }

    void aRangeTakesTheCursorsSideAndHunk()
    {
        const auto lines = [&](int from, int to, Side side = Side::New) {
            const auto selected = selectedLines(*m_model, {{from}, {to}, side});
            return selected ? LineRange{selected->file->path, selected->side, selected->first, selected->last}.text()
                            : "none";
        };
        QCOMPARE(lines(1, 4), "a, lines 1–3");
        QCOMPARE(lines(1, 2), "a, old lines 1–2");
        QCOMPARE(lines(5, 5, Side::Old), "a, old line 3");
        QCOMPARE(lines(0, 0), "none");
        QCOMPARE(lines(1, stepLine(*m_model, m_model->rowCount(), -1)), "b, lines 27–33");
    }

    void copiedTextHasNoSigns()
    {
        QCOMPARE(selectedText(*m_model, {{3}, {4}}), "auto y = 1;\nreturn f(y);");
        QCOMPARE(selectedText(*m_model, {{4, 6}, {3, 5}, Side::New, true}), "y = 1;\nreturn");
        m_model->setSplit(true);
        QCOMPARE(selectedText(*m_model, {{1}, {4}, Side::Old}), "top\nreturn f(x);\nend");
    }
};

PROOFDECK_TEST(TestDiffRows)
#include "tst_diffrows.moc"
