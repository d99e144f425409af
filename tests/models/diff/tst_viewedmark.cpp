#include "models/diff/viewedmark.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestViewedMark : public QObject
{
    Q_OBJECT

    /// Methods that differ only in their names. The line `check()` is the author's change.
    static QString method(const QString &name, bool isChanged = false, const QString &first = "begin()")
    {
        return QString("    def %1():\n        %2\n        a()\n        b()\n        lock()\n%3        run()\n        "
                       "c()\n        d()\n\n")
            .arg(name, first, isChanged ? "        check()\n" : "");
    }

    static FilePtr changeIn(const QString &code)
    {
        return diffBetween({{"f", QString(code).remove("        check()\n")}}, {{"f", code}}).files().first();
    }

    static bool holds(const ViewedMark &mark, const QString &then, const QString &now)
    {
        const FilePtr file = changeIn(now);
        const ViewedMark::Fit fit = mark.fit(*file, "second");
        return fit == ViewedMark::Fit::DependsOnFile ? mark.holds(*file, then.toUtf8(), now.toUtf8())
                                                     : fit == ViewedMark::Fit::Same;
    }

private slots:
    void holdsWhileTheChangeStaysInItsPlace_data()
    {
        QTest::addColumn<QString>("now");
        QTest::addColumn<bool>("holds");
        const auto row = [](const char *name, const QString &methods, bool holds) {
            QTest::newRow(name) << QString("class Store:\n" + methods) << holds;
        };
        const QString open = method("open");
        const QString save = method("save", true);
        row("pushed again", open + save, true);
        row("the base adds lines above", "    size = 1\n\n" + open + save, true);
        row("the base adds a twin above", open + method("load") + save, true);
        row("the base adds a twin below", open + save + method("load"), true);
        row("the base removes a twin", save, true);
        row("the base swaps the twins", save + open, true);
        row("the base adds a heading", open + "class Other:\n" + save, true);
        row("the base edits the method", open + method("save", true, "start()"), true);
        row("moved", method("open", true) + method("save"), false);
        row("moved while the base adds lines", "    size = 1\n\n" + method("open", true) + method("save"), false);
        row("moved to a new twin on the same line", open + method("load", true) + method("save"), false);
        row("moved to a new twin below", open + method("save") + method("load", true), false);
        row("left behind when the twins swap", method("save") + method("open", true), false);
        row("made twice", method("open", true) + save, false);
    }

    void holdsWhileTheChangeStaysInItsPlace()
    {
        QFETCH(QString, now);
        const QString then = "class Store:\n" + method("open") + method("save", true);
        const QString stored = ViewedMark(*changeIn(then), "first").text();
        QTEST(holds(ViewedMark::fromText(stored, {}), then, now), "holds");
    }

    void equalStepsOfOneFunctionAreToldApart()
    {
        const QString step = "        lock()\n        run()\n";
        const QString checked = "        lock()\n        check()\n        run()\n";
        const QString then = "def all():\n" + step + checked + step;
        const ViewedMark mark(*changeIn(then), "first");
        QVERIFY(holds(mark, then, "import os\n" + then));
        QVERIFY(!holds(mark, then, "import os\ndef all():\n" + step + step + checked));
    }

    void aBareFingerprintHoldsOnlyWhereItIsUnambiguous()
    {
        const QString twins = "class Store:\n" + method("open") + method("save", true);
        const QString alone = "class Store:\n" + method("save", true);
        // As the first release stored it for either.
        const QString stored = "b5dcb06ff86a68452c9f49868ee61458";
        QVERIFY(holds(ViewedMark::fromText(stored, {"second"}), {}, twins));
        QVERIFY(!holds(ViewedMark::fromText(stored, {"first", "second"}), {}, twins));
        QVERIFY(holds(ViewedMark::fromText(stored, {"first", "second"}), {}, alone));
    }
};

PROOFDECK_TEST(TestViewedMark)
#include "tst_viewedmark.moc"
