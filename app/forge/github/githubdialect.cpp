#include "app/forge/github/githubdialect.h"

#include "app/forge/http/httperrors.h"
#include "app/forge/serverprofile.h"

#include <functional>
#include <limits>

namespace proofdeck::github {

namespace {

/// `header` reads `required; url=ADDRESS`.
Error errorForSingleSignOn(const QString &host, const QByteArray &header)
{
    const QUrl page(QString::fromLatin1(header).section("url="_L1, 1).trimmed());
    return {Error::Kind::Forbidden,
            Tr::tr("This organisation on %1 uses single sign-on, and your token is not authorised for it.").arg(host),
            page.scheme().startsWith("http"_L1)
                ? Tr::tr("Authorise it at %1 and try again.").arg(page.toString(QUrl::FullyEncoded))
                : Tr::tr("Authorise it in the settings of your tokens, and try again.")};
}

std::optional<Error> explainFailure(const QUrl &url, const HttpReply &reply, bool /*hasToken*/)
{
    if (const QByteArray signOn = reply.headers.value("x-github-sso"); signOn.startsWith("required"))
        return errorForSingleSignOn(hostOf(url), signOn);
    const bool saysTooLarge = reply.body.contains("too_large") || reply.body.contains("not_available");
    if (reply.status == 406 || (reply.status == 422 && saysTooLarge))
        return Error{
            Error::Kind::TooLarge,
            withReason(Tr::tr("%1 will not make an answer this large").arg(hostOf(url)), reasonIn(reply.body))};
    return std::nullopt;
}

/// GitHub drops from a list the organisations that want single sign-on.
std::optional<Error> findOmission(const QUrl &server, const HttpReply &reply)
{
    if (!reply.headers.value("x-github-sso").startsWith("partial-results"))
        return std::nullopt;
    return Error{
        Error::Kind::Forbidden,
        Tr::tr("%1 left out organisations that use single sign-on, because your token is not authorised for them.")
            .arg(hostOf(server)),
        Tr::tr("Authorise it under “Configure SSO” at %1.").arg(server.toString() + "/settings/tokens"_L1)};
}

bool isRateRefusal(const HttpReply &reply)
{
    // GraphQL says it with status 200.
    if (reply.status == 200)
        return reply.body.startsWith(R"({"errors")") && reply.body.left(200).contains("\"RATE_LIMIT");
    return (reply.status == 403 || reply.status == 429) && reply.body.contains("secondary rate limit");
}

} // namespace

QUrl apiRoot(const QUrl &server)
{
    return QUrl(isHostedGitHub(server) ? "https://api."_L1 + server.host() : server.toString() + "/api/v3"_L1);
}

HttpDialect httpDialect(const QUrl &server)
{
    static const QRegularExpression separateRateLimits(uR"(^(?:/api(?:/v3)?)?/(graphql|search)\b)"_s);
    return {.baseUrl = isHostedGitHub(server) ? apiRoot(server) : server,
            .headers = {{"Accept", "application/vnd.github+json"}, {"X-GitHub-Api-Version", "2022-11-28"}},
            .picturePaths = attachmentPattern(),
            .pausesBetweenWrites = true,
            .separateRateLimits = separateRateLimits,
            .isRateRefusal = isRateRefusal,
            .explainFailure = explainFailure,
            .findOmission = std::bind_front(findOmission, server)};
}

Capabilities capabilitiesOf(const QUrl &server)
{
    return {.longestRange = std::numeric_limits<int>::max(),
            .commentsOnFiles = true,
            .repliesToThreads = true,
            .joinsThreadsByLine = false,
            .mergesPendingReview = false,
            .resolvesThreads = true,
            .reactsToSummaries = false,
            .listsLineEdits = true,
            .anchorsToReviewedCommit = true,
            .rerunsJobs = true,
            .runsJobsOnMerges = true,
            .longestPost = 65536,
            .mostCommentedLines = 20'000,
            .mostCommentedBytes = 500 * 1024,
            .sourceFolder = u"blob"_s,
            .sourceQuery = u"plain=1"_s,
            .pictureHosts = isHostedGitHub(server)
                ? QStringList{u"avatars.githubusercontent.com"_s, u"user-images.githubusercontent.com"_s}
                : QStringList{"avatars."_L1 + server.host(), "media."_L1 + server.host()}};
}

QString attachmentPattern()
{
    return uR"(/(user-attachments|[\w-]+/[\w.-]+)/assets/[\w/-]+)"_s;
}

QString commentRoute(const TopicRef &ref, const Comment &comment)
{
    return comment.kind == Comment::Kind::Inline
        ? repoRoute(ref.repo) + "/pulls/comments/"_L1 + QString::number(comment.forgeId)
        : issueCommentRoute(ref, comment);
}

} // namespace proofdeck::github
