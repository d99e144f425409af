#pragma once

#include "models/domain/result.h"
#include "models/domain/text.h"

#include <optional>

namespace proofdeck {

[[nodiscard]] inline std::unexpected<Error> unknownStoredName(const QString &name)
{
    return failure(Error::Kind::Storage, Tr::tr("A stored record has the unknown value “%1”.").arg(name),
                   Tr::tr("If a newer Proofdeck wrote it, use that one."));
}

/// The reverse of `nameIn`, for what was stored. A name that is not listed is an error.
template<typename Enum, size_t Count>
[[nodiscard]] Result<Enum> valueNamed(const std::array<QLatin1StringView, Count> &names, const QString &name)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        return unknownStoredName(name);
    return static_cast<Enum>(found - names.begin());
}

/// Reads the names of one stored record, so that the record can be built in one expression and checked afterwards.
class NameReader
{
public:
    template<typename Enum, size_t Count>
    [[nodiscard]] Enum read(const std::array<QLatin1StringView, Count> &names, const QString &name)
    {
        const auto value = valueNamed<Enum>(names, name);
        return value ? *value : reject<Enum>(name);
    }

    template<typename Enum>
    [[nodiscard]] Enum read(std::optional<Enum> (*parse)(const QString &), const QString &name)
    {
        const auto value = parse(name);
        return value ? *value : reject<Enum>(name);
    }

    /// `record`, unless a name was unknown.
    template<typename T>
    [[nodiscard]] Result<T> checked(T record) const
    {
        return m_unknown ? unknownStoredName(*m_unknown) : Result<T>(std::move(record));
    }

private:
    template<typename Enum>
    Enum reject(const QString &name)
    {
        m_unknown = m_unknown.value_or(name);
        return {};
    }

    std::optional<QString> m_unknown;
};

} // namespace proofdeck
