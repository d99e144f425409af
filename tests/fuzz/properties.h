#pragma once

#include <QByteArray>
#include <QString>

namespace proofdeck {

/// Gives any bytes to one of our parsers, and names the promise that it broke. Empty if it kept them all.
using ParserCheck = QString (*)(const QByteArray &);

/// `parser` is the name of a folder in `samples`. Null for any other. Markdown needs a QGuiApplication.
[[nodiscard]] ParserCheck checkOf(const QString &parser);

} // namespace proofdeck
