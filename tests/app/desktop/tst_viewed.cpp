#include "tests/support/agenthome.h"
#include "tests/support/driver.h"

using namespace proofdeck;

class TestViewed : public QObject
{
    Q_OBJECT

    Gitea m_gitea;

    /// Two methods with one body. The author adds a line to the one called `changed`.
    static QString store(const QString &changed)
    {
        QString code = "class Store:\n";
        for (const QString &name : QStringList{"open", "save"}) {
            code += "    def " + name + "():\n        a()\n        b()\n        lock()\n"
                + (name == changed ? "        check()\n" : "") + "        run()\n        c()\n        d()\n\n";
        }
        return code;
    }

private slots:
    void aMarkEndsWhenItsLineMovesAndSurvivesARebase()
    {
        const auto files = [](const QString &first, const QString &second, const QString &third) {
            return QJsonObject{{"1.py", first}, {"2.py", second}, {"3.py", third}};
        };
        const AgentHome home(m_gitea);
        m_gitea.pushToMain(files(store({}), store({}), store({})));
        TestPull pull = m_gitea.openPull(files(store("save"), store("save"), store("save")));
        {
            const Driver app(home.services(), pull.link());
            press("v v v");
            VERIFY_CONTAINS(app.text(), "3 / 3 viewed");
        }
        const QString top = "import os\n\n";
        m_gitea.pushToMain({{"2.py", top + store({})}, {"3.py", top + store({})}});
        m_gitea.catchUp(pull, "rebase");
        m_gitea.push(pull, {{"1.py", store("open")}, {"2.py", top + store("open")}});

        const Driver app(home.services(), pull.link());
        const DiffRowModel &rows = app.diff().model();
        QCOMPARE((QList{rows.isViewed(0), rows.isViewed(1), rows.isViewed(2)}), (QList{false, false, true}));
    }
};

PROOFDECK_TEST(TestViewed)
#include "tst_viewed.moc"
