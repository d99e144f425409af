#pragma once

#include "app/review/services.h"

#include <QTemporaryDir>
#include <QTest>

/// Ends a test file: makes its class runnable under its name in lower case, without "Test".
#define PROOFDECK_TEST(Class) const bool registered##Class = proofdeck::registerTest<Class>(#Class);

/// Fails with the error's text unless `result` holds a value.
#define VERIFY_OK(result) QCOMPARE(proofdeck::errorText(result), QString())

/// Waits for what may be running under a sanitizer on a busy machine.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)

/// Fails with the whole of each text.
#define VERIFY_NONE(texts)                                                                                             \
    do {                                                                                                               \
        const QStringList found(texts);                                                                                \
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n').right(900)));                                            \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString searched = proofdeck::owned(text);                                                               \
        QVERIFY2(searched.contains(part), qPrintable(searched));                                                       \
    } while (false)

namespace proofdeck {

/// A text may be part of a temporary, which a reference would outlive.
[[nodiscard]] inline QString owned(const QString &text)
{
    return text;
}

void addTestClass(const char *className, QObject *(*make)());

template<typename Class>
QObject *makeTest()
{
    return new Class;
}

template<typename Class>
bool registerTest(const char *className) noexcept
{
    addTestClass(className, makeTest<Class>);
    return true;
}

/// Keeps the tests away from the user's desktop, keychain, proxy and tokens. Call it before making the application.
void isolateEnvironment();

/// Runs the class named by the first argument; the others go to Qt Test.
int runNamedTest();

template<typename T>
QString errorText(const Result<T> &result)
{
    return result ? QString() : result.error().text();
}

/// Runs the event loop until the task ends.
template<typename T>
Result<T> await(Task<T> task)
{
    std::optional<Result<T>> result;
    QEventLoop loop;
    whenDone(std::move(task), &loop, [&](const Result<T> &done) {
        result.emplace(done);
        loop.quit();
    });
    if (!result)
        loop.exec();
    return *result;
}

/// For steps that only prepare a test. Throws if the step failed.
template<typename T>
T must(const Result<T> &result)
{
    if (!result)
        throw std::runtime_error(result.error().text().toStdString());
    if constexpr (!std::is_void_v<T>)
        return *result;
}

/// Services whose files are under `home`, signed in to `server` unless `token` is empty. Retries do not wait.
[[nodiscard]] Services servicesUnder(const QString &home, const QUrl &server = {}, const QString &token = {});

/// "line 1\nline 2\n…"
[[nodiscard]] QString numberedLines(int first, int last);

[[nodiscard]] QString readFile(const QString &path);
void writeFile(const QString &path, const QByteArray &content);

} // namespace proofdeck
