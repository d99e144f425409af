#include "tests/support/driver.h"
#include "views/widgets/heightindex.h"
#include "views/widgets/texteditor.h"

#include <QClipboard>
#include <QRandomGenerator>

using namespace proofdeck;

class TestWidgets : public QObject
{
    Q_OBJECT

private slots:
    void heightsAddUpAfterAnyChange()
    {
        QRandomGenerator random(1);
        HeightIndex index;
        std::vector<int> heights{20};
        const auto allOf = [](int height) { return [=](std::span<int> added) { std::ranges::fill(added, height); }; };
        index.insert(0, 1, allOf(20));
        for (int change = 0; change < 2000; ++change) {
            const int row = random.bounded(index.count());
            const int height = random.bounded(1, 50);
            if (change % 4 == 0) {
                index.insert(row, 2, allOf(height));
                heights.insert(heights.begin() + row, 2, height);
            } else if (change % 4 == 1) {
                index.remove(row, 1);
                heights.erase(heights.begin() + row);
            } else {
                index.setHeight(row, height);
                heights[row] = height;
            }
            const int asked = random.bounded(index.count());
            const int offset = std::reduce(heights.begin(), heights.begin() + asked);
            QCOMPARE(index.rowAt(offset + heights[asked] - 1), asked);
            QCOMPARE(index.rowAt(offset), asked);
            QCOMPARE(index.offsetOf(asked), offset);
            QCOMPARE(index.total(), std::reduce(heights.begin(), heights.end()));
        }
        QCOMPARE(index.offsetOf(index.count()), index.total());
        QCOMPARE(index.rowAt(-1), 0);
        QCOMPARE(index.rowAt(index.total()), index.count() - 1);
    }

    void pastingAnEmptyClipboardKeepsTheText()
    {
        TextEditor editor;
        QGuiApplication::clipboard()->setText("kept");
        editor.paste();
        QGuiApplication::clipboard()->setMimeData(new QMimeData);
        editor.paste();
        QGuiApplication::clipboard()->clear();
        editor.paste();
        QCOMPARE(editor.toPlainText(), "kept");
    }
};

PROOFDECK_TEST(TestWidgets)
#include "tst_widgets.moc"
