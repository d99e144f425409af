#include "tests/support/agenthome.h"
#include "tests/support/driver.h"
#include "tests/support/watchedrepo.h"

#include <QAccessible>
#include <QTranslator>

using namespace proofdeck;

namespace {

/// Brackets every text, so that one which escapes translation shows.
class BracketingTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char *context, const char *source, const char * /*note*/, int /*count*/) const override
    {
        return QByteArray(context).toLower().startsWith("proofdeck") ? QString("«%1»").arg(source) : QString();
    }
};

QStringList childNames(const QAccessibleInterface &parent)
{
    QStringList names;
    for (int child = 0; child < parent.childCount(); ++child)
        names.append(parent.child(child)->text(QAccessible::Name));
    return names;
}

} // namespace

/// For people who use a screen reader, or another language.
class TestAccess : public QObject
{
    Q_OBJECT

    Gitea m_gitea;

    /// Those that show, and have no name or one that was not translated.
    static QStringList badlyNamedControls()
    {
        QStringList faults;
        for (QWidget *widget : QApplication::allWidgets()) {
            const bool isControl = qobject_cast<QAbstractButton *>(widget) || qobject_cast<QTabBar *>(widget)
                || ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy());
            const QString name = QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
            const bool isNamedByData =
                !name.isEmpty() && (widget->inherits("QTabBar") || widget->inherits("QComboBox") || name == "scripted");
            if (widget->isVisible() && isControl && !isNamedByData && !name.contains(u'«'))
                faults.append(QString("%1 “%2” in %3")
                                  .arg(widget->metaObject()->className(), name,
                                       widget->parentWidget()->metaObject()->className()));
        }
        return faults;
    }

private slots:
    void everyControlHasATranslatedName()
    {
        BracketingTranslator translator;
        QApplication::installTranslator(&translator);
        AgentHome home(m_gitea);
        home.script("[[{'write': 'fix.txt', 'content': 'fixed'}," + replying("Fixed.") + "]]");
        const TestPull pull = m_gitea.openPull();
        m_gitea.webComment(pull, "bob", "new", 10, "@alice why?");
        Driver app(home.services(), pull.link());

        QStringList faults;
        const auto visit = [&](const QString &keys, const char *shown, const QString &leave = "Esc") {
            press(keys);
            waitUntil([&] {
                return std::ranges::any_of(QApplication::allWidgets(), [&](const QWidget *widget) {
                    return widget->isVisible() && widget->inherits(QByteArray("proofdeck::") + shown);
                });
            });
            faults += badlyNamedControls();
            press(leave);
        };
        visit("n c", "Composer");
        visit("Ctrl+F", "FindBar");
        visit("Ctrl+P", "QuickPick");
        visit("Shift+L", "LabelPicker");
        visit("Ctrl+Shift+Return", "SubmitDialog");
        visit("F1", "KeysDialog");
        visit("Ctrl+,", "PreferencesDialog");
        visit("Ctrl+3", "CommitList", "Ctrl+1");
        visit("Ctrl+1", "ConversationView", "Ctrl+2");
        app.trigger("«Automation…»");
        visit("Shift", "AutomationDialog");
        visit("} a", "AgentPanel", "Ctrl+Return");
        visit("Shift", "ApprovalPane", "Ctrl+L");
        visit("Shift", "StartPage", "Ctrl+Shift+J");
        visit("Shift", "QueuePane");
        app.window().askToSignIn({});
        visit("Shift", "SignInDialog");
        VERIFY_NONE(QSet(faults.cbegin(), faults.cend()).values());

        for (const QAction *action : app.window().findChildren<QAction *>())
            QVERIFY2(action->text().isEmpty() || action->text().contains(u'«'), qPrintable(action->text()));
    }

    void theDiffExposesItsLinesAndFollowsTheCursor()
    {
        const AgentHome home(m_gitea);
        const TestPull pull =
            m_gitea.openPull({{"a.txt", Gitea::sampleChange()}, {"long.txt", numberedLines(1, 5000)}});
        m_gitea.webComment(pull, "carol", "new", 10, "Why?");
        // As with a screen reader running, whose bridge asks about each widget from its first event on.
        QAccessible::installUpdateHandler([](QAccessibleEvent *event) { event->accessibleInterface(); });
        const auto uninstall = qScopeGuard([] { QAccessible::installUpdateHandler(nullptr); });
        const Driver app(home.services(), pull.link());
        const QAccessibleInterface *diff = QAccessible::queryAccessibleInterface(&app.diff());
        QCOMPARE(diff->role(), QAccessible::List);
        QCOMPARE(childNames(*diff).first(8),
                 QStringList({"File a.txt, 2 added, 2 removed", "6 unchanged lines", "Line 7: line 7", "Line 8: line 8",
                              "Line 9: line 9", "Removed line 10: line 10", "Added line 10: ten",
                              "Thread. carol wrote: Why?"}));

        press("End");
        const QAccessibleInterface *last = diff->focusChild();
        QCOMPARE(last->text(QAccessible::Name), "Added line 5000: line 5000");
        QVERIFY(last->state().focused && !last->state().offscreen);
        QCOMPARE(diff->child(diff->indexOfChild(last)), last);
        QCOMPARE(diff->childAt(last->rect().center().x(), last->rect().center().y()), last);
        QVERIFY(diff->childCount() < 100);
    }
};

PROOFDECK_TEST(TestAccess)
#include "tst_access.moc"
