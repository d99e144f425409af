#include "app/forge/gitea/giteaforge.h"
#include "app/forge/gitea/giteapaging.h"
#include "app/forge/rest/restjson.h"
#include "app/forge/rest/restpulls.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace proofdeck::gitea {

namespace {

Task<HttpReply> requestDiff(const RestApi &api, const TopicRef &ref, ByteSink sink)
{
    return api.send({"GET", api.url(pullRoute(ref) + ".diff"_L1), {}, std::move(sink)});
}

/// A background task moves the pull request's ref after a push, and the diff is made from it.
Task<QString> pollPullRef(RestApi api, QString route, QString awaited)
{
    constexpr int mostAttempts = 12;
    const NetworkPtr network = api.client().connection().network;
    for (int attempt = 1;; ++attempt) {
        const auto refs = co_await api.unpagedList(route);
        if (isMissing(refs))
            co_return QString();
        if (!refs)
            co_return failure(refs);
        const QString head = QJsonValue(refs->value(0))["object"_L1]["sha"_L1].toString();
        if (awaited.isEmpty() || head == awaited || attempt == mostAttempts)
            co_return head;
        if (const auto slept = co_await sleepFor(network, network->firstRetryDelay()); !slept)
            co_return failure(slept);
    }
}

/// A pull request's own list also has those who have answered. A request is a kind of review.
QStringList awaitedReviewers(QList<QJsonObject> reviews)
{
    std::ranges::sort(reviews, {}, idOf);
    QStringList names;
    for (const QJsonObject &review : std::as_const(reviews)) {
        const QString name = review["team"_L1].isObject() ? u'/' + review["team"_L1]["name"_L1].toString()
                                                          : readUser(review["user"_L1]).login;
        if (review["state"_L1] != "PENDING"_L1)
            names.removeAll(name);
        if (review["state"_L1] == "REQUEST_REVIEW"_L1)
            names.append(name);
    }
    return names;
}

/// A draft is a pull request whose title has a prefix. These two are the server's defaults.
QString titleFor(const Topic &topic, const PullEdit &edit)
{
    static const QRegularExpression prefix(uR"(\A(?:WIP:|\[WIP\])\s*)"_s, QRegularExpression::CaseInsensitiveOption);
    QString title = edit.title.value_or(topic.title);
    if (edit.isDraft == false)
        return title.remove(prefix);
    const bool isDraftAlready = title.contains(prefix) || (!edit.title && topic.pull->isDraft);
    return !isDraftAlready && edit.isDraft.value_or(topic.pull->isDraft) ? "WIP: "_L1 + title : title;
}

Task<> editGiteaPull(RestApi api, Topic topic, PullEdit edit)
{
    if (edit.title || edit.isDraft)
        edit.title = titleFor(topic, edit);
    // The server refuses the state that a pull request has already.
    if (edit.isOpen == (topic.state == Topic::State::Open))
        edit.isOpen.reset();
    QJsonObject more;
    if (!edit.addAssignees.isEmpty() || !edit.removeAssignees.isEmpty()) {
        QStringList assignees = topic.pull->assignees;
        const QStringList named = edit.addAssignees + edit.removeAssignees;
        assignees.removeIf([&](const QString &login) { return named.contains(login, Qt::CaseInsensitive); });
        more.insert(u"assignees"_s, QJsonArray::fromStringList(assignees + edit.addAssignees));
    }
    if (const auto edited = co_await editPullFields(api, topic.ref, edit, more); !edited)
        co_return edited;
    co_return co_await editReviewers(api, topic.ref, edit);
}

class GiteaPulls final : public RestPulls
{
public:
    explicit GiteaPulls(const Backend &backend) : RestPulls(backend.api, {}) {}

    Task<QList<Commit>> commits(const TopicRef &ref) const override
    {
        return mapped(
            readEach(api().pagedList(pullRoute(ref) + "/commits?verification=false&files=false"_L1), readCommit),
            [](const QList<Commit> &newestFirst) { return QList<Commit>(newestFirst.rbegin(), newestFirst.rend()); });
    }

    Task<QStringList> requestedReviewers(const TopicRef &ref) const override
    {
        return mapped(fetchCountedRows(api(), pullRoute(ref) + "/reviews"_L1), awaitedReviewers);
    }

    Task<> edit(const Topic &topic, const PullEdit &edit) const override { return editGiteaPull(api(), topic, edit); }

    Task<int> diff(const TopicRef &ref, ByteSink sink) const override
    {
        return mapped(requestDiff(api(), ref, std::move(sink)), [](const HttpReply &) { return 0; });
    }

    Task<> plainDiff(const TopicRef &ref, ByteSink sink) const override
    {
        return withoutValue(requestDiff(api(), ref, std::move(sink)));
    }

    Task<QString> diffHead(const TopicRef &ref, const QString &awaited) const override
    {
        return pollPullRef(api(), repoRoute(ref.repo) + "/git/"_L1 + gitRef(ref), awaited);
    }
};

} // namespace

std::unique_ptr<PullsApi> createPulls(const Backend &backend)
{
    return std::make_unique<GiteaPulls>(backend);
}

} // namespace proofdeck::gitea
