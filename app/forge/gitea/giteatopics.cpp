#include "app/forge/gitea/giteaforge.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/resttopics.h"

namespace proofdeck::gitea {

namespace {

class GiteaTopics final : public RestTopics
{
public:
    explicit GiteaTopics(const Backend &backend) : RestTopics(backend.api, backend.capabilities) {}

    Task<Topic> topic(const TopicRef &ref) const override
    {
        return mapped(topicJson(ref), [ref](const QJsonObject &json) { return readTopic(json, ref); });
    }

protected:
    QJsonValue labelKey(const Label &label) const override { return label.id; }
};

} // namespace

std::unique_ptr<TopicsApi> createTopics(const Backend &backend)
{
    return std::make_unique<GiteaTopics>(backend);
}

} // namespace proofdeck::gitea
