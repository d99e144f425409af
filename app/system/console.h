#pragma once

#include <QJsonDocument>
#include <QString>

/// All output goes through here, so that other people's text cannot steer the terminal: control characters and
/// bidirectional overrides are printed by name.
namespace proofdeck::console {

/// A line on standard output.
void print(const QString &text = {});
/// Each line of `text` after `prefix`.
void printIndented(const QString &prefix, const QString &text);
/// Byte for byte into a pipe or a file. Only a terminal gets hidden characters by name.
void printExactly(const QString &text);
void printJson(const QJsonDocument &json);
/// A line on standard error.
void warn(const QString &text);
void warnJson(const QJsonDocument &json);

[[nodiscard]] bool isInteractive();
/// Shows `prompt` if a person is typing, and reads a line from standard input.
[[nodiscard]] QString ask(const QString &prompt, bool secret);
/// Shows `question` also to a script, and gives the first letter of the answer in lower case.
[[nodiscard]] QString choose(const QString &question);
/// No answer means no.
[[nodiscard]] bool confirm(const QString &question);

} // namespace proofdeck::console
