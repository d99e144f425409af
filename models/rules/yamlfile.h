#pragma once

#include "models/domain/result.h"

#include <QStringList>

#include <yaml-cpp/yaml.h>

#include <chrono>
#include <functional>

namespace proofdeck {

/// A value in a YAML file, or the absence of one. A reader throws, with the line, for a value of the wrong shape.
class YamlValue
{
public:
    explicit YamlValue(std::optional<YAML::Node> node = {}, QString name = {})
        : m_node(std::move(node))
        , m_name(std::move(name))
    {
    }

    /// Itself, once it is known to have no other keys than `known`, and none twice. At the top of the file, a key
    /// of any name may hold a value that aliases refer to.
    [[nodiscard]] YamlValue withKeys(const QStringList &known) const;
    /// A key of a mapping, also one merged in with `<<`. An absent or empty section has none.
    [[nodiscard]] YamlValue operator[](const char *key) const;

    /// Its key is there, even if nothing follows it.
    [[nodiscard]] bool isGiven() const { return m_node.has_value(); }
    [[nodiscard]] bool isSingleValue() const { return m_node && m_node->IsScalar(); }
    /// Itself, or nothing if it is a single value, as in `review: false`.
    [[nodiscard]] YamlValue section() const { return isSingleValue() ? YamlValue({}, m_name) : *this; }
    /// Any scalar, trimmed, so that a number can be a name. `fallback` if it is absent or empty.
    [[nodiscard]] QString text(const QString &fallback = {}) const;
    [[nodiscard]] int positiveNumber(int fallback) const;
    /// “90s”, “15m”, “2h”; a bare number counts seconds.
    [[nodiscard]] std::chrono::seconds duration(std::chrono::seconds fallback) const;
    /// False if it is absent.
    [[nodiscard]] bool flag(bool fallback = false) const;
    /// Which of `options` it is, in any letter case. The first if it is absent.
    [[nodiscard]] qsizetype choice(const QStringList &options) const;
    /// A command: a list as it stands, or a single value split at spaces outside quotes.
    [[nodiscard]] QStringList words() const;
    /// The keys of a mapping with their values.
    [[nodiscard]] std::vector<std::pair<QString, YamlValue>> entries() const;
    /// A single value counts as a list of one.
    [[nodiscard]] std::vector<YamlValue> items() const;
    [[nodiscard]] QStringList texts() const;

    [[noreturn]] void reject(const QString &expected) const;

private:
    [[nodiscard]] bool isEmpty() const { return !m_node || m_node->IsNull(); }

    [[nodiscard]] QString nameOf(const QString &key) const { return m_name.isEmpty() ? key : m_name + u'.' + key; }
    void rejectRepeatedKeys() const;
    /// Whether `target` is among the values below it, which for another part of the file means an alias.
    [[nodiscard]] bool refersTo(const YAML::Node &target) const;

    std::optional<YAML::Node> m_node;
    QString m_name;
};

/// Parses a file as a person saved it, and hands `read` its root. Fails, with the line, for bad syntax, for a space
/// that only looks like one, for a second document, for what `read` rejects, and for more than 64 KiB, 32 levels of
/// nesting or 20,000 values once aliases are expanded.
Result<> readYaml(const QByteArray &saved, const std::function<void(const YamlValue &)> &read);

} // namespace proofdeck
