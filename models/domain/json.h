#pragma once

#include "models/domain/anchor.h"
#include "models/domain/target.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

template<typename Items, typename Convert>
[[nodiscard]] QJsonArray jsonList(const Items &items, Convert convert)
{
    QJsonArray array;
    for (const auto &item : items)
        array.append(std::invoke(convert, item));
    return array;
}

template<typename Convert>
[[nodiscard]] auto readJsonList(const QJsonValue &array, Convert convert)
{
    QList<std::invoke_result_t<Convert, QJsonValue>> items;
    for (const auto &item : array.toArray())
        items.append(convert(item));
    return items;
}

/// `json` with the keys `server`, `repository` and `number`.
[[nodiscard]] QJsonObject withTopicRef(const TopicRef &ref, QJsonObject json);
[[nodiscard]] TopicRef readTopicRef(const QJsonObject &json);

[[nodiscard]] QJsonObject anchorJson(const LineAnchor &anchor);
/// Absent if it names no side.
[[nodiscard]] std::optional<LineAnchor> readAnchorJson(const QJsonValue &json);

} // namespace proofdeck
