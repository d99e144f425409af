#include "app/forge/gitea/giteaforge.h"

#include "app/forge/gitea/giteaaccess.h"
#include "app/forge/gitea/giteadiscussion.h"
#include "app/forge/gitea/giteajson.h"
#include "app/forge/gitea/giteathreads.h"

namespace proofdeck {

namespace {

/// A setting of the server, which no route tells.
constexpr int usualLongestRange = 50;

Task<QList<Label>> fetchLabels(RestApi api, RepoRef repo)
{
    auto orgTask = readEach(api.pagedList("/orgs/"_L1 + encodedPath(repo.owner) + "/labels"_L1), readLabel);
    const auto own = co_await readEach(api.pagedList(repoRoute(repo) + "/labels"_L1), readLabel);
    const auto org = co_await orgTask;
    // A repository that a person owns has no organisation, and one may be closed to us. Only a fault is an error.
    if (!own || (!org && org.error().isDenial() && org.error().kind != Error::Kind::Refused))
        co_return own;
    if (!org)
        co_return org;
    co_return *own + *org;
}

/// A background task moves this ref after a push, and the diff is made from it.
Task<QString> fetchPullRef(RestApi api, TopicRef ref, QString awaited)
{
    constexpr int mostLooks = 12;
    const NetworkPtr network = api.client().connection().network;
    for (int look = 1;; ++look) {
        const auto refs = co_await api.unpagedList(repoRoute(ref.repo) + u"/git/refs/pull/%1/head"_s.arg(ref.number));
        if (!refs)
            co_return isMissing(refs) ? Result<QString>() : failure(refs);
        const QString head = QJsonValue(refs->value(0))["object"_L1]["sha"_L1].toString();
        if (awaited.isEmpty() || head == awaited || look == mostLooks)
            co_return head;
        if (const auto slept = co_await sleepFor(network, network->firstRetryDelay()); !slept)
            co_return failure(slept);
    }
}

Task<qint64> postReview(RestApi api, TopicRef ref, Verdict verdict, QJsonObject review)
{
    const auto stored = co_await api.write("POST", pullRoute(ref) + "/reviews"_L1, review);
    if (!stored)
        co_return failure(stored);
    co_return gitea::readVerdict(*stored) == verdict ? Result<qint64>(idOf(*stored))
                                                     : storedOtherwise(ref, *stored, verdict);
}

} // namespace

GiteaForge::GiteaForge(const Connection &connection, const ServerProfile &profile)
    : RestForge({std::make_shared<HttpClient>(connection), QUrl(connection.server.toString() + "/api/v1"_L1),
                 RestApi::Paging::Counted},
                profile)
{
}

Capabilities GiteaForge::capabilities() const
{
    return {.longestRange = gitea::takesRanges(profile()) ? usualLongestRange : 1,
            .repliesToThreads = profile().hasRepliesRoute || profile().kind == ServerProfile::Kind::Forgejo,
            .resolvesThreads = profile().hasResolveRoute,
            .deletesReviews = true,
            .anchorsToReviewedCommit = gitea::tracesLines(profile())};
}

TokenGuide GiteaForge::tokenGuide() const
{
    return {QUrl(api().client().server().toString() + "/user/settings/applications"_L1),
            Tr::tr("Settings › Applications"), gitea::neededScopes()};
}

Task<User> GiteaForge::viewer()
{
    return gitea::fetchViewer(api());
}

Task<User> GiteaForge::checkToken()
{
    return gitea::checkToken(api());
}

Task<User> GiteaForge::committer()
{
    return gitea::fetchCommitter(api());
}

Task<bool> GiteaForge::hasWriteAccess(const RepoRef &repo, const QString &login)
{
    return gitea::hasWriteAccess(api(), repo, login);
}

Task<QList<ListedTopic>> GiteaForge::searchTopics(const RepoRef &repo, const QString &words, int most)
{
    const QString route = repoRoute(repo) + "/issues?state=all&q="_L1 + encodedValue(words);
    return mapped(readEach(api().pagedList(route, {}, most),
                           [repo](const QJsonObject &row) { return readListedTopic(row, repo); }),
                  [most](const QList<ListedTopic> &found) { return found.mid(0, most); });
}

Task<QList<ListedTopic>> GiteaForge::searchPulls(const PullSearch &search)
{
    const QString byAuthor =
        profile().kind == ServerProfile::Kind::Gitea ? "&created_by="_L1 + encodedValue(search.author) : QString();
    const std::array<QString, 4> queries{u"review_requested=true"_s, u"reviewed=true"_s, u"created=true"_s,
                                         "owner="_L1 + encodedValue(search.owner) + byAuthor};
    return mapped(
        searchResults("/repos/issues/search?type=pulls&state=open&"_L1 + queries[static_cast<size_t>(search.kind)]),
        [search](QList<ListedTopic> found) {
            // Gitea 1.25 ignores `created_by`, and Forgejo has none.
            found.removeIf([&](const ListedTopic &row) {
                return search.kind == PullSearch::Kind::ByAuthor && !row.topic.author.is(search.author);
            });
            return found;
        });
}

Task<Topic> GiteaForge::topic(const TopicRef &ref)
{
    return mapped(topicJson(ref), [ref](const QJsonObject &json) { return readTopic(json, ref); });
}

Task<Discussion> GiteaForge::discussion(const Topic &topic, const User &viewer)
{
    return gitea::fetchDiscussion(api(), topic, viewer, gitea::tracesLines(profile()));
}

Task<QList<Reaction>> GiteaForge::reactions(const TopicRef &ref, const Comment &comment)
{
    return readEach(mapped(api().countedList(issueCommentRoute(ref, comment) + "/reactions"_L1), &CountedList::rows),
                    readReaction);
}

Task<QList<Check>> GiteaForge::checks(const RepoRef &repo, const QString &commit)
{
    return readEach(api().pagedList(repoRoute(repo) + "/commits/"_L1 + commit + "/status"_L1, u"statuses"_s),
                    [server = repo.server](const QJsonObject &row) { return readStatus(row, "status"_L1, server); });
}

Task<QList<Commit>> GiteaForge::commits(const TopicRef &ref)
{
    return mapped(
        readEach(api().pagedList(pullRoute(ref) + "/commits?verification=false&files=false"_L1), readCommit),
        [](const QList<Commit> &newestFirst) { return QList<Commit>(newestFirst.rbegin(), newestFirst.rend()); });
}

Task<QList<Label>> GiteaForge::labels(const RepoRef &repo)
{
    return fetchLabels(api(), repo);
}

Task<int> GiteaForge::diff(const TopicRef &ref, ByteSink sink)
{
    return mapped(api().send({"GET", api().url(pullRoute(ref) + ".diff"_L1), {}, std::move(sink)}),
                  [](const HttpReply &) { return 0; });
}

Task<QString> GiteaForge::diffHead(const TopicRef &ref, const QString &awaited)
{
    return fetchPullRef(api(), ref, awaited);
}

Task<QByteArray> GiteaForge::file(const RepoRef &repo, const QString &commit, const QString &path)
{
    return lastingBytes({"GET", api().url(repoRoute(repo) + "/raw/"_L1 + encodedPath(path) + "?ref="_L1 + commit)});
}

Task<QByteArray> GiteaForge::defaultBranchFile(const RepoRef &repo, const QString &path)
{
    return bytes(
        {.method = "GET", .url = api().url(repoRoute(repo) + "/raw/"_L1 + encodedPath(path)), .limit = largestConfig});
}

Task<qint64> GiteaForge::submitReview(const TopicRef &ref, const OutgoingReview &review)
{
    return postReview(api(), ref, review.verdict, gitea::writeReview(review, gitea::tracesLines(profile())));
}

Task<qint64> GiteaForge::reply(const TopicRef &ref, const Thread &thread, const QString &body)
{
    return gitea::postReply(api(), profile(), ref, thread, body);
}

Task<> GiteaForge::setResolved(const TopicRef &ref, const Thread &thread, bool isResolved)
{
    return gitea::setResolved(api(), ref, thread, isResolved);
}

Task<Topic> GiteaForge::createIssue(const RepoRef &repo, const QString &title, const QString &body,
                                    const QList<Label> &labels)
{
    QJsonArray ids;
    for (const Label &label : labels)
        ids.append(label.id);
    return postIssue(repo, title, body, ids);
}

Task<> GiteaForge::editComment(const TopicRef &ref, const Comment &comment, const QString &body)
{
    return patchBody(issueCommentRoute(ref, comment), body);
}

Task<> GiteaForge::setLabel(const TopicRef &ref, const Label &label, bool isApplied)
{
    const QString route = issueRoute(ref) + "/labels"_L1;
    if (isApplied)
        return withoutValue(api().write("POST", route, {{u"labels"_s, QJsonArray{label.id}}}));
    return withoutValue(api().write("DELETE", route + u'/' + QString::number(label.id)));
}

Task<> GiteaForge::setReaction(const TopicRef &ref, const Comment &comment, const QString &content, bool isSet)
{
    return withoutValue(api().write(isSet ? "POST" : "DELETE", issueCommentRoute(ref, comment) + "/reactions"_L1,
                                    {{u"content"_s, content}}));
}

Task<bool> GiteaForge::addReaction(const TopicRef &ref, const Comment &comment, const QString &content)
{
    return api().create(issueCommentRoute(ref, comment) + "/reactions"_L1, {{u"content"_s, content}});
}

Task<> GiteaForge::deleteComment(const TopicRef &ref, const Comment &comment)
{
    // For a comment on a line, Forgejo answers Gitea's route with 204 and deletes nothing, as Gitea itself did until
    // 2025.
    const bool hasOwnRoute = profile().kind == ServerProfile::Kind::Forgejo && comment.kind == Comment::Kind::Inline;
    return api().removeAndCheck(hasOwnRoute ? gitea::reviewCommentRoute(ref, comment)
                                            : issueCommentRoute(ref, comment));
}

} // namespace proofdeck
