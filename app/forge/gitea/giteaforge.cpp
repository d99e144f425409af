#include "app/forge/gitea/giteaforge.h"

#include "app/forge/gitea/giteaaccess.h"
#include "app/forge/gitea/giteadiscussion.h"
#include "app/forge/gitea/giteajson.h"

namespace proofdeck {

namespace {

constexpr qsizetype largestConfig = qsizetype(1) << 20;
constexpr qsizetype largestImage = qsizetype(32) << 20;

template<typename T>
bool isMissing(const Result<T> &result)
{
    return !result && result.error().kind == Error::Kind::NotFound;
}

template<typename Read>
Task<QList<std::invoke_result_t<Read, QJsonObject>>> readEach(Task<QList<QJsonObject>> task, Read read)
{
    const auto rows = co_await task;
    if (!rows)
        co_return failure(rows);
    QList<std::invoke_result_t<Read, QJsonObject>> values;
    for (const QJsonObject &row : *rows)
        values.append(read(row));
    co_return values;
}

Task<QByteArray> bodyOf(Task<HttpReply> task)
{
    const auto reply = co_await task;
    if (!reply)
        co_return failure(reply);
    co_return reply->body;
}

Task<Topic> fetchTopic(GiteaApi api, TopicRef ref)
{
    auto json = co_await api.object(pullRoute(ref));
    if (isMissing(json))
        json = co_await api.object(issueRoute(ref));
    if (isMissing(json) || (json && !json->contains("number"_L1)))
        co_return std::unexpected(co_await gitea::explainMissingTopic(api, ref));
    if (!json)
        co_return failure(json);
    co_return gitea::readTopic(*json, ref);
}

Task<QList<Commit>> fetchCommits(GiteaApi api, TopicRef ref)
{
    auto commits = co_await readEach(
        api.pagedList(pullRoute(ref) + "/commits?verification=false&files=false&stat=false"_L1), gitea::readCommit);
    if (commits)
        std::ranges::reverse(*commits);
    co_return commits;
}

Task<QList<Label>> fetchLabels(GiteaApi api, RepoRef repo)
{
    auto orgTask = readEach(api.pagedList("/orgs/"_L1 + encodedPath(repo.owner) + "/labels"_L1), gitea::readLabel);
    const auto own = co_await readEach(api.pagedList(repoRoute(repo) + "/labels"_L1), gitea::readLabel);
    const auto org = co_await orgTask;
    // A repository that a person owns has no organisation, and one may be closed to us. Only a fault is an error.
    if (!own || (!org && org.error().kind != Error::Kind::Unreachable && org.error().kind != Error::Kind::Server))
        co_return own;
    if (!org)
        co_return org;
    co_return *own + *org;
}

Task<qint64> postReview(GiteaApi api, TopicRef ref, OutgoingReview review)
{
    const auto stored = co_await api.write("POST", pullRoute(ref) + "/reviews"_L1, gitea::writeReview(review));
    if (!stored)
        co_return failure(stored);
    if (gitea::readVerdict(*stored) != review.verdict)
        co_return failure(
            Error::Kind::Server,
            Tr::tr("%1 stored the review as “%2” and not as %3.")
                .arg(serverName(ref.repo.server), stored->value("state"_L1).toString(), verdictName(review.verdict)));
    co_return gitea::idOf(*stored);
}

Task<qint64> postIssueComment(GiteaApi api, TopicRef ref, QString body)
{
    const auto stored = co_await api.write("POST", issueRoute(ref) + "/comments"_L1, {{u"body"_s, body}});
    if (!stored)
        co_return failure(stored);
    co_return gitea::idOf(*stored);
}

Task<Topic> postIssue(GiteaApi api, RepoRef repo, QJsonObject issue)
{
    const auto stored = co_await api.write("POST", repoRoute(repo) + "/issues"_L1, issue);
    if (!stored)
        co_return failure(stored);
    co_return gitea::readListedTopic(*stored, repo).topic;
}

Task<GitRemote> remoteAt(QUrl url, QString token)
{
    co_return GitRemote{url, token};
}

Task<> deleteAt(GiteaApi api, QString route)
{
    const auto deleted = co_await api.write("DELETE", route);
    if (!deleted && !isMissing(deleted))
        co_return failure(deleted);
    co_return Result<>();
}

QString commentRoute(const TopicRef &ref, const Comment &comment)
{
    return repoRoute(ref.repo) + u"/issues/comments/%1"_s.arg(comment.id);
}

} // namespace

TokenGuide GiteaForge::tokenGuide() const
{
    return {QUrl(m_api.client().server().toString() + "/user/settings/applications"_L1), gitea::neededScopes()};
}

QUrl GiteaForge::permalink(const RepoRef &repo, const QString &commit, const LineRange &range) const
{
    const QString lines = range.count() == 1 ? u"L%1"_s.arg(range.last) : u"L%1-L%2"_s.arg(range.first).arg(range.last);
    // A file that Gitea renders has line anchors only in its source view.
    const QString query = range.path.endsWith(".md"_L1, Qt::CaseInsensitive) ? u"?display=source"_s : QString();
    return QUrl(repo.webUrl().toString(QUrl::FullyEncoded) + "/src/commit/"_L1 + commit + u'/' + encodedPath(range.path)
                + query + u'#' + lines);
}

Task<User> GiteaForge::viewer()
{
    return gitea::fetchViewer(m_api);
}

Task<User> GiteaForge::checkToken()
{
    return gitea::checkToken(m_api);
}

Task<User> GiteaForge::committer()
{
    return gitea::fetchCommitter(m_api);
}

Task<bool> GiteaForge::hasWriteAccess(const RepoRef &repo, const QString &login)
{
    return gitea::hasWriteAccess(m_api, repo, login);
}

Task<GitRemote> GiteaForge::gitRemote(const RepoRef &repo)
{
    return remoteAt(QUrl(repo.webUrl().toString(QUrl::FullyEncoded) + ".git"_L1), m_api.client().token());
}

Task<QList<ListedTopic>> GiteaForge::topics(const RepoRef &repo, const TopicQuery &query)
{
    const QString since = query.since.isValid() ? "&since="_L1 + query.since.toUTC().toString(Qt::ISODate) : QString();
    return readEach(
        m_api.pagedList(repoRoute(repo) + "/issues?state="_L1 + (query.onlyOpen ? "open"_L1 : "all"_L1) + since),
        [repo](const QJsonObject &row) { return gitea::readListedTopic(row, repo); });
}

Task<QList<ListedTopic>> GiteaForge::searchTopics(const RepoRef &repo, const QString &words, int most)
{
    const QString query =
        u"/issues?state=all&page=1&limit=%1&q="_s.arg(most) + QString::fromLatin1(QUrl::toPercentEncoding(words));
    return readEach(m_api.wholeList(repoRoute(repo) + query),
                    [repo](const QJsonObject &row) { return gitea::readListedTopic(row, repo); });
}

Task<Topic> GiteaForge::topic(const TopicRef &ref)
{
    return fetchTopic(m_api, ref);
}

Task<Discussion> GiteaForge::discussion(const Topic &topic, const User &viewer)
{
    return gitea::fetchDiscussion(m_api, topic, viewer);
}

Task<QList<Check>> GiteaForge::checks(const RepoRef &repo, const QString &commit)
{
    return readEach(m_api.pagedList(repoRoute(repo) + "/commits/"_L1 + commit + "/status"_L1, u"statuses"_s),
                    [server = repo.server](const QJsonObject &row) { return gitea::readCheck(row, server); });
}

Task<QList<Commit>> GiteaForge::commits(const TopicRef &ref)
{
    return fetchCommits(m_api, ref);
}

Task<QList<Label>> GiteaForge::labels(const RepoRef &repo)
{
    return fetchLabels(m_api, repo);
}

Task<> GiteaForge::diff(const TopicRef &ref, ByteSink sink)
{
    return withoutValue(m_api.send({"GET", m_api.url(pullRoute(ref) + ".diff"_L1), {}, std::move(sink)}));
}

Task<QByteArray> GiteaForge::file(const RepoRef &repo, const QString &commit, const QString &path)
{
    return bodyOf(
        m_api.send({"GET", m_api.url(repoRoute(repo) + "/raw/"_L1 + encodedPath(path) + "?ref="_L1 + commit)}));
}

Task<QByteArray> GiteaForge::defaultBranchFile(const RepoRef &repo, const QString &path)
{
    return bodyOf(m_api.send(
        {.method = "GET", .url = m_api.url(repoRoute(repo) + "/raw/"_L1 + encodedPath(path)), .limit = largestConfig}));
}

Task<QByteArray> GiteaForge::image(const QUrl &url)
{
    return bodyOf(m_api.send({.method = "GET", .url = url, .limit = largestImage}));
}

Task<qint64> GiteaForge::submitReview(const TopicRef &ref, const OutgoingReview &review)
{
    return postReview(m_api, ref, review);
}

Task<> GiteaForge::deletePendingReview(const TopicRef &ref, qint64 id)
{
    return deleteAt(m_api, pullRoute(ref) + u"/reviews/%1"_s.arg(id));
}

Task<Topic> GiteaForge::createIssue(const RepoRef &repo, const QString &title, const QString &body,
                                    const QList<Label> &labels)
{
    QJsonArray ids;
    for (const Label &label : labels)
        ids.append(label.id);
    return postIssue(m_api, repo, {{u"title"_s, title}, {u"body"_s, body}, {u"labels"_s, ids}});
}

Task<qint64> GiteaForge::postComment(const TopicRef &ref, const QString &body)
{
    return postIssueComment(m_api, ref, body);
}

Task<> GiteaForge::editComment(const TopicRef &ref, const Comment &comment, const QString &body)
{
    const QString route = comment.kind == Comment::Kind::OpeningPost ? issueRoute(ref) : commentRoute(ref, comment);
    return withoutValue(m_api.write("PATCH", route, {{u"body"_s, body}}));
}

Task<> GiteaForge::setLabel(const TopicRef &ref, const Label &label, bool isApplied)
{
    const QString route = issueRoute(ref) + "/labels"_L1;
    if (isApplied)
        return withoutValue(m_api.write("POST", route, {{u"labels"_s, QJsonArray{label.id}}}));
    return withoutValue(m_api.write("DELETE", route + u'/' + QString::number(label.id)));
}

Task<> GiteaForge::deleteComment(const TopicRef &ref, const Comment &comment)
{
    return deleteAt(m_api, commentRoute(ref, comment));
}

} // namespace proofdeck
