#pragma once

#include "models/domain/text.h"

#include <QMap>
#include <QStringList>

namespace proofdeck {

/// The tokens and keys that must not leave. Each is recognised as it is, in Base64 and in hexadecimal, and is reported
/// by a name such as “the variable ANTHROPIC_API_KEY”.
class Secrets
{
public:
    /// Fewer than 8 characters would match by chance, and are ignored.
    void add(const QString &name, const QString &secret);
    /// The value, if it or the variable's name looks like a key's; otherwise the keys within it.
    void addVariable(const QString &variable, const QString &value);
    /// The values of keys, tokens and passwords in a JSON, YAML, TOML or `.env` text.
    void addFrom(const QString &name, const QString &text);
    /// One that is known already keeps its name.
    void add(Secrets others);

    /// The names of those that `text` holds.
    [[nodiscard]] QStringList foundIn(QStringView text) const;
    /// With `[secret]` in place of each.
    [[nodiscard]] QString masked(QString text) const;
    [[nodiscard]] QByteArray masked(QByteArray bytes) const;

private:
    /// By each form of each secret.
    QMap<QString, QString> m_names;
};

} // namespace proofdeck
