#include "app/forge/serverprofile.h"

#include "app/forge/gitea/giteadialect.h"
#include "app/forge/github/githubapp.h"
#include "app/forge/github/githubdialect.h"
#include "app/forge/rest/restapi.h"
#include "models/domain/enumnames.h"

#include <QVersionNumber>

namespace proofdeck {

namespace {

constexpr std::array serverKindNames{"Gitea"_L1, "Forgejo"_L1, "GitHub"_L1};

/// Asks plainly, and understands the refusals of every forge.
HttpDialect dialectOfUnknownServer(const QUrl &server)
{
    const HttpDialect ofGitHub = github::httpDialect(server);
    const auto explainFailure = [asGitHub = ofGitHub.explainFailure](const QUrl &url, const HttpReply &reply,
                                                                     bool hasToken) {
        if (auto explained = asGitHub(url, reply, hasToken))
            return explained;
        return gitea::explainFailure(url, reply, hasToken);
    };
    return {.isRateRefusal = ofGitHub.isRateRefusal, .explainFailure = explainFailure};
}

Task<ServerProfile> withRoutes(RestApi site, ServerProfile profile)
{
    // The list is large, so it is not asked of versions that are known to lack these routes.
    const QVersionNumber version = QVersionNumber::fromString(profile.version);
    if (!version.isNull()
        && version < (profile.kind == ServerProfile::Kind::Forgejo ? QVersionNumber(16) : QVersionNumber(1, 26)))
        co_return profile;
    const auto description = co_await site.object(u"/swagger.v1.json"_s);
    profile.isCertain = profile.isCertain && (description || description.error().isDenial());
    const QStringList routes = description.value_or(QJsonObject())["paths"_L1].toObject().keys();
    const auto has = [&](const QString &pattern) { return !routes.filter(QRegularExpression(pattern)).isEmpty(); };
    profile.hasResolveRoute = has(uR"(/pulls/comments/\{\w+\}/resolve$)"_s);
    profile.hasRepliesRoute = has(uR"(/pulls/\{\w+\}/comments/\{\w+\}/replies$)"_s);
    co_return profile;
}

/// `version` is what Gitea's route gives. Forgejo's own builds append `+gitea` to it, and a distribution's may not.
Task<ServerProfile> giteaOrForgejo(RestApi site, QString version)
{
    ServerProfile profile{ServerProfile::Kind::Forgejo, version.section(u'+', 0, 0).left(40)};
    if (version.contains("+gitea"_L1))
        co_return co_await withRoutes(site, profile);
    const auto forgejo = co_await site.object(u"/api/forgejo/v1/version"_s);
    // A proxy may let only Gitea's API through.
    if (!forgejo && !forgejo.error().isDenial())
        co_return failure(forgejo);
    if (!forgejo || !forgejo->contains("version"_L1))
        profile.kind = ServerProfile::Kind::Gitea;
    profile.isCertain = forgejo || isMissing(forgejo);
    co_return co_await withRoutes(site, profile);
}

} // namespace

QString ServerProfile::text() const
{
    return QString(serverKindNames[static_cast<size_t>(kind)] + u' ' + version).trimmed();
}

QJsonObject ServerProfile::toJson() const
{
    return {{u"kind"_s, nameIn(serverKindNames, kind)},
            {u"version"_s, version},
            {u"resolve"_s, hasResolveRoute},
            {u"replies"_s, hasRepliesRoute}};
}

ServerProfile ServerProfile::fromJson(const QJsonValue &json)
{
    const auto kind = valueNamed<Kind>(serverKindNames, json["kind"_L1].toString());
    if (!kind)
        return {.isCertain = false};
    return {*kind, json["version"_L1].toString(), json["resolve"_L1].toBool(), json["replies"_L1].toBool()};
}

bool isHostedGitHub(const QUrl &server)
{
    return server.host() == "github.com"_L1 || server.host().endsWith(".ghe.com"_L1);
}

QList<ServerProfile> guessProfiles(const QUrl &server)
{
    QList<ServerProfile> profiles{{.kind = ServerProfile::Kind::GitHub, .isCertain = false}};
    if (!isHostedGitHub(server))
        profiles.prepend({.kind = ServerProfile::Kind::Gitea, .isCertain = false});
    return profiles;
}

Task<ServerProfile> identifyServer(Connection connection)
{
    using Kind = ServerProfile::Kind;
    if (isHostedGitHub(connection.server))
        co_return ServerProfile{Kind::GitHub};
    // An app's key is no token, and must not be sent as one.
    if (isAppSecret(connection.secret))
        connection.secret.clear();
    const auto client = std::make_shared<HttpClient>(connection, dialectOfUnknownServer(connection.server));
    const RestApi site(client, connection.server, Paging());
    const auto gitea = co_await site.object(u"/api/v1/version"_s);
    if (gitea && gitea->contains("version"_L1))
        co_return co_await giteaOrForgejo(site, gitea->value("version"_L1).toString());
    if (!gitea && !gitea.error().isDenial() && gitea.error().kind != Error::Kind::TooLarge)
        co_return failure(gitea);
    const auto wantsSignIn = [](const Result<QJsonObject> &reply) {
        return !reply && reply.error().kind == Error::Kind::SignInNeeded;
    };
    const auto github = co_await site.object(u"/api/v3/meta"_s);
    if (github && github->contains("verifiable_password_authentication"_L1))
        co_return ServerProfile{Kind::GitHub, github->value("installed_version"_L1).toString().left(40)};
    if (wantsSignIn(gitea) || wantsSignIn(github))
        co_return ServerProfile{.kind = wantsSignIn(gitea) ? Kind::Gitea : Kind::GitHub, .isCertain = false};
    if (!github && !github.error().isDenial())
        co_return failure(github);
    if (!gitea && gitea.error().kind == Error::Kind::Refused)
        co_return failure(gitea);
    co_return failure(Error::Kind::BadInput,
                      Tr::tr("%1 is not a Gitea, Forgejo or GitHub server.").arg(serverName(connection.server)),
                      Tr::tr("Check the address, including any folder that the server lives under."));
}

} // namespace proofdeck
