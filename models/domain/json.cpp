#include "models/domain/json.h"

namespace proofdeck {

QJsonObject withTopicRef(const TopicRef &ref, QJsonObject json)
{
    json.insert(u"server"_s, ref.repo.server.toString());
    json.insert(u"repository"_s, ref.repo.fullName());
    json.insert(u"number"_s, ref.number);
    return json;
}

TopicRef readTopicRef(const QJsonObject &json)
{
    const QString repository = json["repository"_L1].toString();
    return {{QUrl(json["server"_L1].toString()), repository.section(u'/', 0, 0), repository.section(u'/', 1)},
            json["number"_L1].toInt()};
}

QJsonObject anchorJson(const LineAnchor &anchor)
{
    return {{u"commit"_s, anchor.commit},
            {u"path"_s, anchor.range.path},
            {u"side"_s, sideName(anchor.range.side)},
            {u"first"_s, anchor.range.first},
            {u"last"_s, anchor.range.last},
            {u"excerpt"_s, QJsonArray::fromStringList(anchor.excerpt)}};
}

std::optional<LineAnchor> readAnchorJson(const QJsonValue &json)
{
    const auto side = parseSide(json["side"_L1].toString());
    if (!side)
        return std::nullopt;
    return LineAnchor{json["commit"_L1].toString(),
                      {json["path"_L1].toString(), *side, json["first"_L1].toInt(), json["last"_L1].toInt()},
                      json["excerpt"_L1].toVariant().toStringList()};
}

} // namespace proofdeck
