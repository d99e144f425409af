#include "app/forge/forge.h"

#include "app/forge/gitea/giteaforge.h"
#include "app/forge/github/githubapp.h"
#include "app/forge/github/githubforge.h"

namespace proofdeck {

Forge::Forge(std::shared_ptr<HttpClient> client, QString product, Capabilities capabilities, Subjects subjects)
    : m_client(std::move(client))
    , m_product(std::move(product))
    , m_capabilities(std::move(capabilities))
    , m_subjects(std::move(subjects))
{
}

Result<> checkSecret(const QString &secret)
{
    if (std::ranges::any_of(secret, [](QChar character) { return character <= u' ' || character > u'~'; }))
        return failure(Error::Kind::SignInNeeded, Tr::tr("The token holds a space or a character that no token has."),
                       Tr::tr("Copy it again."));
    return {};
}

Result<ForgePtr> makeForge(const Connection &connection, const ServerProfile &profile)
{
    if (const auto checked = checkSecret(connection.secret); !checked)
        return failure(checked);
    if (profile.kind == ServerProfile::Kind::GitHub)
        return github::createForge(connection, profile);
    if (isAppSecret(connection.secret))
        return failure(Error::Kind::BadInput,
                       Tr::tr("%1 is not GitHub, and has no apps.").arg(serverName(connection.server)),
                       Tr::tr("Give the agent an account and a token."));
    return gitea::createForge(connection, profile);
}

} // namespace proofdeck
