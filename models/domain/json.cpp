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

} // namespace proofdeck
