#include "tests/fuzz/properties.h"

#include <QGuiApplication>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static int argumentCount = 0;
    // Qt cannot be shut down among the destructors of statics.
    [[maybe_unused]] static const auto *const application = new QGuiApplication(argumentCount, nullptr);
    static const proofdeck::ParserCheck check = proofdeck::checkOf(qEnvironmentVariable("PARSER"));
    if (!check)
        qFatal("PARSER must name a folder in tests/fuzz/samples");
    if (const QString broken = check(QByteArray(data, static_cast<qsizetype>(size))); !broken.isEmpty())
        qFatal("%s", qPrintable(broken));
    return 0;
}
