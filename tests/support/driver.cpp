#include "tests/support/driver.h"
#include "tests/support/gitrepo.h"

#include <QTextBrowser>

namespace proofdeck {

namespace {

/// Without a window manager, nothing gives the focus back when a dialog or a menu closes.
QWidget *keyReceiver()
{
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (QWidget *popup = QApplication::activePopupWidget())
        return popup;
    QWidget *front = QApplication::activeModalWidget();
    for (QWidget *window : QApplication::topLevelWidgets()) {
        if (!front && window->isVisible() && !window->parentWidget())
            front = window;
    }
    front->activateWindow();
    if (!QTest::qWaitFor([&] { return front->isActiveWindow(); }))
        throw std::runtime_error("the window does not become active");
    return front->focusWidget() ? front->focusWidget() : front;
}

} // namespace

void press(const QString &keys)
{
    for (const QString &name : keys.split(' ')) {
        const QKeyCombination key = QKeySequence(name)[0];
        QTest::keyClick(keyReceiver()->window()->windowHandle(), key.key(), key.keyboardModifiers());
    }
    QCoreApplication::processEvents();
}

void type(const QString &text)
{
    for (const QChar character : text)
        QTest::keyClick(keyReceiver(), character.toLatin1());
}

int countPixels(QWidget &widget, const QColor &color, const QRect &area)
{
    const QImage image = widget.grab(area).toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            count += image.pixel(x, y) == color.rgb() ? 1 : 0;
    }
    return count;
}

Driver::Driver(const Services &services, const QString &target) : m_workspace(services), m_window(m_workspace)
{
    if (!target.isEmpty())
        m_window.open(target);
    m_window.resize(1200, 800);
    m_window.show();
    keyReceiver();
    settle();
}

Driver::~Driver()
{
    if (QTest::currentTestFailed() || std::uncaught_exceptions() > 0)
        qInfo().noquote() << "The window showed:\n" + text().left(4000);
    m_window.close();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

QString Driver::cursorText() const
{
    return diff().model().index(diff().selection().cursor.row).data().toString();
}

QStringList Driver::changes() const
{
    QStringList files;
    for (const FilePtr &file : page().document().rows.diff().files())
        files.append(changedLines(*file));
    return files;
}

void Driver::goToFile(const QString &name) const
{
    press("Ctrl+P");
    type(name);
    press("Return");
    settle();
}

void Driver::awaitSeed() const
{
    if (!QTest::qWaitFor([this] { return text().contains("Reason for this run"); }, 60'000))
        throw std::runtime_error("the seed does not come");
}

void Driver::settle() const
{
    const auto isQuiet = [this] {
        auto *topic = qobject_cast<ReviewPage *>(m_window.currentPage());
        if (const auto *home = qobject_cast<HomePage *>(m_window.currentPage()))
            return !home->isLoading();
        return !topic || (!topic->isLoading() && !topic->document().editor.isSending());
    };
    if (!QTest::qWaitFor(isQuiet, 60'000))
        throw std::runtime_error("the page does not settle");
    QCoreApplication::processEvents();
}

void Driver::click(const QString &text) const
{
    QCoreApplication::processEvents();
    for (QAbstractButton *button : m_window.findChildren<QAbstractButton *>()) {
        if (button->isVisible() && (button->text().remove('&') == text || button->accessibleName() == text))
            return button->click();
    }
    throw std::runtime_error("no button " + text.toStdString());
}

void Driver::trigger(const QString &text) const
{
    for (QAction *action : m_window.currentPage()->actions()) {
        if (action->text() == text)
            return action->trigger();
    }
    throw std::runtime_error("no action " + text.toStdString());
}

QString Driver::text() const
{
    QStringList words;
    for (const QWidget *widget : m_window.findChildren<QWidget *>()) {
        if (!widget->isVisible())
            continue;
        if (const auto *label = qobject_cast<const QLabel *>(widget))
            words.append(label->text());
        else if (const auto *button = qobject_cast<const QAbstractButton *>(widget))
            words.append(button->text());
        else if (const auto *chips = qobject_cast<const ChipRow *>(widget))
            words.append(chips->texts().join(' '));
        else if (const auto *browser = qobject_cast<const QTextBrowser *>(widget))
            words.append(browser->toPlainText());
        else if (const auto *editor = qobject_cast<const QPlainTextEdit *>(widget))
            words.append(editor->toPlainText());
    }
    words.removeAll(QString());
    return words.join('\n');
}

} // namespace proofdeck
