#pragma once

#include <QString>

namespace proofdeck {

/// Throws a `YAML::Exception`, with the line, for text that is not one YAML document within the limits of `readYaml`.
/// Its lines end in line feeds.
void checkYamlSyntax(const QString &text);

} // namespace proofdeck
