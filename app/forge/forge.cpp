#include "app/forge/forge.h"

#include "app/forge/gitea/giteaforge.h"
#include "app/forge/github/githubapp.h"
#include "app/forge/github/githubforge.h"

namespace proofdeck {

Result<> checkSecret(const QString &secret)
{
    if (std::ranges::any_of(secret, [](QChar character) { return character <= u' ' || character > u'~'; }))
        return failure(Error::Kind::SignInNeeded, Tr::tr("The token holds a space or a character that no token has."),
                       Tr::tr("Copy it again."));
    return {};
}

Result<> checkPostLength(const Capabilities &capabilities, const QString &body, const QString &what)
{
    const qsizetype length =
        body.size() - std::ranges::count_if(body, [](QChar unit) { return unit.isLowSurrogate(); });
    if (capabilities.longestPost == 0 || length <= capabilities.longestPost)
        return {};
    return failure(Error::Kind::Refused,
                   Tr::tr("%1 has %2 characters, and the server takes at most %3.")
                       .arg(what.isEmpty() ? Tr::tr("The text") : what, QString::number(length),
                            QString::number(capabilities.longestPost)),
                   Tr::tr("Shorten it, or post a part of it as a comment of its own."));
}

Result<ForgePtr> makeForge(const Connection &connection, const ServerProfile &profile)
{
    if (const auto checked = checkSecret(connection.secret); !checked)
        return failure(checked);
    if (profile.kind == ServerProfile::Kind::GitHub)
        return std::make_shared<GitHubForge>(connection, profile);
    if (isAppSecret(connection.secret))
        return failure(Error::Kind::BadInput,
                       Tr::tr("%1 is not GitHub, and has no apps.").arg(serverName(connection.server)),
                       Tr::tr("Give the agent an account and a token."));
    return std::make_shared<GiteaForge>(connection, profile);
}

} // namespace proofdeck
