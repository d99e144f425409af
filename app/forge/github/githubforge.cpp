#include "app/forge/github/githubforge.h"

#include "app/forge/github/githubaccess.h"
#include "app/forge/github/githubapp.h"
#include "app/forge/github/githubdiff.h"
#include "app/forge/github/githubdiscussion.h"
#include "app/forge/github/githubgraph.h"
#include "app/forge/github/githubjson.h"
#include "app/forge/github/githubpictures.h"

namespace proofdeck {

namespace {

constexpr const char *rawMediaType = "application/vnd.github.raw+json";

RestApi gitHubApi(const Connection &connection)
{
    const QUrl root = gitHubApiRoot(connection.server);
    HttpDialect dialect{.home = isHostedGitHub(connection.server) ? root : connection.server,
                        .headers = {{"Accept", "application/vnd.github+json"}, {"X-GitHub-Api-Version", "2022-11-28"}},
                        .picturePaths = github::attachmentPattern(),
                        .isPaced = true};
    if (isAppSecret(connection.secret))
        dialect.makeToken =
            std::bind_front(installationToken,
                            RestApi(std::make_shared<HttpClient>(connection, dialect), root, RestApi::Paging::Linked));
    return {std::make_shared<HttpClient>(connection, dialect), root, RestApi::Paging::Linked};
}

/// An issue does not hold its repository's id, and names another repository once it has been moved there by itself.
Task<Topic> withRepository(RestApi api, Topic issue)
{
    const auto repo = co_await api.object(repoRoute(issue.ref.repo));
    if (!repo)
        co_return failure(repo);
    issue.repoId = idOf(*repo);
    issue.currentRepo = {issue.ref.repo.server, readUser(repo->value("owner"_L1)).login,
                         repo->value("name"_L1).toString()};
    co_return issue;
}

Task<Topic> withMergeBase(RestApi api, TopicRef ref, Task<QJsonObject> fetching)
{
    const auto json = co_await fetching;
    if (!json)
        co_return failure(json);
    Topic topic = readTopic(*json, ref);
    if (!topic.pull)
        co_return co_await withRepository(api, topic);
    const QString range = json->value("base"_L1)["sha"_L1].toString() + "..."_L1 + topic.revision().head;
    const auto known = api.client().connection().network->shared<QString>("merge base "_L1 + range);
    if (known->isEmpty()) {
        // Only the first page lists the files, with all their patches.
        const auto comparison =
            co_await api.object(repoRoute(ref.repo) + "/compare/"_L1 + range + "?per_page=1&page=2"_L1);
        // Without it, only the old side of a file cannot be read.
        if (!comparison && comparison.error().kind != Error::Kind::TooLarge
            && comparison.error().kind != Error::Kind::NotFound)
            co_return failure(comparison);
        *known = QJsonValue(comparison.value_or(QJsonObject()))["merge_base_commit"_L1]["sha"_L1].toString();
    }
    topic.pull->revision.mergeBase = *known;
    co_return topic;
}

Task<QString> fetchGitHubHead(RestApi api, TopicRef ref)
{
    const auto pull = co_await api.object(pullRoute(ref));
    if (!pull)
        co_return isMissing(pull) ? Result<QString>() : failure(pull);
    co_return pull->value("head"_L1)["sha"_L1].toString();
}

Task<QList<Check>> fetchGitHubChecks(RestApi api, RepoRef repo, QString commit)
{
    const QString route = repoRoute(repo) + "/commits/"_L1 + commit;
    auto runsTask = readEach(api.pagedList(route + "/check-runs"_L1, u"check_runs"_s), github::readCheckRun);
    const auto statuses =
        co_await readEach(api.pagedList(route + "/status"_L1, u"statuses"_s),
                          [repo](const QJsonObject &row) { return readStatus(row, "state"_L1, repo.server); });
    const auto runs = statuses ? co_await runsTask : statuses;
    // A fine-grained token may be allowed the statuses alone.
    if (statuses && !runs && runs.error().kind == Error::Kind::Forbidden)
        co_return *statuses
            + QList{Check{Tr::tr("Check runs"), Tr::tr("Your token may not read these."), Check::State::Warning}};
    co_return runs ? *runs + *statuses : runs;
}

Task<QList<ListedTopic>> searchGitHub(RestApi api, RepoRef repo, QString words, int most)
{
    // Each word is quoted, so that none can be a qualifier that widens the search to other repositories.
    QString query = "repo:"_L1 + repo.fullName();
    for (const QString &word :
         words.replace(u'"', u' ').replace(u'\\', u' ').simplified().split(u' ', Qt::SkipEmptyParts))
        query += u" \"%1\""_s.arg(word);
    QList<ListedTopic> found;
    for (const QString &kind : {u" is:issue"_s, u" is:pr"_s}) {
        const auto page =
            co_await api.about(repo).object(u"/search/issues?per_page=%1&q="_s.arg(most) + encodedValue(query + kind));
        if (!page)
            co_return failure(page);
        for (const QJsonObject &row : objectsIn(page->value("items"_L1)))
            found.append(readListedTopic(row, repo));
    }
    co_return found.mid(0, most);
}

template<typename T>
Task<T> refusing(Error error)
{
    co_return std::unexpected(error);
}

Task<QList<Commit>> fetchGitHubCommits(RestApi api, TopicRef ref)
{
    constexpr qsizetype mostListed = 250;
    const auto listed = co_await readEach(api.pagedList(pullRoute(ref) + "/commits"_L1), readCommit);
    if (!listed || listed->size() < mostListed)
        co_return listed;
    // A comparison can be paged to its end.
    const auto pull = co_await api.object(pullRoute(ref));
    if (!pull)
        co_return failure(pull);
    const QString range =
        pull->value("base"_L1)["sha"_L1].toString() + "..."_L1 + pull->value("head"_L1)["sha"_L1].toString();
    co_return co_await readEach(api.pagedList(repoRoute(ref.repo) + "/compare/"_L1 + range, u"commits"_s), readCommit);
}

Task<qint64> explainingDraft(Task<qint64> replying)
{
    const auto id = co_await replying;
    if (!id && id.error().kind == Error::Kind::Refused && id.error().message.contains("pending review"_L1))
        co_return failure(Error::Kind::PendingReview, Tr::tr("You cannot reply while you have a review pending."),
                          Tr::tr("Publish it with your next review, or discard it in the browser."));
    co_return id;
}

QString gitHubCommentRoute(const TopicRef &ref, const Comment &comment)
{
    return comment.kind == Comment::Kind::Inline
        ? repoRoute(ref.repo) + "/pulls/comments/"_L1 + QString::number(comment.forgeId)
        : issueCommentRoute(ref, comment);
}

/// The REST API has no reactions for a review, so its pull request stands in.
QString gitHubReactionsRoute(const TopicRef &ref, const Comment &comment)
{
    return (comment.kind == Comment::Kind::ReviewSummary ? issueRoute(ref) : gitHubCommentRoute(ref, comment))
        + "/reactions"_L1;
}

Task<> setGitHubReaction(RestApi api, QString route, QString content, bool isSet)
{
    // Adding one that is there gives its id, which removing takes.
    const auto reaction = co_await api.write("POST", route, {{u"content"_s, content}});
    if (!reaction || isSet)
        co_return reaction ? Result<>() : failure(reaction);
    co_return co_await api.remove(route + u'/' + QString::number(idOf(*reaction)));
}

} // namespace

QUrl gitHubApiRoot(const QUrl &server)
{
    return QUrl(isHostedGitHub(server) ? "https://api."_L1 + server.host() : server.toString() + "/api/v3"_L1);
}

GitHubForge::GitHubForge(const Connection &connection, const ServerProfile &profile)
    : RestForge(gitHubApi(connection), profile)
{
}

Capabilities GitHubForge::capabilities() const
{
    const QUrl &server = api().client().server();
    return {.longestRange = std::numeric_limits<int>::max(),
            .repliesToThreads = true,
            .joinsThreadsByLine = false,
            .mergesPendingReview = false,
            .resolvesThreads = true,
            .reactsToSummaries = false,
            .listsLineEdits = true,
            .anchorsToReviewedCommit = true,
            .longestPost = 65536,
            .mostCommentedLines = 20'000,
            .mostCommentedBytes = 500 * 1024,
            .sourceFolder = u"blob"_s,
            .sourceQuery = u"plain=1"_s,
            .pictureHosts = isHostedGitHub(server)
                ? QStringList{u"avatars.githubusercontent.com"_s, u"user-images.githubusercontent.com"_s}
                : QStringList{"avatars."_L1 + server.host(), "media."_L1 + server.host()}};
}

TokenGuide GitHubForge::tokenGuide() const
{
    return {QUrl(api().client().server().toString() + "/settings/tokens/new?scopes=repo&description=Proofdeck"_L1),
            Tr::tr("Settings › Developer settings"),
            {u"repo"_s}};
}

Task<User> GitHubForge::viewer()
{
    return github::fetchIdentity(api());
}

Task<User> GitHubForge::checkToken()
{
    return github::checkToken(api());
}

Task<User> GitHubForge::committer()
{
    return github::fetchIdentity(api());
}

Task<bool> GitHubForge::hasWriteAccess(const RepoRef &repo, const QString &login)
{
    return github::hasWriteAccess(api(), repo, login);
}

Task<QList<ListedTopic>> GitHubForge::searchTopics(const RepoRef &repo, const QString &words, int most)
{
    return searchGitHub(api(), repo, words, most);
}

Task<QList<ListedTopic>> GitHubForge::searchPulls(const PullSearch &search)
{
    static const QRegularExpression notOfLogin(uR"([^\w-])"_s);
    const bool isApp = search.author.endsWith("[bot]"_L1);
    const QString author = (isApp ? u"app/"_s : QString()) + search.author.section(u'[', 0, 0).remove(notOfLogin);
    const std::array queries{u"review-requested:@me"_s, u"reviewed-by:@me"_s, u"author:@me"_s,
                             u"author:%1 user:%2"_s.arg(author, QString(search.owner).remove(notOfLogin))};
    return searchResults(
        "/search/issues?sort=updated&q="_L1
            + encodedValue("is:pr is:open archived:false "_L1 + queries[static_cast<size_t>(search.kind)]),
        u"items"_s);
}

Task<Topic> GitHubForge::topic(const TopicRef &ref)
{
    return withMergeBase(api(), ref, topicJson(ref));
}

Task<Discussion> GitHubForge::discussion(const Topic &topic, const User & /*viewer*/)
{
    return github::fetchDiscussion(api(), topic);
}

Task<QList<Reaction>> GitHubForge::reactions(const TopicRef &ref, const Comment &comment)
{
    return readEach(api().pagedList(gitHubReactionsRoute(ref, comment)), readReaction);
}

Task<QList<Check>> GitHubForge::checks(const RepoRef &repo, const QString &commit)
{
    return fetchGitHubChecks(api(), repo, commit);
}

Task<QList<Commit>> GitHubForge::commits(const TopicRef &ref)
{
    return fetchGitHubCommits(api(), ref);
}

Task<QList<Label>> GitHubForge::labels(const RepoRef &repo)
{
    return readEach(api().pagedList(repoRoute(repo) + "/labels"_L1), readLabel);
}

Task<int> GitHubForge::diff(const TopicRef &ref, ByteSink sink)
{
    return github::fetchDiff(api(), ref, std::move(sink),
                             [api = api(), ref] { return withMergeBase(api, ref, api.object(pullRoute(ref))); });
}

Task<QString> GitHubForge::diffHead(const TopicRef &ref, const QString & /*awaited*/)
{
    return fetchGitHubHead(api(), ref);
}

Task<QByteArray> GitHubForge::file(const RepoRef &repo, const QString &commit, const QString &path)
{
    return lastingBytes({.method = "GET",
                         .url = api().url(repoRoute(repo) + "/contents/"_L1 + encodedPath(path) + "?ref="_L1
                                          + encodedValue(commit.isEmpty() ? QString(40, u'0') : commit)),
                         .accept = rawMediaType});
}

Task<QByteArray> GitHubForge::defaultBranchFile(const RepoRef &repo, const QString &path)
{
    return bytes({.method = "GET",
                  .url = api().url(repoRoute(repo) + "/contents/"_L1 + encodedPath(path)),
                  .limit = largestConfig,
                  .accept = rawMediaType});
}

Task<QByteArray> GitHubForge::image(const RepoRef &repo, const QUrl &url)
{
    return github::fetchImage(api(), repo, url);
}

Task<qint64> GitHubForge::postComment(const TopicRef &ref, const QString &body)
{
    if (const auto fits = checkPostLength(capabilities(), body); !fits)
        return refusing<qint64>(fits.error());
    return RestForge::postComment(ref, body);
}

Task<qint64> GitHubForge::submitReview(const TopicRef &ref, const OutgoingReview &review)
{
    return github::postReview(api(), ref, review);
}

Task<qint64> GitHubForge::reply(const TopicRef &ref, const Thread &thread, const QString &body)
{
    if (const auto fits = checkPostLength(capabilities(), body); !fits)
        return refusing<qint64>(fits.error());
    const QString route = pullRoute(ref) + u"/comments/%1/replies"_s.arg(thread.comments.first().forgeId);
    return explainingDraft(mapped(api().write("POST", route, {{u"body"_s, body}}), idOf));
}

Task<> GitHubForge::setResolved(const TopicRef &ref, const Thread &thread, bool isResolved)
{
    return github::setResolved(api(), ref, thread.comments.first().forgeId, isResolved);
}

Task<Topic> GitHubForge::createIssue(const RepoRef &repo, const QString &title, const QString &body,
                                     const QList<Label> &labels)
{
    if (const auto fits = checkPostLength(capabilities(), body); !fits)
        return refusing<Topic>(fits.error());
    QJsonArray names;
    for (const Label &label : labels)
        names.append(label.name);
    return postIssue(repo, title, body, names);
}

Task<> GitHubForge::editComment(const TopicRef &ref, const Comment &comment, const QString &body)
{
    if (const auto fits = checkPostLength(capabilities(), body); !fits)
        return refusing<void>(fits.error());
    if (comment.kind == Comment::Kind::ReviewSummary)
        return withoutValue(api().write("PUT", pullRoute(ref) + "/reviews/"_L1 + QString::number(comment.forgeId),
                                        {{u"body"_s, body}}));
    return patchBody(gitHubCommentRoute(ref, comment), body);
}

Task<> GitHubForge::setLabel(const TopicRef &ref, const Label &label, bool isApplied)
{
    const QString route = issueRoute(ref) + "/labels"_L1;
    if (isApplied)
        return withoutValue(api().write("POST", route, {{u"labels"_s, QJsonArray{label.name}}}));
    return api().remove(route + u'/' + encodedValue(label.name));
}

Task<> GitHubForge::setReaction(const TopicRef &ref, const Comment &comment, const QString &content, bool isSet)
{
    return setGitHubReaction(api(), gitHubReactionsRoute(ref, comment), content, isSet);
}

Task<bool> GitHubForge::addReaction(const TopicRef &ref, const Comment &comment, const QString &content)
{
    return api().create(gitHubReactionsRoute(ref, comment), {{u"content"_s, content}});
}

Task<> GitHubForge::deleteComment(const TopicRef &ref, const Comment &comment)
{
    return api().removeAndCheck(gitHubCommentRoute(ref, comment));
}

} // namespace proofdeck
