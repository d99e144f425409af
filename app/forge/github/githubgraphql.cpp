#include "app/forge/github/githubgraphql.h"

#include "app/forge/rest/routes.h"

#include <QJsonDocument>

namespace proofdeck::github {
namespace {

/// Gives its `data`. GraphQL reports a failure with status 200.
Task<QJsonValue> sendGraphQl(RestApi api, QString query, QJsonObject variables)
{
    // It lies beside Enterprise Server's `/api/v3`, and under the hosted API's root.
    const QUrl url(api.url(u"/graphql"_s).toString().replace("/api/v3/graphql"_L1, "/api/graphql"_L1));
    const QByteArray body =
        QJsonDocument({{u"query"_s, query}, {u"variables"_s, variables}}).toJson(QJsonDocument::Compact);
    const auto reply =
        co_await api.object({.method = "POST", .url = url, .body = body, .isQuery = query.startsWith("query"_L1)});
    if (!reply)
        co_return failure(reply);
    const QJsonValue error = reply->value("errors"_L1)[0];
    if (error.isUndefined())
        co_return reply->value("data"_L1);
    co_return failure(
        error["type"_L1] == "FORBIDDEN"_L1 ? Error::Kind::Forbidden : Error::Kind::Refused,
        Tr::tr("%1 refused: “%2”.")
            .arg(serverName(api.client().server()), error["message"_L1].toString().simplified().left(300)));
}

} // namespace

Task<QHash<qint64, ThreadState>> fetchThreadStates(RestApi api, TopicRef ref)
{
    const QString query = uR"(query($owner: String!, $name: String!, $number: Int!, $after: String) {
        repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
            pageInfo { hasNextPage endCursor }
            nodes { id isResolved resolvedBy { login } comments(first: 1) { nodes { fullDatabaseId } } } } } } })"_s;
    QJsonObject variables{{u"owner"_s, ref.repo.owner}, {u"name"_s, ref.repo.name}, {u"number"_s, ref.number}};
    QHash<qint64, ThreadState> states;
    for (;;) {
        const auto data = co_await sendGraphQl(api.about(ref.repo), query, variables);
        if (!data)
            co_return failure(data);
        const QJsonValue threads = (*data)["repository"_L1]["pullRequest"_L1]["reviewThreads"_L1];
        for (const QJsonObject &thread : objectsIn(threads["nodes"_L1])) {
            // Only a person can be named as the resolver.
            const QString resolver = thread["resolvedBy"_L1]["login"_L1].toString(Tr::tr("an app"));
            states.insert(thread["comments"_L1]["nodes"_L1][0]["fullDatabaseId"_L1].toString().toLongLong(),
                          {thread["id"_L1].toString(), thread["isResolved"_L1].toBool() ? resolver : QString()});
        }
        const QJsonValue cursor = threads["pageInfo"_L1]["endCursor"_L1];
        if (!threads["pageInfo"_L1]["hasNextPage"_L1].toBool() || variables.value("after"_L1) == cursor)
            co_return states;
        variables.insert(u"after"_s, cursor);
    }
}

Task<> setThreadResolved(RestApi api, TopicRef ref, qint64 firstComment, bool isResolved)
{
    const auto states = co_await fetchThreadStates(api, ref);
    if (!states)
        co_return failure(states);
    if (!states->contains(firstComment))
        co_return failure(Error::Kind::NotFound, Tr::tr("The thread is gone."), Tr::tr("Refresh to see."));
    const ThreadState state = states->value(firstComment);
    if (state.resolver.isEmpty() != isResolved)
        co_return Result<>();
    const QString mutation =
        u"mutation($id: ID!) { %1ReviewThread(input: {threadId: $id}) { thread { isResolved } } }"_s;
    co_return co_await withoutValue(sendGraphQl(
        api.about(ref.repo), mutation.arg(isResolved ? "resolve"_L1 : "unresolve"_L1), {{u"id"_s, state.node}}));
}

Task<> addFileThread(RestApi api, RepoRef repo, QString review, QString path, QString body)
{
    const QString mutation = uR"(mutation($review: ID!, $path: String!, $body: String!) {
        addPullRequestReviewThread(input: {pullRequestReviewId: $review, path: $path, body: $body, subjectType: FILE}) {
            thread { id } } })"_s;
    const QJsonObject variables{{u"review"_s, review}, {u"path"_s, path}, {u"body"_s, body}};
    const auto data = co_await sendGraphQl(api.about(repo), mutation, variables);
    if (!data)
        co_return failure(data);
    if (!(*data)["addPullRequestReviewThread"_L1]["thread"_L1].isObject())
        co_return failure(Error::Kind::Refused, Tr::tr("GitHub did not take the comment on %1.").arg(path));
    co_return Result<>();
}

Task<> setPullDraft(RestApi api, TopicRef ref, bool isDraft)
{
    const auto pull = co_await api.object(pullRoute(ref));
    if (!pull)
        co_return failure(pull);
    const QString mutation =
        u"mutation($id: ID!) { %1(input: {pullRequestId: $id}) { pullRequest { isDraft } } }"_s.arg(
            isDraft ? "convertPullRequestToDraft"_L1 : "markPullRequestReadyForReview"_L1);
    co_return co_await withoutValue(sendGraphQl(api.about(ref.repo), mutation, {{u"id"_s, pull->value("node_id"_L1)}}));
}

Task<QString> fetchViewerLogin(RestApi api)
{
    return mapped(sendGraphQl(std::move(api), u"query { viewer { login } }"_s, {}),
                  [](const QJsonValue &data) { return data["viewer"_L1]["login"_L1].toString(); });
}

} // namespace proofdeck::github
