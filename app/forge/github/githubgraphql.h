#pragma once

#include "app/forge/rest/restapi.h"

/// What GitHub offers only through GraphQL, which takes a token.
namespace proofdeck::github {

struct ThreadState
{
    QString node;
    /// Empty while it is open.
    QString resolver;
};

/// By the id of each thread's first comment.
Task<QHash<qint64, ThreadState>> fetchThreadStates(RestApi api, TopicRef ref);
Task<> setThreadResolved(RestApi api, TopicRef ref, qint64 firstComment, bool isResolved);
/// Adds a comment on a whole file to the pending review with that node id.
Task<> addFileThread(RestApi api, RepoRef repo, QString review, QString path, QString body);
Task<> setPullDraft(RestApi api, TopicRef ref, bool isDraft);

/// Also for a token that `/user` refuses, such as a workflow's.
Task<QString> fetchViewerLogin(RestApi api);

} // namespace proofdeck::github
