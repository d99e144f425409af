// The least that a Qt Widgets program can take to show a frame: one window, filled with the tint of an added line.

#include <QApplication>
#include <QWidget>

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QWidget window;
    window.setPalette(QPalette(Qt::white, QColor("#e9f9ed")));
    window.setGeometry(0, 0, 1360, 880);
    window.show();
    return QApplication::exec();
}
