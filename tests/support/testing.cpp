#include "tests/support/testing.h"

#include <QDir>

namespace proofdeck {

namespace {

QMap<QString, QObject *(*)()> &knownTests()
{
    static QMap<QString, QObject *(*)()> tests;
    return tests;
}

} // namespace

void addTestClass(const char *className, QObject *(*make)())
{
    knownTests().insert(QString(className).remove("Test").toLower(), make);
}

void isolateEnvironment()
{
    for (const char *name : {"PROOFDECK_SERVER", "PROOFDECK_TOKEN", "PROOFDECK_AGENT_TOKEN", "PROOFDECK_AGENT_APP_ID",
                             "PROOFDECK_HOME", "http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY",
                             "XDG_CURRENT_DESKTOP", "QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "GTK_THEME"})
        qunsetenv(name);
    qputenv("XDG_CONFIG_HOME", "/nonexistent");
    qputenv("GH_CONFIG_DIR", "/nonexistent");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    qputenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("GIT_CONFIG_GLOBAL", "/dev/null");
    qputenv("GIT_CONFIG_SYSTEM", "/dev/null");
}

int runNamedTest()
{
    QStringList arguments = QCoreApplication::arguments();
    const auto make = knownTests().value(arguments.value(1));
    if (!make) {
        qWarning().noquote() << "Name one of:" << knownTests().keys().join(' ');
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(std::unique_ptr<QObject>(make()).get(), arguments);
}

Services servicesUnder(const QString &home, const QUrl &server, const QString &token)
{
    const Folders folders = Folders::under(home);
    return {
        folders, must(Database::open(folders.data)), std::make_shared<Network>(std::chrono::milliseconds(0)), server,
        token,   {folders.cache, qint64(1) << 30}};
}

QString numberedLines(int first, int last)
{
    QString text;
    for (int number = first; number <= last; ++number)
        text += QString("line %1\n").arg(number);
    return text;
}

QString readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("cannot read " + path.toStdString());
    return decodeText(file.readAll());
}

void writeFile(const QString &path, const QByteArray &content)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        throw std::runtime_error("cannot write " + path.toStdString());
}

} // namespace proofdeck
