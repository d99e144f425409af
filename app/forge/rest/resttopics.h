#pragma once

#include "app/forge/api/topicsapi.h"
#include "app/forge/rest/restapi.h"
#include "models/domain/capabilities.h"

namespace proofdeck {

/// What is the same on every forge.
class RestTopics : public TopicsApi
{
public:
    RestTopics(RestApi api, Capabilities capabilities) : m_api(std::move(api)), m_capabilities(std::move(capabilities))
    {
    }

    Task<QList<ListedTopic>> list(const RepoRef &repo, const TopicQuery &query) const override;
    Task<Topic> createIssue(const RepoRef &repo, const QString &title, const QString &body,
                            const QList<Label> &labels) const override;

protected:
    [[nodiscard]] const RestApi &api() const { return m_api; }
    /// A pull request's, or else an issue's. If it is neither, the error tells why.
    Task<QJsonObject> topicJson(const TopicRef &ref) const;
    /// What stands for a label in a request.
    [[nodiscard]] virtual QJsonValue labelKey(const Label &label) const = 0;

private:
    RestApi m_api;
    Capabilities m_capabilities;
};

} // namespace proofdeck
